package shell

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// abs is the absolute form of a name, not yet cleaned, or "" if it cannot be known.
func (sc *scope) abs(name string) string {
	const longestPath = 4096
	if name == "" || !known(name) || len(name) > longestPath {
		return ""
	}
	if isDevice(name) {
		return name
	}
	if sc.dialect == PowerShell {
		name = sc.windowsName(name)
	}
	if runtime.GOOS == "windows" {
		name = windowsPath(name, filepath.VolumeName(sc.dir))
	}
	switch name = filepath.FromSlash(name); {
	case filepath.IsAbs(name):
		return name
	case sc.dir == "":
		return ""
	}
	return sc.dir + separator + name
}

// aim is abs for a name that is written or deleted. It notes one that is known only in part.
func (sc *scope) aim(name string) string {
	named := sc.abs(name)
	if named == "" && name != "" && name != Unknown {
		if start, _, _ := strings.Cut(name, Unknown); start != "" && sc.abs(start) != "" {
			name = sc.abs(start) + name[len(start):]
		}
		sc.spend(Size, len(name))
		sc.script.Vague = append(sc.script.Vague, name)
	}
	return named
}

func isDevice(name string) bool {
	return strings.HasPrefix(name, "/dev/") && !strings.Contains(name, "..") && !strings.HasPrefix(name, "/dev/shm/")
}

// windowsPath reads Git Bash's /c/x, and gives a drive to a path that starts at a root.
func windowsPath(name, drive string) string {
	short := strings.TrimPrefix(name, "/cygdrive")
	switch {
	case len(short) >= 2 && short[0] == '/' && isLetter(short[1]) && (len(short) == 2 || short[2] == '/'):
		return strings.ToUpper(short[1:2]) + ":/" + strings.TrimPrefix(short[2:], "/")
	case strings.HasPrefix(name, "/") && !strings.HasPrefix(name, "//"):
		return drive + name
	}
	return name
}

// expandGlobs matches words against the disk. One that matches nothing stays as it is.
func (sc *scope) expandGlobs(words []word) []string {
	texts := make([]string, 0, len(words))
	for _, w := range words {
		var matches []string
		if w.glob != "" && known(w.text) {
			matches = sc.glob(w.glob)
		}
		if matches == nil {
			matches = []string{w.text}
		}
		texts = append(texts, matches...)
	}
	return texts
}

func (sc *scope) glob(glob string) []string {
	paths := []string{""}
	segments := strings.SplitAfter(glob, "/")
	for _, segment := range segments {
		var longer []string
		for _, start := range paths {
			longer = append(longer, sc.globStep(start, segment)...)
		}
		paths = longer
	}
	if strings.ContainsAny(segments[len(segments)-1], "*?[") {
		return paths
	}
	return slices.DeleteFunc(paths, func(name string) bool {
		path := sc.abs(name)
		found := sc.disk.at(sc.disk.resolveParent(path)).kind
		return path == "" || found == missing || found == file && strings.HasSuffix(name, "/")
	})
}

// globStep extends a path by each name that one segment of a glob matches.
func (sc *scope) globStep(start, segment string) []string {
	if !strings.ContainsAny(segment, "*?[") {
		return []string{start + unescape(segment, `]{}\`)}
	}
	dir := sc.abs(start + ".")
	if dir == "" {
		return nil
	}
	glob := strings.TrimSuffix(segment, "/")
	var paths []string
	for _, name := range sc.disk.names(sc.disk.resolve(dir)) {
		if (name[0] != '.' || glob[0] == '.') && doublestar.MatchUnvalidated(glob, name) {
			paths = append(paths, start+name+segment[len(glob):])
		}
	}
	sc.spend(Words, len(paths))
	return paths
}
