package doctor

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"ringi/internal/base/lang"
	"ringi/internal/host/install"
	"ringi/internal/host/plugin"
)

// usesClaudeCode is false only for a person who has ringi in another client, and no Claude Code.
func (e *examination) usesClaudeCode() bool {
	return plugin.Registry{}.CommandLine().Found() || !slices.ContainsFunc(install.Clients(e.home), install.Client.Installed)
}

// otherClients says, for each client that the person uses, whether the rules hold in dir. The topic is its program's name.
func (e *examination) otherClients(bin, dir string) {
	used := slices.DeleteFunc(install.Clients(e.home), func(c install.Client) bool {
		return !c.Installed() && (!c.Used() || !c.Found())
	})
	results := make([]Result, len(used))
	var asking sync.WaitGroup // each takes seconds to start
	for i, client := range used {
		asking.Go(func() {
			level, message := examineClient(client, bin, dir)
			results[i] = Result{Topic(client.Program), level, message}
		})
	}
	asking.Wait()
	e.results = append(e.results, results...)
}

func examineClient(c install.Client, bin, dir string) (Level, lang.Message) {
	notEnforced := func(why lang.Message) lang.Message {
		return lang.Msg("rules are not enforced in %s: %s", c.Client, why)
	}
	status, err := c.Status(dir)
	loaded := filepath.Join(status.Root, "bin")
	switch {
	case err != nil:
		return Warning, lang.Msg("%s could not be checked: %s", c.Client, err)
	case !status.Off.IsZero():
		return Problem, notEnforced(status.Off)
	case status.Root == "" && c.Installed():
		return Problem, notEnforced(withInstallHint(lang.Msg("it cannot load ringi, whose folder may have moved"), c))
	case status.Root == "":
		return Warning, notEnforced(withInstallHint(lang.Msg("ringi is not installed there"), c))
	}
	if problem := faultyPrograms(loaded); !problem.IsZero() {
		return Problem, notEnforced(problem)
	}
	if !sameGuard(bin, loaded) {
		return Warning, withInstallHint(lang.Msg("%s runs another build of ringi, from %s", c.Client, status.Root), c)
	}
	return OK, lang.Msg("rules are enforced in %s", c.Client)
}

func withInstallHint(m lang.Message, c install.Client) lang.Message {
	return m.WithHint("run ringi's installer with -client %s", c.Program)
}

// sameGuard reports whether two folders of programs hold the same rule-guard.
func sameGuard(bin, other string) bool {
	ours, _ := os.ReadFile(plugin.Program(bin, "rule-guard")) // a missing one is reported with the programs
	theirs, _ := os.ReadFile(plugin.Program(other, "rule-guard"))
	return bytes.Equal(ours, theirs)
}
