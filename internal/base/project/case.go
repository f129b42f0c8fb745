package project

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// IgnoresCase reports whether the project's disk takes names that differ only in letter case for the same file.
// It asks the disk, since every system can have both sorts. With nothing to ask about, it assumes the system's default.
func (p Project) IgnoresCase() bool {
	marker := MarkerDir
	if p.InGit() {
		marker = ".git"
	}
	lower, err := os.Stat(filepath.Join(p.Root, marker))
	if err != nil || !p.Exists() {
		return runtime.GOOS == "windows" || runtime.GOOS == "darwin"
	}
	upper, err := os.Stat(filepath.Join(p.Root, strings.ToUpper(marker)))
	return err == nil && os.SameFile(lower, upper)
}
