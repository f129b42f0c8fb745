package clients

import (
	"slices"

	"ringi/internal/host"
)

// IsWorktreesFolder reports whether a path from a project's root is where some client keeps its own checkouts.
func IsWorktreesFolder(path string) bool {
	return slices.ContainsFunc(All(), func(c host.Client) bool { return c.ProjectFolders().Worktrees == path })
}
