package permissions

import (
	"path"
	"slices"
	"strings"
)

// forms expands a command rule into wildcard patterns. `git log:*` and `git log *` also match `git log`.
func (r Rule) forms() []string {
	specifier := strings.TrimSpace(r.Specifier)
	if r.Tool == "PowerShell" {
		specifier = strings.ToLower(specifier)
	}
	if prefix, ok := strings.CutSuffix(specifier, ":*"); ok {
		return []string{prefix, prefix + " *"}
	}
	if prefix, ok := strings.CutSuffix(specifier, " *"); ok && !strings.Contains(prefix, "*") {
		return []string{prefix, specifier}
	}
	return []string{specifier}
}

// CoversCommand matches the specifier against one simple command, or against another such pattern.
func (r Rule) CoversCommand(command string) bool {
	if r.Tool == "PowerShell" {
		command = strings.ToLower(command)
	}
	return slices.ContainsFunc(r.forms(), func(form string) bool { return wildcard(form, command) })
}

// compound reports whether a specifier is more than one simple command, which no prefix rule can allow.
func compound(specifier string) bool { return strings.ContainsAny(specifier, ";&|<>`") }

// RunsClaude reports whether a command starts Claude Code, itself or through a launcher.
func RunsClaude(words []string) bool {
	launched := false
	for _, word := range words {
		word = strings.ToLower(strings.Trim(word, `"'*`))
		program := strings.TrimSuffix(strings.TrimSuffix(path.Base(strings.ReplaceAll(word, `\`, "/")), ".exe"), ".cmd")
		switch {
		case program == "claude" || strings.HasPrefix(word, "@anthropic-ai/claude-code") || strings.Contains(word, "claude_code_execpath"):
			return true
		case slices.Contains([]string{
			"env", "sudo", "exec", "command", "eval", "timeout", "nice", "nohup", "setsid", "xargs",
			"sh", "bash", "zsh", "npx", "bunx", "pnpx", "&", "start-process",
		}, program):
			launched = true
		case !launched && !strings.Contains(word, "="):
			return false
		}
	}
	return false
}
