package rig

import "fmt"

// Codex is OpenAI's Codex CLI.
type Codex struct {
	Model string
	h     *Host
}

// The sandbox is off, since it forbids a commit and not every machine can start it.
const codexSettings = `model = "gpt-5.5"
model_provider = "scripted"
check_for_update_on_startup = false
web_search = "disabled"
sandbox_mode = "danger-full-access"
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"

[features]
apps = false
remote_plugin = false
daemon_auto_start = false
daemon_updates = false

[model_providers.scripted]
name = "scripted"
base_url = "%s/v1"
wire_api = "responses"

[mcp_servers.%s]
command = %q
args = ["mcp"]

[projects.%q]
trust_level = "trusted"
`

// AddCodex gives the host Codex, without ringi.
func (h *Host) AddCodex() *Codex {
	h.t.Helper()
	h.addProgram("codex")
	h.Put("~/.codex/config.toml", fmt.Sprintf(codexSettings, h.Model.url, OtherServer, h.otherServer()["command"], h.Project))
	return &Codex{Model: "gpt-5.5", h: h}
}

// TrustHooks starts Codex at a terminal, and answers its question about new or changed hooks.
func (c *Codex) TrustHooks() {
	c.h.t.Helper()
	before := c.h.Read("~/.codex/config.toml")
	term := c.h.In(c.h.Project).Start("codex")
	term.Wait("Trust all and continue")
	term.Press("Down", "Enter")
	term.await("the trust to be saved", func() bool {
		return !term.Shows("Trust all and continue") && c.h.Read("~/.codex/config.toml") != before
	})
	term.Close()
}

// Run implements [Client].
func (c *Codex) Run(prompt string) string {
	c.h.t.Helper()
	return c.h.Exec("codex", "exec", "--model", c.Model, prompt)
}

// Command implements [Client].
func (*Codex) Command(line string) Step {
	return Call("exec_command", Input{"cmd": line, "yield_time_ms": waitLimit.Milliseconds()})
}

// Write implements [Client], for content of one line.
func (*Codex) Write(path, content string) Step { return Patch("*** Add File: "+path, "+"+content) }

// Edit implements [Client].
func (*Codex) Edit(path, oldLine, newLine string) Step {
	return Patch("*** Update File: "+path, "@@", "-"+oldLine, "+"+newLine)
}

// Read implements [Client]. Codex has no tool that reads text.
func (c *Codex) Read(path string) Step { return c.Command("cat " + path) }

// MCP implements [Client].
func (*Codex) MCP(server, tool string, input Input) Step {
	return Step{namespace: "mcp__" + server, tool: tool, input: input}
}

// Script is a call in code mode, where the model writes JavaScript that calls the tools.
func (*Codex) Script(code string) Step { return Step{tool: "exec", text: code} }

// Subagent implements [Client]. The call does not wait for the subagent.
func (*Codex) Subagent(task string) Step {
	return Step{namespace: "multi_agent_v1", tool: "spawn_agent", input: Input{"message": task}}
}
