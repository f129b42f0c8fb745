package copilot

import (
	"bytes"
	"cmp"
	"path/filepath"

	"github.com/tidwall/gjson"

	"ringi/internal/base/home"
	"ringi/internal/base/safefile"
	"ringi/internal/base/session"
	"ringi/internal/host"
	"ringi/internal/host/claude/paths"
	"ringi/internal/host/hookjson"
	"ringi/internal/host/jsonl"
)

const (
	homeVariable   = "COPILOT_HOME"
	root           = ".github/copilot"
	hooksFolder    = ".github/hooks"
	transcriptName = "events.jsonl"
)

// Variables implements [host.Environment].
func (Client) Variables() home.ClientVariables {
	return home.ClientVariables{Agent: []string{"COPILOT_CLI", "COPILOT_AGENT_SESSION_ID"}, Folders: []string{homeVariable, "COPILOT_PROJECT_DIR"}}
}

// Session implements [host.Environment].
func (Client) Session(env home.Env) host.Session {
	return host.Session{
		ID: session.ID(env.Get("COPILOT_AGENT_SESSION_ID")), ProjectDir: env.First("COPILOT_PROJECT_DIR", host.StartVariable),
		PluginRoot: env.First("COPILOT_PLUGIN_ROOT", "PLUGIN_ROOT"),
	}
}

// ProjectFolders implements [host.Files]. Copilot CLI loads the skills and agents that ringi writes for Claude Code.
func (Client) ProjectFolders() host.Folders {
	return host.Folders{
		Root: root, Settings: []string{paths.SettingsName, paths.LocalSettingsName}, Hooks: hooksFolder, Skills: paths.Skills, Agents: paths.Agents,
	}
}

// UserFolders implements [host.Files].
func (Client) UserFolders(h home.Home) host.Folders {
	dir := cmp.Or(h.Env.Get(homeVariable), filepath.Join(h.User, ".copilot"))
	return host.Folders{
		Root: dir, Settings: []string{paths.SettingsName, configName},
		Hooks: filepath.Join(dir, "hooks"), Skills: filepath.Join(dir, "skills"), Agents: filepath.Join(dir, "agents"),
	}
}

// PluginLayout implements [host.Files].
func (Client) PluginLayout() host.PluginLayout {
	return host.PluginLayout{Loaded: []string{".plugin", "plugin.json", ".github/plugin", "hooks/copilot.json"}, Store: "installed-plugins", Copies: []string{"ringi"}}
}

// ParseMessage implements [host.Transcripts].
func (Client) ParseMessage(raw string) (host.Message, bool) { return hookjson.TypedMessage(raw) }

// ReadPrompts implements [host.Transcripts]. A message that no person typed has a source or an agent.
func (c Client) ReadPrompts(path string, offset int64, visit func(host.Prompt)) (int64, error) {
	return jsonl.Read(path, offset, func(line []byte, at int64) {
		if !bytes.Contains(line, []byte(`"user.message"`)) {
			return
		}
		entry := gjson.ParseBytes(line)
		if entry.Get("type").Str != "user.message" || cmp.Or(entry.Get("data.source").Str, "user") != "user" || entry.Get("agentId").Exists() {
			return
		}
		if message, ok := c.ParseMessage(entry.Get("data.content").Str); ok {
			visit(host.Prompt{Message: message, ID: entry.Get("id").Str, Offset: at, Time: entry.Get("timestamp").Time()})
		}
	})
}

// FindTranscript implements [host.Transcripts].
func (c Client) FindTranscript(h home.Home, id session.ID) (string, bool) {
	if path := c.transcriptOf(h, id); filepath.IsLocal(string(id)) && safefile.Exists(path) {
		return path, true
	}
	return "", false
}

// IsUsualTranscript implements [host.Transcripts].
func (c Client) IsUsualTranscript(h home.Home, id session.ID, path string) bool {
	return path == c.transcriptOf(h, id)
}

func (c Client) transcriptOf(h home.Home, id session.ID) string {
	return filepath.Join(c.UserFolders(h).Root, "session-state", string(id), transcriptName)
}
