package rig

// Gemini is Google's Gemini CLI.
type Gemini struct{ h *Host }

// AddGemini gives the host Gemini CLI, without ringi.
func (h *Host) AddGemini() Gemini {
	h.t.Helper()
	h.addProgram("gemini")
	h.ClaudeEnv = append(h.ClaudeEnv, "GEMINI_API_KEY="+apiKey, "GOOGLE_GEMINI_BASE_URL="+h.Model.url, "GEMINI_MODEL=gemini-2.5-pro")
	h.Put("~/.gemini/settings.json", encode(object{
		"general":    object{"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
		"privacy":    object{"usageStatisticsEnabled": false},
		"security":   object{"auth": object{"selectedType": "gemini-api-key"}},
		"mcpServers": object{OtherServer: h.otherServer()},
	}))
	h.Put("~/.gemini/trustedFolders.json", encode(object{h.Project: "TRUST_FOLDER"}))
	return Gemini{h}
}

// Run implements [Client].
func (g Gemini) Run(prompt string) string {
	g.h.t.Helper()
	return g.h.Exec("gemini", "--yolo", "-p", prompt)
}

// Command implements [Client].
func (Gemini) Command(line string) Step { return Call("run_shell_command", Input{"command": line}) }

// Write implements [Client].
func (Gemini) Write(path, content string) Step {
	return Call("write_file", Input{"file_path": path, "content": content + "\n"})
}

// Edit implements [Client].
func (Gemini) Edit(path, oldLine, newLine string) Step {
	return Call("replace", Input{"file_path": path, "instruction": "Change it", "old_string": oldLine, "new_string": newLine})
}

// Read implements [Client].
func (Gemini) Read(path string) Step { return Call("read_file", Input{"file_path": path}) }

// MCP implements [Client].
func (Gemini) MCP(server, tool string, input Input) Step { return Call("mcp_"+server+"_"+tool, input) }

// Subagent implements [Client].
func (Gemini) Subagent(task string) Step {
	return Call("invoke_agent", Input{"agent_name": "generalist", "prompt": task})
}
