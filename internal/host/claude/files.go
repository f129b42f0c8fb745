package claude

import (
	"path/filepath"
	"slices"

	"ringi/internal/base/home"
	"ringi/internal/host"
	"ringi/internal/host/claude/paths"
)

// ProjectFolders implements [host.Files].
func (Client) ProjectFolders() host.Folders {
	return host.Folders{
		Root: paths.Root, Settings: []string{paths.SettingsName, paths.LocalSettingsName},
		Skills: paths.Skills, Commands: paths.Commands, Agents: paths.Agents, Worktrees: paths.Worktrees,
	}
}

// UserFolders implements [host.Files].
func (Client) UserFolders(h home.Home) host.Folders {
	root := paths.UserDir(h)
	return host.Folders{
		Root: root, Settings: []string{paths.SettingsName},
		Skills: filepath.Join(root, "skills"), Commands: filepath.Join(root, "commands"), Agents: filepath.Join(root, "agents"),
	}
}

// PluginLayout implements [host.Files].
func (Client) PluginLayout() host.PluginLayout {
	return host.PluginLayout{
		Loaded: []string{paths.PluginHooks, paths.PluginManifest, "skills", "scripts/bootstrap.sh"},
		Store:  paths.Plugins,
		// Claude Code builds the cached copy from the marketplace's at its next start, so both count.
		Copies: []string{"cache/ringi/ringi", "marketplaces/ringi"},
	}
}

// IsBuiltInAgent reports whether a name belongs to one of Claude Code's own agents, which a file of that name would hide.
func IsBuiltInAgent(name string) bool {
	return slices.Contains([]string{"claude", "claude-code-guide", "explore", "general-purpose", "plan", "statusline-setup"}, name)
}
