package sim

import (
	"path/filepath"
	"runtime"
	"strings"

	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
)

// WorkDir is the folder that a command works on: where it runs, unless it tells git to use another. It is "" if that cannot be known.
func (c Command) WorkDir() string {
	if c.Key() != "git" {
		return c.Dir
	}
	own, _, _ := argv.SplitGit(c.Args)
	dir := c.Dir
	for _, next := range own.Values("-C") {
		dir = pathFrom(dir, next)
	}
	// The repository counts before the work tree, since it is what a push or a commit acts on.
	if gitDir := c.flagOrVariable(own, "--git-dir", "GIT_DIR"); gitDir != "" {
		if dir = pathFrom(dir, gitDir); filepath.Base(dir) == ".git" {
			return filepath.Dir(dir)
		}
	} else if tree := c.flagOrVariable(own, "--work-tree", "GIT_WORK_TREE"); tree != "" {
		return pathFrom(dir, tree)
	}
	return dir
}

func (c Command) flagOrVariable(own argv.Options, flag, variable string) string {
	value := own.Value(flag)
	for i := len(c.Assigns) - 1; i >= 0 && value == ""; i-- {
		if assigned, ok := strings.CutPrefix(c.Assigns[i], variable+"="); ok {
			value = assigned
		}
	}
	return value
}

func pathFrom(dir, path string) string {
	if runtime.GOOS == "windows" {
		path = windowsPath(path, filepath.VolumeName(dir))
	}
	switch {
	case strings.Contains(path, scan.Unknown):
		return ""
	case filepath.IsAbs(path):
		return filepath.Clean(path)
	case dir == "":
		return ""
	}
	return filepath.Join(dir, path)
}
