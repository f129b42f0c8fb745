package claude

import (
	"maps"
	"slices"
	"strings"

	"ringi/internal/host"
)

// ReadLaunch implements [host.Settings]. An unknown program that is given -p may be Claude Code too.
func (Client) ReadLaunch(c host.Invocation) (host.Launch, bool) {
	if c.Program != "claude" && c.Program != "claude-code" && (c.Program != "" || !hasAnyWord(c.Args, "-p", "--print")) {
		return host.Launch{}, false
	}
	return host.Launch{RemovesPlugin: removesPlugin(c.Args), Switches: launchSwitches(c)}, true
}

// launchSwitches reads the variables in front of the command, and its --settings.
func launchSwitches(c host.Invocation) host.Switches {
	given := host.Switches{}
	for _, assign := range c.Assigns {
		if name, value, _ := strings.Cut(assign, "="); strings.HasPrefix(name, "RINGI_") {
			given[envPrefix+name] = host.Switch{Kind: host.SetsVariable, Variable: name, Value: value}
		}
	}
	for i, arg := range c.Args {
		settings, joined := strings.CutPrefix(arg, "--settings=")
		if !joined && (i == 0 || c.Args[i-1] != "--settings") {
			continue
		}
		if !strings.HasPrefix(strings.TrimSpace(settings), "{") {
			settings = c.ReadFile(settings)
		}
		maps.Copy(given, switchesIn(settings))
	}
	return given
}

func removesPlugin(args []string) bool {
	at := slices.IndexFunc(args, func(arg string) bool { return arg == "plugin" || arg == "plugins" })
	if at < 0 {
		return false
	}
	words := args[at+1:]
	return hasAnyWord(words, "disable") && hasAnyWord(words, "--all", "-a") ||
		slices.ContainsFunc(words, isRingi) && hasAnyWord(words, "disable", "uninstall", "remove", "rm")
}

func hasAnyWord(words []string, wanted ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}
