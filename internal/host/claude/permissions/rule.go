// Package permissions reads Claude Code's permission rules: what each covers, and which tools the settings of a folder allow.
package permissions

import (
	"slices"
	"strings"

	"ringi/internal/base/lang"
)

// OwnTools is the rule that allows ringi's MCP tools, none of which decides anything.
const OwnTools = "mcp__plugin_ringi_ringi__*"

const mcpPrefix = "mcp__"

// A Rule is `Tool` or `Tool(specifier)`.
type Rule struct {
	Tool      string
	Specifier string // "" for every use of the tool
}

// ParseRule reads a rule. As in Claude Code, one with unclosed brackets is taken as a tool name, and so matches nothing.
func ParseRule(s string) Rule {
	s = strings.TrimSpace(s)
	tool, rest, opened := strings.Cut(s, "(")
	specifier, closed := strings.CutSuffix(rest, ")")
	if !opened || !closed {
		return Rule{Tool: s}
	}
	if specifier == "*" || tool == "WebFetch" && specifier == "domain:*" {
		specifier = ""
	}
	if strings.Contains(specifier, `\`) {
		specifier = strings.NewReplacer(`\(`, "(", `\)`, ")", `\\`, `\`).Replace(specifier)
	}
	return Rule{tool, specifier}
}

func (r Rule) String() string {
	if r.Specifier == "" {
		return r.Tool
	}
	return r.Tool + "(" + r.Specifier + ")"
}

// Split cuts the `tools` of an agent file at the commas and spaces that are outside brackets.
func Split(tools string) []string {
	inside := false
	return strings.FieldsFunc(tools, func(r rune) bool {
		inside = r == '(' || inside && r != ')'
		return !inside && (r == ',' || r == ' ' || r == '\n' || r == '\t')
	})
}

// Grantable returns an error if no generated agent may have r, whatever the settings allow.
func (r Rule) Grantable() error {
	server, name, _ := strings.Cut(strings.TrimPrefix(r.Tool, mcpPrefix), "__")
	switch {
	case StartsAgent(r.Tool) || r.IsShell() && RunsClaude(strings.Fields(strings.TrimSuffix(r.Specifier, ":*"))):
		return lang.Errorf("%q can start another agent, which a generated agent never does: leave it out", r)
	case r.isMCP() && (server == "" || name == "" || strings.Contains(r.Tool, "*") || r.Specifier != ""):
		return lang.Errorf("%q is not one MCP tool: name each that is needed in full, like mcp__github__get_issue", r)
	// Claude Code ends a specifier at the first closing bracket, and would read the rest as more tools.
	case !isName(r.Tool) || strings.ContainsAny(r.Specifier, "()\r\n"):
		return lang.Errorf("%q is not a tool: write Tool or Tool(specifier), with no brackets inside", r)
	case isIgnored(r.String()):
		return lang.Errorf("Claude Code takes no rule written like %q: start a tool's name with a capital, and put :* only after a command with no other *", r)
	case r.Specifier != "" && !r.IsShell() && !r.IsFile() && !r.isDomain():
		return lang.Errorf("the specifier of %q cannot be enforced: only commands, paths and WebFetch(domain:…) can", r)
	}
	return nil
}

// StartsAgent reports whether a tool starts, wakes or schedules an agent. Skill counts, since a skill can run as a subagent.
func StartsAgent(tool string) bool {
	return slices.ContainsFunc([]string{
		"Agent", "Task", "Workflow", "Skill", "SlashCommand", "SendMessage",
		"TeamCreate", "CronCreate", "ScheduleWakeup", "RemoteTrigger",
	}, func(name string) bool { return strings.EqualFold(name, tool) })
}

func isName(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool {
		return r != '_' && r != '-' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	})
}

func (r Rule) isMCP() bool { return strings.HasPrefix(r.Tool, mcpPrefix) }

// IsShell reports whether the specifier is a command.
func (r Rule) IsShell() bool {
	return r.Tool == "Bash" || r.Tool == "PowerShell" || r.Tool == "Monitor"
}

func (r Rule) isDomain() bool {
	return r.Tool == "WebFetch" && strings.HasPrefix(r.Specifier, "domain:")
}

// IsFile reports whether the specifier is a path.
func (r Rule) IsFile() bool { return pathFamily(r.Tool) != "" }

// pathFamily is the tool whose path rules govern a file tool, or "" for any other tool.
func pathFamily(tool string) string {
	switch tool {
	case "Read", "Grep", "Glob":
		return "Read"
	case "Edit", "Write", "MultiEdit", "NotebookEdit":
		return "Edit"
	}
	return ""
}

// Names reports whether the rule applies to a tool: by its name, by a glob, or by its MCP server.
func (r Rule) Names(tool string) bool {
	wholeServer := r.isMCP() && !strings.Contains(r.Tool[len(mcpPrefix):], "__")
	return wildcard(r.Tool, tool) || wholeServer && wildcard(r.Tool+"__*", tool)
}

// isIgnored reports whether Claude Code ignores a rule that is written like this.
func isIgnored(written string) bool {
	r := ParseRule(written)
	prefix, isPrefix := strings.CutSuffix(r.Specifier, ":*")
	switch {
	case r.Tool == "" || written == r.Tool+"()":
		return true
	case r.isMCP():
		return strings.Contains(written, "(")
	case r.IsShell() && isPrefix:
		return prefix == "" || strings.Contains(prefix, "*") // before :*, a * is no wildcard
	}
	return r.IsFile() && strings.Contains(r.Specifier, ":*") || r.Tool[0] >= 'a' && !strings.Contains(r.Tool, "_")
}

// allowedBy is the narrowest allow rule that covers r. For paths, Claude Code consults only Read(path) and Edit(path).
func (r Rule) allowedBy() Rule {
	if r.IsFile() && r.Specifier != "" {
		r.Tool = pathFamily(r.Tool)
	}
	return r
}

// canAllow reports whether Claude Code accepts r in an allow list, where a glob must name its MCP server.
func (r Rule) canAllow() bool {
	literal, _, isGlob := strings.Cut(r.Tool, "*")
	return !isGlob || r.isMCP() && strings.Contains(literal[len(mcpPrefix):], "__")
}

// wildcard matches s against a pattern in which * is any text. Since only a * matches
// a * in s, it also tells whether the pattern covers all that another pattern does.
func wildcard(pattern, s string) bool {
	head, pattern, more := strings.Cut(pattern, "*")
	s, ok := strings.CutPrefix(s, head)
	if !ok || !more {
		return ok && s == ""
	}
	for {
		var part string
		if part, pattern, more = strings.Cut(pattern, "*"); !more {
			return strings.HasSuffix(s, part)
		}
		if _, s, ok = strings.Cut(s, part); !ok {
			return false
		}
	}
}

// CoversHost matches the specifier of a WebFetch rule against a host name, or against another such pattern.
func (r Rule) CoversHost(host string) bool {
	labels := func(name string) []string {
		name = strings.TrimSpace(strings.TrimPrefix(name, "domain:"))
		return strings.Split(strings.TrimSuffix(strings.ToLower(name), "."), ".")
	}
	pattern, name := labels(r.Specifier), labels(host)
	if pattern[0] == "*" && len(name) >= len(pattern) {
		name = name[len(name)-len(pattern):]
	}
	return r.isDomain() && slices.EqualFunc(pattern, name, wildcard)
}
