package sim

import (
	"path/filepath"
	"runtime"
	"strings"

	"ringi/internal/rule/shell/scan"
)

// Abs returns the absolute form of a name, not yet cleaned, or "" if it cannot be known.
func (sh *Shell) Abs(name string) string {
	const longestPath = 4096
	if name == "" || !scan.IsKnown(name) || len(name) > longestPath {
		return ""
	}
	if isDevice(name) {
		return name
	}
	if sh.config.BackslashPaths {
		name = sh.WindowsName(name)
	}
	if runtime.GOOS == "windows" {
		name = windowsPath(name, filepath.VolumeName(sh.Dir))
	}
	switch name = filepath.FromSlash(name); {
	case filepath.IsAbs(name):
		return name
	case sh.Dir == "":
		return ""
	}
	return sh.Dir + Separator + name
}

// AbsTarget is Abs for a name that is written or deleted. A name that is only partly known is recorded in
// [Script.Vague].
func (sh *Shell) AbsTarget(name string) string {
	named := sh.Abs(name)
	if named == "" && name != "" && name != scan.Unknown {
		if start, _, _ := strings.Cut(name, scan.Unknown); start != "" && sh.Abs(start) != "" {
			name = sh.Abs(start) + name[len(start):]
		}
		sh.Spend(Size, len(name))
		sh.Script.Vague = append(sh.Script.Vague, name)
	}
	return named
}

func isDevice(name string) bool {
	return strings.HasPrefix(name, "/dev/") && !strings.Contains(name, "..") && !strings.HasPrefix(name, "/dev/shm/")
}

// windowsPath converts Git Bash's /c/x to C:/x, and adds the drive to a path that starts with a slash.
func windowsPath(name, drive string) string {
	short := strings.TrimPrefix(name, "/cygdrive")
	switch {
	case len(short) >= 2 && short[0] == '/' && scan.IsLetter(short[1]) && (len(short) == 2 || short[2] == '/'):
		return strings.ToUpper(short[1:2]) + ":/" + strings.TrimPrefix(short[2:], "/")
	case strings.HasPrefix(name, "/") && !strings.HasPrefix(name, "//"):
		return drive + name
	}
	return name
}

// WindowsName reads a path as PowerShell and cmd do: a backslash separates folders, and ~ is the home.
func (sh *Shell) WindowsName(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if name == "~" || strings.HasPrefix(name, "~/") {
		return sh.Variable("HOME") + name[1:]
	}
	return name
}
