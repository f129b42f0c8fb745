package gemini

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/host"
	"ringi/internal/host/hookjson"
)

// DecodeCall says what a call of one of Gemini CLI's tools does. A tool of an MCP server is given by its [host.MCPName].
func (Client) DecodeCall(tool string, input gjson.Result) host.Call {
	c := host.NewCall(tool, input)
	// These change nothing that the call does, and a model that repeats the call may word them differently.
	c.Input = slices.DeleteFunc(c.Input, func(a host.Argument) bool {
		return a.Name == "wait_for_previous" || tool == "replace" && a.Name == "instruction"
	})
	c.Aliases = []string{tool}
	in := c.Input
	file, folder := in.Text("file_path"), cmp.Or(in.Text("dir_path"), ".")
	switch tool {
	case "run_shell_command":
		hookjson.Shell(&c, in.Text("command"))
		c.Command.Background = in.Get("is_background").Bool()
	case "read_file":
		hookjson.File(&c, "Read", host.Access{Operation: host.Read, Path: file, Find: spelled(file)})
		c.Shows = hookjson.Lines(file, in.Get("start_line").Int(), in.Get("end_line").Int())
	case "write_file":
		hookjson.File(&c, "Write", host.Access{Operation: host.Write, Path: file, Find: spelled(file), Content: in.Text("content")})
	case "replace":
		hookjson.File(&c, "Edit", replaceAccess(file, in))
	case "read_many_files":
		c.Name, c.Accesses = "Read", manyFiles(in)
	case "grep_search", "search_file_content":
		c.Name, c.Accesses = "Grep", []host.Access{{Operation: host.Read, Path: folder, Find: spelled(folder), Globs: texts(in.Get("include_pattern"))}}
	case "glob", "list_directory":
		c.Name, c.Accesses = "Glob", []host.Access{{Operation: host.List, Path: folder, Globs: texts(in.Get("pattern"))}}
	case "web_fetch":
		c.Name, c.URL = "WebFetch", onlyAddress(in.Text("url")+" "+in.Text("prompt"))
	case "google_web_search":
		c.Name = "WebSearch"
	case "invoke_agent":
		c.Name, c.Subagent = "Agent", host.Subagent{Type: cmp.Or(in.Text("agent_name"), "generalist"), Task: in.Text("prompt")}
	case "activate_skill":
		c.Name, c.Skill = "Skill", in.Text("name")
	case "read_mcp_resource":
		c.Name, c.Accesses = "ReadMcpResourceTool", host.ResourceFile(in.Text("uri"))
	}
	return c
}

// texts lists the strings, other than empty ones, of a value that is one string or several.
func texts(value gjson.Result) []string {
	var all []string
	for _, one := range value.Array() {
		if one.Str != "" {
			all = append(all, one.Str)
		}
	}
	return all
}

// manyFiles reads each path or glob to include. The folder of a glob ends before its first wildcard.
func manyFiles(in host.Input) []host.Access {
	var excluded []string
	for _, glob := range texts(in.Get("exclude")) {
		excluded = append(excluded, "!"+glob)
	}
	var accesses []host.Access
	for _, include := range texts(in.Get("include")) {
		accesses = append(accesses, host.Access{Operation: host.Read, Path: include, Globs: excluded, Whole: true}) // a name may look like a glob
		if wildcard := strings.IndexAny(include, "*?[{"); wildcard >= 0 {
			folder, _ := path.Split(include[:wildcard])
			globs := append([]string{include[len(folder):]}, excluded...)
			accesses = append(accesses, host.Access{Operation: host.Read, Path: cmp.Or(folder, "."), Globs: globs, Whole: true})
		}
	}
	return accesses
}

// onlyAddress is the web address in a text, or "" if it has none or several.
func onlyAddress(text string) string {
	addresses := slices.DeleteFunc(strings.Fields(text), func(word string) bool { return !strings.Contains(word, "://") })
	if len(addresses) != 1 {
		return ""
	}
	return addresses[0]
}

// linesShown narrows the excerpt of a long file to the lines that were really shown.
func linesShown(asked host.Excerpt, output string) host.Excerpt {
	var first, last int64
	_, status, _ := strings.Cut(output[:min(len(output), 300)], "Status: Showing lines ")
	if _, err := fmt.Sscanf(status, "%d-%d", &first, &last); err != nil || asked.Path == "" {
		return asked
	}
	return hookjson.Lines(asked.Path, first, last)
}
