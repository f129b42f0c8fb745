package gitrepo

import (
	"context"
	"os"
	"path/filepath"
	"strings"
)

// Dirs finds the worktree's own git directory, and the one that it shares. They differ in a linked worktree.
func (r Repo) Dirs(ctx context.Context) (gitDir, commonDir string, err error) {
	out, err := r.Run(ctx, "rev-parse", "--git-dir", "--git-common-dir")
	gitDir, commonDir, _ = strings.Cut(out, "\n")
	return r.absolute(gitDir), r.absolute(commonDir), err
}

// Submodules lists the paths in .gitmodules, whether or not they are checked out.
func (r Repo) Submodules(ctx context.Context) (paths []string, err error) {
	if _, err := os.Stat(filepath.Join(r.root, ".gitmodules")); os.IsNotExist(err) {
		return nil, nil
	}
	out, err := r.Run(ctx, "config", "--file", ".gitmodules", "--list", "-z")
	for _, setting := range records(out) {
		if key, value, _ := strings.Cut(setting, "\n"); strings.HasSuffix(key, ".path") {
			paths = append(paths, value)
		}
	}
	return paths, err
}
