package project

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// Resolve makes a path absolute and follows its symlinks, as far as it exists.
func Resolve(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	return filepath.Join(Resolve(parent), filepath.Base(path))
}

// Absolute joins a relative path to dir. It returns an absolute path as it is, without cleaning it.
func Absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// CleanAbsolute is [Absolute] for a path that is to be compared with others.
func CleanAbsolute(dir, path string) string { return filepath.Clean(Absolute(dir, path)) }

// Within reports whether a clean path is dir or lies under it.
func Within(dir, path string) bool {
	rest, ok := strings.CutPrefix(foldCase(path), foldCase(dir))
	return ok && dir != "" && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(dir[len(dir)-1]))
}

// foldCase makes two spellings of one path equal, on the systems whose disks ignore case by default.
func foldCase(path string) string {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return strings.ToLower(path)
	}
	return path
}

// Same reports whether two clean paths are equal, ignoring case where the system does.
func Same(a, b string) bool { return a != "" && foldCase(a) == foldCase(b) }
