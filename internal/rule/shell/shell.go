// Package shell reads a command line and never runs it. It tells which simple commands would run,
// what they do to files, and whether they might do more than it can foresee.
//
// Every branch is assumed to run, since a rule must hold whichever one does.
//
// The work is done by the packages below this one. Each imports only those on later lines:
//
//	bash, powershell   the dialects: syntax, expansion and control flow
//	network, query     what a command sends to other machines, and what it tells a database
//	programs, pattern  what git, sed, find and others do; the language of `command` in a rule
//	exact              the language of `run`
//	sim                the simulated shell and disk, and the record of commands and effects
//	argv               how each program reads its flags
//	scan               helpers for text
package shell

import (
	"cmp"
	"runtime"

	"ringi/internal/base/home"
	"ringi/internal/rule/shell/bash"
	"ringi/internal/rule/shell/powershell"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

type (
	// A Script is what a command line would do.
	Script = sim.Script
	// A Command is one simple command of a script.
	Command = sim.Command
	// An Effect is one thing that a script does to one file or folder.
	Effect = sim.Effect
	// A SyntaxError says that a command line cannot be parsed.
	SyntaxError = sim.SyntaxError
	// A LimitError says that a command line is too large to judge quickly.
	LimitError = sim.LimitError
)

// Unknown stands, in a word or a text, for a part that only running the command would reveal.
const Unknown = scan.Unknown

// Dialect is the language of a command line.
type Dialect uint8

// The dialects.
const (
	Bash Dialect = iota + 1 // or zsh, if that is the user's shell
	PowerShell
)

// Parse reads a command line that would start in dir. It looks at the disk, and changes nothing.
// The error is a [*SyntaxError] or a [*LimitError], and comes with all that was read before it.
func Parse(dialect Dialect, line, dir string, h home.Home) (Script, error) {
	return simulate(&bash.Interpreter{}, dialect, line, dir, h)
}

func simulate(posix *bash.Interpreter, dialect Dialect, line, dir string, h home.Home) (Script, error) {
	config := sim.Config{Dir: dir, Home: h, Bash: posix, PowerShell: &powershell.Interpreter{}, BackslashPaths: dialect == PowerShell}
	return sim.Simulate(config, line, func(sh *sim.Shell) {
		if dialect == PowerShell {
			sh.RunPowerShell(line, sim.UnknownText())
			return
		}
		sh.Options = sim.OptionsOf(userShell(h))
		sh.RunBash(line, sim.UnknownText())
		posix.ReadUncalledFunctions(sh)
	})
}

// userShell names the shell that runs an agent's commands. A client uses the
// user's own if that is bash or zsh, and otherwise the one that the system comes with.
func userShell(h home.Home) string {
	name := scan.ProgramName(cmp.Or(h.Env.First(h.ClientVariables.Shell...), h.Env.Get("SHELL")))
	if name != "bash" && runtime.GOOS == "darwin" {
		return "zsh"
	}
	return name
}
