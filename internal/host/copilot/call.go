package copilot

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/base/safefile"
	"ringi/internal/host"
	"ringi/internal/host/hookjson"
	"ringi/internal/host/patch"
)

// DecodeCall says what a call of one of Copilot CLI's tools does. Most have two names: its own, and Claude Code's.
func (Client) DecodeCall(tool string, input gjson.Result) host.Call {
	if input.Type == gjson.String {
		if !gjson.Valid(input.Str) {
			return patchCall(host.Input{{Name: "input", Value: input}}, input.Str)
		}
		input = gjson.Parse(input.Str)
	}
	if strings.Contains(tool, "-") {
		return mcpCall(tool, input)
	}
	c := host.NewCall(tool, input)
	c.Aliases = []string{tool}
	switch in := c.Input; tool {
	case "Bash", "bash", "PowerShell", "powershell":
		hookjson.Shell(&c, in.Text("command"))
		c.Command.Background = in.Text("mode") == "async" || in.Get("detach").Bool()
	case "write_bash", "write_powershell":
		hookjson.Shell(&c, strings.ReplaceAll(in.Text("input"), "{enter}", "\n"))
		c.Command.Background = true
	case "Read", "view", "Write", "create", "Edit", "edit", "str_replace_editor", "apply_patch":
		if text := cmp.Or(in.Text("input"), in.Text("patch")); text != "" && in.Text("path") == "" {
			return patchCall(in, text)
		}
		decodeFileTool(&c, tool)
	case "Grep", "grep", "rg":
		c.Name, c.Accesses = "Grep", searched(host.Read, in, in.Text("glob"))
	case "Glob", "glob":
		c.Name, c.Accesses = "Glob", searched(host.List, in, in.Text("pattern"))
	case "WebFetch", "web_fetch":
		c.Name, c.URL = "WebFetch", in.Text("url")
	case "web_search":
		c.Name = "WebSearch"
	case "Agent", "Task", "task":
		c.Name, c.Subagent = "Agent", host.Subagent{Type: cmp.Or(in.Text("agent_type"), "general-purpose"), Task: in.Text("description") + "\n" + in.Text("prompt")}
	case "Skill", "skill":
		c.Name, c.Skill = "Skill", in.Text("skill")
	}
	return c
}

// patchCall trims the paths of a patch, which Codex does not.
func patchCall(in host.Input, text string) host.Call {
	c := patch.Call(in, text)
	for i, access := range c.Accesses {
		c.Accesses[i].Path, c.Accesses[i].To = strings.TrimSpace(access.Path), strings.TrimSpace(access.To)
	}
	return c
}

// decodeFileTool also reads the one tool that some models get in place of three, whose command says which it stands for.
func decodeFileTool(c *host.Call, tool string) {
	in := c.Input
	path := in.Text("path")
	if command := in.Text("command"); tool == "str_replace_editor" || tool == "Edit" && !in.Get("old_str").Exists() {
		tool = command
	}
	switch tool {
	case "Read", "view":
		hookjson.File(c, "Read", host.Access{Operation: host.Read, Path: path, Find: unlessFolder(path)})
		c.Shows = hookjson.Lines(path, in.Get("view_range").Get("0").Int(), in.Get("view_range").Get("1").Int())
	case "Write", "create":
		hookjson.File(c, "Write", host.Access{Operation: host.Write, Path: path, Content: in.Text("file_text")})
	case "insert":
		hookjson.File(c, "Edit", host.Access{Operation: host.Insert, Path: path, Content: in.Text("new_str")})
	default:
		hookjson.File(c, "Edit", host.Access{
			Operation: host.Edit, Path: path, Replacements: []host.Replacement{{Old: in.Text("old_str"), New: in.Text("new_str")}},
		})
	}
}

// unlessFolder finds no file for a folder, since viewing one only lists its names.
func unlessFolder(path string) func(string) []string {
	return func(cwd string) []string {
		if safefile.IsFolder(host.Under(cwd, path)) {
			return nil
		}
		return []string{path}
	}
}

// searched lists the folders of a search, which are given as one path or several.
func searched(operation host.Operation, in host.Input, glob string) []host.Access {
	var accesses []host.Access
	access := host.Access{Operation: operation, Path: "."}
	if glob != "" {
		access.Globs = []string{glob}
	}
	for _, path := range append(in.Get("paths").Array(), in.Get("path").Array()...) {
		access.Path = cmp.Or(path.Str, ".")
		accesses = append(accesses, access)
	}
	if accesses == nil {
		return []host.Access{access}
	}
	return accesses
}

// mcpCall reads SERVER-TOOL. Both names may have hyphens, so a rule may use any reading, and messages show the likeliest.
func mcpCall(name string, input gjson.Result) host.Call {
	var readings []string
	for at, letter := range name {
		if letter == '-' {
			readings = append(readings, host.MCPName(name[:at], name[at+1:]))
		}
	}
	likeliest := readings[len(readings)-1]
	// A tool's name has its words divided by _, or else by hyphens. No tool of ringi's has a hyphen.
	if !strings.Contains(name[strings.LastIndexByte(name, '-'):], "_") && !strings.HasPrefix(name, "ringi-") {
		likeliest = readings[0]
	}
	c := host.NewCall(likeliest, input)
	c.Aliases = append([]string{name}, readings...)
	if tool, ok := strings.CutPrefix(name, "github-mcp-server-"); ok { // the built-in server, which is github in other clients
		c.Aliases = append(c.Aliases, host.MCPName("github", tool))
	}
	return c
}
