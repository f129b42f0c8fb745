package gitrepo

import (
	"context"
	"os"
	"path/filepath"
	"strings"
)

// Branch is the branch that is checked out, or that is being rebased. It is "" if there is none.
// It reads the worktree's own git directory, and runs git only where that does not hold the name.
func (r Repo) Branch(ctx context.Context, gitDir string) (string, error) {
	for _, name := range []string{"HEAD", "rebase-merge/head-name", "rebase-apply/head-name"} {
		data, err := os.ReadFile(filepath.Join(gitDir, filepath.FromSlash(name)))
		if err != nil && name == "HEAD" {
			return "", err
		}
		switch _, branch, found := strings.Cut(strings.TrimSpace(string(data)), "refs/heads/"); {
		case branch == ".invalid": // the refs are in a reftable
			out, err := r.Run(ctx, "branch", "--show-current")
			return strings.TrimSpace(out), err
		case found:
			return branch, nil
		}
	}
	return "", nil
}

// HasBranch reports whether a local branch exists.
func (r Repo) HasBranch(ctx context.Context, name string) bool {
	_, err := r.Run(ctx, "show-ref", "--verify", "--quiet", "refs/heads/"+name)
	return err == nil
}

// PreviousBranch is the branch that `git switch -` would go to, or "" if there is none.
func (r Repo) PreviousBranch(ctx context.Context) string {
	out, _ := r.Run(ctx, "rev-parse", "--symbolic-full-name", "@{-1}") // it fails if there is none
	return strings.TrimPrefix(strings.TrimSpace(out), "refs/heads/")
}
