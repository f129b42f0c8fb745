package claude

import (
	"maps"
	"slices"
	"strings"

	"ringi/internal/host"
	"ringi/internal/host/switches"
)

// ReadLaunch implements [host.Settings]. An unknown program that is given -p may be Claude Code too.
func (Client) ReadLaunch(c host.Invocation) (host.Launch, bool) {
	if c.Program != "claude" && c.Program != "claude-code" && (c.Program != "" || !hasAnyWord(c.Args, "-p", "--print")) {
		return host.Launch{}, false
	}
	return host.Launch{RemovesPlugin: removesPlugin(c.Args), Switches: launchSwitches(c)}, true
}

// launchSwitches reads the variables in front of the command, and the flags that choose its settings.
func launchSwitches(c host.Invocation) host.Switches {
	given := switches.Variables(c.Assigns, simpleVariable, safeModeVariable)
	for _, flag := range []string{"--bare", "--safe-mode"} {
		if slices.Contains(c.Args, flag) {
			given[flag] = switches.Off()
		}
	}
	for _, list := range switches.FlagValues(c.Args, "", "--setting-sources") {
		// The installer turns ringi on in one of these two.
		if sources := strings.Split(list, ","); !slices.Contains(sources, "user") || !slices.Contains(sources, "local") {
			given["--setting-sources"] = switches.Off()
		}
	}
	for _, settings := range switches.FlagValues(c.Args, "", "--settings") {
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
		slices.ContainsFunc(words, switches.IsRingi) && hasAnyWord(words, "disable", "uninstall", "remove", "rm")
}

func hasAnyWord(words []string, wanted ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}
