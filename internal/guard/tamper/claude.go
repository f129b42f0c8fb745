package tamper

import (
	"maps"
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule/shell"
)

// checkClaude judges the arguments, the input and the variables of a nested Claude Code.
func checkClaude(c shell.Command) lang.Message {
	if asksForHelp(c.Args) {
		return lang.Message{}
	}
	if removesPlugin(c.Args) {
		return lang.Msg("it disables or removes the ringi plugin")
	}
	for _, prompt := range c.Texts() {
		if decision := decisionIn(prompt); decision != "" {
			return lang.Msg("it has another Claude Code run %s, which only a person may do", decision)
		}
	}
	if key := startsWith(c).weakens(nil); key != "" {
		return lang.Msg("it starts another Claude Code with %s set, which would silence or redirect ringi", key)
	}
	return lang.Message{}
}

// startsWith is the switches that a command line gives to Claude Code.
func startsWith(c shell.Command) switches {
	given := switches{}
	for _, assign := range c.Assigns {
		if name, value, _ := strings.Cut(assign, "="); strings.HasPrefix(name, "RINGI_") {
			given[envPrefix+name] = value
		}
	}
	for i, arg := range c.Args {
		settings, joined := strings.CutPrefix(arg, "--settings=")
		if !joined && (i == 0 || c.Args[i-1] != "--settings") {
			continue
		}
		if !strings.HasPrefix(strings.TrimSpace(settings), "{") {
			settings, _ = toolcall.OnDisk(absolute(c, settings))() // the host cannot read it either
		}
		maps.Copy(given, switchesOf(settings))
	}
	return given
}

func removesPlugin(args []string) bool {
	at := slices.IndexFunc(args, func(arg string) bool { return arg == "plugin" || arg == "plugins" })
	if at < 0 {
		return false
	}
	words := args[at+1:]
	all := slices.Contains(words, "disable") && (slices.Contains(words, "--all") || slices.Contains(words, "-a"))
	return all || slices.ContainsFunc(words, isPlugin) &&
		slices.ContainsFunc(words, func(word string) bool { return among("disable uninstall remove rm", word) })
}

// isPlugin reports whether a name is ringi's, from any marketplace.
func isPlugin(name string) bool { return name == "ringi" || strings.HasPrefix(name, "ringi@") }
