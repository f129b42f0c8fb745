package sim

import (
	"path"
	"slices"
	"strings"

	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
)

const (
	// These print their help and stop, wherever --help stands among their own flags.
	helpAnywhere = "git gh glab cargo rustup npm pip pip3 uv poetry kubectl helm terraform tofu go make brew apt apt-get " +
		"gcloud az docker podman curl wget pytest psql mysql mongosh redis-cli pulumi oc"
	// To these, -h means the same.
	shortHelp = "git gh glab cargo rustup npm pnpm yarn pip pip3 uv poetry kubectl helm terraform tofu go make apt apt-get pytest"
	// These hand the words after their first operand to another program, or may take --help for an operand, as BSD's tools do.
	helpOnlyFirst = "python python3 node deno ruby perl php java sh bash zsh pwsh ssh npx bunx uvx echo printf " +
		"rm rmdir cp mv ln mkdir touch cat chmod chown chgrp kill pkill killall dd tee sed awk find shred truncate unlink"
	// After these subcommands, the words belong to a script or a container.
	handingOn = "run run-script exec x dlx create foreach bisect test tool"
)

// OnlyPrintsHelp reports whether the command is sure to print its help and do nothing else.
func (c Command) OnlyPrintsHelp() bool {
	program := c.Key()
	if c.Wrapper || len(c.Args) == 0 || c.isScript() {
		return false
	}
	if scan.InList(helpAnywhere, program) && c.Args[0] == "help" {
		return true
	}
	at := slices.IndexFunc(c.Args, func(arg string) bool {
		return arg == "--help" || arg == "-h" && scan.InList(shortHelp, program) ||
			arg == "-help" && argv.GrammarOf(program).OneDash || arg == "-?" && c.IsCmdlet
	})
	if at <= 0 {
		return at == 0 && program != "echo"
	}
	before := c.Args[:at]
	has := func(words string) bool {
		return slices.ContainsFunc(before, func(arg string) bool { return scan.InList(words, arg) })
	}
	switch {
	case scan.InList(helpOnlyFirst, program) || has("--") || !scan.IsKnown(strings.Join(before, "")):
		return false
	case scan.InList("pnpm yarn bun", program):
		return argv.IsOwnVerb(program, before[0]) && !has(handingOn) && !has("workspace workspaces recursive")
	case has(handingOn) && program != "make":
		return scan.InList(handingOn, before[at-1])
	case scan.InList(helpAnywhere, program):
		return c.HasFlag(c.Args[at]) // and not the value of another, as in `git commit -m --help`
	}
	// Of an unknown program, only `PROGRAM SUBCOMMAND… --help` is sure.
	return at == len(c.Args)-1 && !slices.ContainsFunc(before, func(arg string) bool { return strings.HasPrefix(arg, "-") || strings.ContainsAny(arg, "/.") })
}

// isScript reports whether the program is someone's own, which may well ignore a flag that it does not know.
func (c Command) isScript() bool {
	return scan.InList(".sh .bash .zsh .py .js .ts .rb .pl .ps1", path.Ext(c.Key())) ||
		strings.Contains(c.Path, "/") && !path.IsAbs(c.Path) && !strings.Contains(c.Path, "bin/")
}
