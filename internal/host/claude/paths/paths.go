// Package paths names the folders and files of Claude Code.
package paths

import (
	"cmp"
	"path/filepath"
	"runtime"

	"ringi/internal/base/home"
)

// Paths from a project's root.
const (
	Root          = ".claude"
	Skills        = Root + "/skills"
	Commands      = Root + "/commands"
	Agents        = Root + "/agents"
	Rules         = Root + "/rules"
	Worktrees     = Root + "/worktrees"
	LocalSettings = Root + "/" + LocalSettingsName
)

// Names of files and folders.
const (
	SettingsName      = "settings.json"
	LocalSettingsName = "settings.local.json" // stays out of git
	ManagedName       = "managed-settings.json"
	ManagedDropIns    = "managed-settings.d"
	StateName         = ".claude.json"
	Plugins           = "plugins"  // in [UserDir]
	Transcripts       = "projects" // in [UserDir], with a folder for each project
	InstalledPlugins  = "installed_plugins.json"
	PluginManifest    = ".claude-plugin" // in a plugin's folder
	PluginHooks       = "hooks/hooks.json"
)

// UserDirVariable moves [UserDir].
const UserDirVariable = "CLAUDE_CONFIG_DIR"

// UserDir is Claude Code's own folder, by default ~/.claude.
func UserDir(h home.Home) string {
	return cmp.Or(h.Env.Get(UserDirVariable), filepath.Join(h.User, Root))
}

// ManagedDir holds the settings that an organisation imposes.
func ManagedDir() string {
	switch runtime.GOOS {
	case "darwin":
		return "/Library/Application Support/ClaudeCode"
	case "windows":
		return `C:\Program Files\ClaudeCode`
	}
	return "/etc/claude-code"
}
