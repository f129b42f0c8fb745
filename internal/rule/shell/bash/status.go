package bash

import (
	"slices"
	"strconv"
	"strings"

	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// changesTheRules reports whether a command could end the line with status 0, or change what later words mean.
func changesTheRules(c sim.Command) bool {
	switch c.Key() {
	case "exit":
		status, err := strconv.Atoi(strings.Join(c.Args, " "))
		return err != nil || status%256 == 0
	case "set":
		return !arePlainOptions(c.Args, "")
	}
	return scan.InList("exec return logout trap alias enable hash shopt setopt unsetopt emulate", c.Key())
}

// exportsAll reports whether a command makes each later assignment reach the programs that follow.
func exportsAll(c sim.Command) bool {
	return c.Key() == "set" && slices.ContainsFunc(c.Args, func(word string) bool {
		return word == "allexport" || strings.HasPrefix(word, "-") && strings.Contains(word, "a")
	})
}

// arePlainOptions reports whether words set only those options of a shell under which commands still run, or more.
func arePlainOptions(words []string, more string) bool {
	return !slices.ContainsFunc(words, func(word string) bool {
		isFlag := len(word) > 1 && (word[0] == '-' || word[0] == '+')
		return !scan.InList("pipefail errexit nounset xtrace verbose allexport", word) && (!isFlag || strings.Trim(word[1:], "euxvao"+more) != "")
	})
}

// pipefailAfter is whether pipefail is on after `set`, or a shell, is given these words.
func pipefailAfter(words []string, on bool) bool {
	for i := 1; i < len(words); i++ {
		if words[i] == "pipefail" && strings.HasSuffix(words[i-1], "o") {
			on = words[i-1][0] == '-'
		}
	}
	return on
}

const shells = "bash sh zsh dash"

func runsInlineScript(c sim.Command) bool {
	last := len(c.Args) - 1
	return scan.InList(shells, c.Key()) && last > 0 && scan.IsKnown(c.Args[last]) && arePlainOptions(c.Args[:last], "cl")
}

// waitingWrappers run their command once, wait for it, and fail if it does.
const waitingWrappers = "env command time gtime timeout gtimeout nice ionice stdbuf nohup caffeinate xvfb-run cross-env corepack chronic sudo " +
	"npx pnpx bunx uvx npm pnpm yarn bun pipx uv poetry pipenv pdm hatch bundle conda pixi devbox asdf pyenv rbenv nodenv " +
	"mise direnv volta fnm nix dotenv python py " + shells

// passesStatusOn reports whether a wrapper's success proves that of the command that it runs.
func passesStatusOn(wrapper, inner sim.Command) bool {
	if !scan.InList(waitingWrappers, strings.TrimRight(wrapper.Key(), scan.Digits+".")) {
		return false
	}
	own := wrapper.Args[:max(len(wrapper.Args)-len(inner.Args)-1, 0)]
	return !slices.ContainsFunc(own, func(word string) bool {
		name, _, _ := strings.Cut(word, "=")
		return scan.InList("--help -h --version -V -b --background --dry-run", name)
	})
}
