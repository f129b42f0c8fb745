package gemini

import (
	"bytes"
	"cmp"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/base/home"
	"ringi/internal/base/session"
	"ringi/internal/host"
	"ringi/internal/host/hookjson"
	"ringi/internal/host/jsonl"
	"ringi/internal/host/switches"
)

const (
	homeVariable    = "GEMINI_CLI_HOME" // it stands for the user's home, and not for the folder in it
	sessionVariable = "GEMINI_SESSION_ID"
	projectVariable = "GEMINI_PROJECT_DIR"
	root            = ".gemini"
)

// Variables implements [host.Environment].
func (Client) Variables() home.ClientVariables {
	return home.ClientVariables{Agent: []string{"GEMINI_CLI"}, Folders: []string{homeVariable, projectVariable}}
}

// Session implements [host.Environment].
func (Client) Session(env home.Env) host.Session {
	return host.Session{ID: session.ID(env.Get(sessionVariable)), ProjectDir: env.First(projectVariable, host.StartVariable)}
}

// ProjectFolders implements [host.Files].
func (Client) ProjectFolders() host.Folders {
	return host.Folders{Root: root, Settings: []string{settingsName, switches.DotenvName}, Skills: root + "/skills", Agents: root + "/agents"}
}

// UserFolders implements [host.Files].
func (c Client) UserFolders(h home.Home) host.Folders {
	folders := c.ProjectFolders().In(cmp.Or(h.Env.Get(homeVariable), h.User))
	folders.Settings = append(folders.Settings, trustName, filepath.Join(store, enablementName))
	return folders
}

// PluginLayout implements [host.Files].
func (Client) PluginLayout() host.PluginLayout {
	return host.PluginLayout{Loaded: []string{".gemini-extension", ".gemini-extension-windows"}, Store: store, Copies: []string{"ringi"}}
}

// ParseMessage implements [host.Transcripts].
func (Client) ParseMessage(raw string) (host.Message, bool) {
	typed, _, _ := strings.Cut(withoutContext(raw), referencedFiles)
	message, ok := hookjson.TypedMessage(typed)
	return message, ok && !strings.HasPrefix(typed, "<session_context>") && !strings.HasPrefix(typed, "System: ") &&
		!strings.HasPrefix(typed, "I ran the following shell command:")
}

// referencedFiles starts the text of the files that a prompt names with @.
const referencedFiles = "--- Content from referenced files ---"

// withoutContext takes the hooks' own context out of a prompt.
func withoutContext(prompt string) string {
	for {
		before, rest, _ := strings.Cut(prompt, "<hook_context>")
		_, after, closed := strings.Cut(rest, "</hook_context>")
		if !closed {
			return strings.TrimSpace(prompt)
		}
		prompt = before + after
	}
}

// ReadPrompts implements [host.Transcripts]. A record may be written again, with the same id.
func (c Client) ReadPrompts(path string, offset int64, visit func(host.Prompt)) (int64, error) {
	seen := map[string]bool{}
	return jsonl.Read(path, offset, func(line []byte, at int64) {
		if !bytes.Contains(line, []byte(`"user"`)) || bytes.Contains(line, []byte(`"functionResponse":`)) {
			return
		}
		entry := gjson.ParseBytes(line)
		id, content := entry.Get("id").Str, entry.Get("content")
		if entry.Get("type").Str != "user" || id != "" && seen[id] {
			return
		}
		if shown := entry.Get("displayContent"); shown.IsArray() {
			content = shown // as it was typed
		}
		if message, ok := c.ParseMessage(content.Str + strings.Join(texts(content.Get("#.text")), "")); ok {
			seen[id] = true
			visit(host.Prompt{Message: message, ID: id, Offset: at, Time: entry.Get("timestamp").Time()})
		}
	})
}
