package programs

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// gitSwitch records a change of branch, if the subcommand makes one.
func (c Command) gitSwitch(verb string, args []string) {
	if !scan.InList("switch checkout branch worktree", verb) {
		return
	}
	o := argv.GitGrammar(verb).Parse(args)
	sw, names := sim.Switch{Top: filepath.FromSlash(c.topLevel())}, o.Words()
	created, reset := o.Value("-b -c --orphan"), o.Value("-B -C")
	switch {
	case o.Has("--help -h"):
		return
	case verb == "branch":
		if !o.Has("-m -M") || len(names) != 1 {
			return
		}
		sw.Branch, sw.How = names[0], sim.ToNew
	case verb == "worktree":
		if len(names) < 2 || names[0] != "add" {
			return
		}
		// Whatever runs in the new folder runs only if this has made it.
		sw.Top, sw.How = c.Disk.Resolve(c.Abs(names[1])), sim.ToEither
		if !o.Has("--detach -d") {
			sw.Branch = cmp.Or(created, reset, filepath.Base(names[len(names)-1]))
		}
	case created != "":
		sw.Branch, sw.How = created, sim.ToNew
	case reset != "":
		sw.Branch, sw.How = reset, sim.ToEither
	case o.Has("--detach -d"):
	case len(names) != 1 || names[0] == "HEAD" || o.Has("-p --patch --ours --theirs") || verb == "checkout" && slices.Contains(args[:o.Operands[0].Index], "--"):
		return
	case o.Has("-t --track"):
		_, sw.Branch, _ = strings.Cut(names[0], "/")
		sw.How = sim.ToNew
	case verb == "checkout" && (strings.ContainsAny(names[0], ".*:") || c.KindOf(names[0]) != sim.Missing):
		sw.Branch, sw.How = names[0], sim.ToBranchOrPath
	default:
		sw.Branch = strings.Replace(names[0], "@{-1}", "-", 1)
	}
	c.AddSwitch(sw)
}
