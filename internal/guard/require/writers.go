package require

import (
	"slices"
	"strings"

	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/scan"
)

// Before a line runs, only the names of its commands tell which of them change the project's files.
const (
	checkingNames = "test tests lint check vet typecheck type-check clippy build verify validate e2e " +
		"pytest jest vitest mocha rspec phpunit tsc mypy pyright eslint flake8 pylint shellcheck staticcheck golangci-lint"
	rewritingNames = "fmt format fix generate gen codegen tidy write update snapshot snapshots gofmt goimports rustfmt prettier black isort"
	forgeWriters   = "checkout co clone fork merge sync develop download create extension" // subcommands of gh and glab
)

// mayWrite reports whether a step may change files that its effects do not tell of.
// One of the runs does so only if its name says that it rewrites files.
func mayWrite(step shell.Step, runs []Run) bool {
	switch {
	case !step.Unforeseen || leavesFiles(step.Command):
		return false
	case rewrites(step.Command):
		return true
	}
	return !checks(step.Command) && !slices.ContainsFunc(runs, func(r Run) bool { return r.Matches(step.Command) && r.pattern.Ends(step.Command) })
}

// leavesFiles knows the commands that pass changes on, or set the shell up.
func leavesFiles(c shell.Command) bool {
	switch verb, o := gitCall(c); verb {
	case "commit", "push":
		return true
	case "reset", "restore":
		return unstages(c)
	case "switch", "checkout":
		return o.Has("--create -b") && len(o.Operands) == 0
	}
	activates := (c.Key() == "source" || c.Key() == ".") && len(c.Args) == 1 && strings.HasSuffix(c.Args[0], "/activate")
	talksToForge := (c.Key() == "gh" || c.Key() == "glab") && !slices.ContainsFunc(c.Operands(), func(word string) bool { return scan.InList(forgeWriters, word) })
	return activates || talksToForge || opensPullRequest(c)
}

// tasks are the names of what a command is to do: its program, and its subcommand, script or targets.
func tasks(c shell.Command) []string {
	operands := slices.DeleteFunc(c.Operands(), func(word string) bool { return word == "run" })
	if c.Key() != "make" && c.Key() != "gmake" {
		operands = operands[:min(len(operands), 1)]
	}
	return operands
}

func checks(c shell.Command) bool {
	isCheck := func(name string) bool {
		name, _, _ = strings.Cut(name, ":") // as in test:unit
		return scan.InList(checkingNames, name)
	}
	names := tasks(c)
	return isCheck(c.Key()) || len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return !isCheck(name) })
}

func rewrites(c shell.Command) bool {
	if c.HasFlag("--check") {
		return false
	}
	if slices.Contains(c.Args, "-u") && checks(c) { // it updates the snapshots
		return true
	}
	flags := slices.DeleteFunc(slices.Clone(c.Args), func(word string) bool { return !strings.HasPrefix(word, "--") || strings.Contains(word, "format") })
	words := strings.FieldsFunc(strings.Join(slices.Concat([]string{c.Key()}, tasks(c), flags), " "), func(r rune) bool { return r < 'a' || r > 'z' })
	return slices.ContainsFunc(words, func(word string) bool { return scan.InList(rewritingNames, word) })
}

// writesAfter reports whether the selected files may be written between the end of one step and the start of another.
// until may be the number of steps, for the end of the line.
func (t *Tree) writesAfter(line shell.Proof, at, until int, selected selection, runs []Run) bool {
	end := len(line.Effects)
	if until < len(line.Steps) {
		end = line.Steps[until].From
	}
	for i, step := range line.Steps[:until] {
		if (i > at || step.Background) && mayWrite(step, runs) || step.Background && len(t.written(line.Effects, step.From, step.To, selected)) > 0 {
			return true
		}
	}
	return len(t.written(line.Effects, line.Steps[at].To, end, selected)) > 0
}
