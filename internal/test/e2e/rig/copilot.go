package rig

import (
	"path/filepath"

	"ringi/internal/test/testenv"
)

// Copilot is GitHub's Copilot CLI.
type Copilot struct{ h *Host }

// AddCopilot gives the host Copilot CLI, without ringi. With a provider of one's own, it asks for no login.
func (h *Host) AddCopilot() Copilot {
	h.t.Helper()
	h.addProgram("copilot")
	h.ClaudeEnv = append(h.ClaudeEnv,
		"COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false", "COPILOT_PROVIDER_BASE_URL="+h.Model.url+"/v1", "COPILOT_MODEL=scripted",
		"XDG_CACHE_HOME="+filepath.Join(testenv.Checkout(h.t), ".cache")) // it unpacks itself there, which takes seconds
	h.Put("~/.copilot/config.json", encode(object{"trustedFolders": []string{h.Project}}))
	h.Put("~/.copilot/mcp-config.json", encode(object{"mcpServers": object{OtherServer: h.otherServer()}}))
	return Copilot{h}
}

// UseGPT switches to a model that edits with [Patch].
func (c Copilot) UseGPT() {
	c.h.ClaudeEnv = c.h.ClaudeEnv.With("COPILOT_MODEL", "gpt-5.4").With("COPILOT_PROVIDER_WIRE_API", "responses")
}

// Run implements [Client].
func (c Copilot) Run(prompt string) string {
	c.h.t.Helper()
	return c.h.Exec("copilot", "--allow-all-tools", "-p", prompt)
}

// Command implements [Client].
func (Copilot) Command(line string) Step {
	return Call("bash", Input{"command": line, "description": "Run it", "initial_wait": waitLimit.Seconds()})
}

// Write implements [Client].
func (c Copilot) Write(path, content string) Step {
	return Call("create", Input{"path": c.h.Path(path), "file_text": content + "\n"})
}

// Edit implements [Client].
func (c Copilot) Edit(path, oldLine, newLine string) Step {
	return Call("edit", Input{"path": c.h.Path(path), "old_str": oldLine, "new_str": newLine})
}

// Read implements [Client].
func (c Copilot) Read(path string) Step { return Call("view", Input{"path": c.h.Path(path)}) }

// MCP implements [Client].
func (Copilot) MCP(server, tool string, input Input) Step { return Call(server+"-"+tool, input) }

// Subagent implements [Client].
func (Copilot) Subagent(task string) Step {
	return Call("task", Input{"agent_type": "general-purpose", "name": "helper", "description": "Help", "prompt": task})
}
