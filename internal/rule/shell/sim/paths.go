package sim

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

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

// ExpandGlobs matches words against the disk. One that matches nothing stays as it is.
func (sh *Shell) ExpandGlobs(words []Word) []string {
	texts := make([]string, 0, len(words))
	for _, w := range words {
		var matches []string
		if w.Glob != "" && scan.IsKnown(w.Text) {
			matches = sh.glob(w.Glob)
		}
		if matches == nil {
			matches = []string{w.Text}
		}
		texts = append(texts, matches...)
	}
	return texts
}

func (sh *Shell) glob(glob string) []string {
	paths := []string{""}
	segments := strings.SplitAfter(glob, "/")
	for _, segment := range segments {
		var longer []string
		for _, start := range paths {
			longer = append(longer, sh.globStep(start, segment)...)
		}
		paths = longer
	}
	if strings.ContainsAny(segments[len(segments)-1], "*?[") {
		return paths
	}
	return slices.DeleteFunc(paths, func(name string) bool {
		path := sh.Abs(name)
		found := sh.Disk.At(sh.Disk.ResolveParent(path)).Kind
		return path == "" || found == Missing || found == File && strings.HasSuffix(name, "/")
	})
}

// globStep extends a path by each name that one segment of a glob matches.
func (sh *Shell) globStep(start, segment string) []string {
	if !strings.ContainsAny(segment, "*?[") {
		return []string{start + scan.Unescape(segment, `]{}\`)}
	}
	dir := sh.Abs(start + ".")
	if dir == "" {
		return nil
	}
	glob := strings.TrimSuffix(segment, "/")
	var paths []string
	for _, name := range sh.Disk.Names(sh.Disk.Resolve(dir)) {
		if (name[0] != '.' || glob[0] == '.') && doublestar.MatchUnvalidated(glob, name) {
			paths = append(paths, start+name+segment[len(glob):])
		}
	}
	sh.Spend(Words, len(paths))
	return paths
}

// WindowsName reads a path as PowerShell and cmd do: a backslash separates folders, and ~ is the home.
func (sh *Shell) WindowsName(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if name == "~" || strings.HasPrefix(name, "~/") {
		return sh.Variable("HOME") + name[1:]
	}
	return name
}
