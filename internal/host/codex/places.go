package codex

import (
	"cmp"
	"path/filepath"

	"ringi/internal/base/home"
	"ringi/internal/base/session"
	"ringi/internal/host"
	"ringi/internal/host/switches"
)

const (
	homeVariable = "CODEX_HOME"
	root         = ".codex"
	configName   = "config.toml"
	hooksName    = "hooks.json"
)

// Variables implements [host.Environment].
func (Client) Variables() home.ClientVariables {
	return home.ClientVariables{
		Agent:   []string{"CODEX_THREAD_ID", "CODEX_SESSION_ID", "CODEX_CI", "CODEX_SANDBOX"},
		Folders: []string{homeVariable},
	}
}

// Session implements [host.Environment].
func (Client) Session(env home.Env) host.Session {
	return host.Session{
		ID: session.ID(env.First("CODEX_SESSION_ID", "CODEX_THREAD_ID")), ProjectDir: env.Get(host.StartVariable), PluginRoot: env.Get("PLUGIN_ROOT"),
	}
}

// ProjectFolders implements [host.Files].
func (Client) ProjectFolders() host.Folders {
	return host.Folders{Root: root, Settings: []string{configName, hooksName}, Skills: root + "/skills", Agents: root + "/agents"}
}

// UserFolders implements [host.Files].
func (Client) UserFolders(h home.Home) host.Folders {
	dir := cmp.Or(h.Env.Get(homeVariable), filepath.Join(h.User, root))
	return host.Folders{
		Root: dir, Settings: []string{configName, hooksName, switches.DotenvName},
		Skills: filepath.Join(dir, "skills"), Agents: filepath.Join(dir, "agents"),
	}
}

// PluginLayout implements [host.Files].
func (Client) PluginLayout() host.PluginLayout {
	return host.PluginLayout{Loaded: []string{".codex-plugin", "hooks/codex.json"}, Store: "plugins", Copies: []string{"cache/ringi/ringi"}}
}
