package guard

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/base/gitrepo"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/guard/require"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/sim"
)

// onBranch reports whether a constraint's `branch`, if it has one, may be the branch
// that is checked out in a folder after the switches that a command line has made so far.
func (ev *evaluation) onBranch(c rule.Constraint, dir string, switches []sim.Switch) bool {
	if len(c.Branch) == 0 {
		return true
	}
	branches := ev.possibleBranches(cmp.Or(dir, ev.Project.Root), switches)
	holds := slices.ContainsFunc(branches, func(branch string) bool { return branch == anyBranch || c.HoldsOn(branch) })
	if !holds {
		ev.step(lang.Msg("  line %d matches, but `branch` does not name %s", c.Line, text.VisibleLine(cmp.Or(strings.Join(branches, ", "), "HEAD"))))
	}
	return holds
}

// commandOnBranch is [evaluation.onBranch] for the folder in which a command does its work.
func (ev *evaluation) commandOnBranch(c rule.Constraint, command shell.Command) bool {
	return len(c.Branch) == 0 || ev.onBranch(c, require.FolderOf(command), command.Switches)
}

// partOnBranch is [evaluation.onBranch] for the matcher's part of a call. Forbidden commands are asked about one by one.
func (m *matcher) partOnBranch(c rule.Constraint) bool {
	switch p := m.part; {
	case len(c.Branch) == 0 || p.on == rule.OnCommands:
		return true
	case p.change.path != "":
		return m.onBranch(c, filepath.Dir(filepath.Join(m.Project.Root, p.change.path)), p.change.switches)
	case p.call != nil && len(p.call.Script.Commands) > 0:
		// A line is on each branch on which it does anything but leave.
		return slices.ContainsFunc(p.call.Script.Commands, func(command shell.Command) bool {
			return (len(p.call.Script.Commands) == 1 || !switchesBranch(command)) && m.commandOnBranch(c, command)
		})
	case p.call != nil:
		return m.onBranch(c, toolcall.Resolve(p.call.Cwd), nil)
	case p.gate != nil:
		if command, isCommand := p.gate.Command(); isCommand {
			return m.commandOnBranch(c, command)
		}
	}
	return m.onBranch(c, "", nil)
}

func switchesBranch(c shell.Command) bool {
	_, verb, _ := argv.SplitGit(c.Args)
	return c.Key() == "git" && (verb == "switch" || verb == "checkout")
}

// anyBranch stands for an existing branch whose name cannot be foreseen.
const anyBranch = "*"

// possibleBranches lists the branches that a folder may be on after some switches. "" stands for none.
func (ev *evaluation) possibleBranches(dir string, switches []sim.Switch) []string {
	ctx := context.Background() // the hook's own deadline bounds these reads
	p, _ := project.Holding(ev.Home, dir)
	top, repo := p.Root, gitrepo.At(p.Root, ev.Home.Env)
	for _, sw := range switches {
		if len(sw.Top) > len(top) && project.Within(project.Resolve(sw.Top), dir) {
			top = project.Resolve(sw.Top) // a worktree that the line adds
		}
	}
	var now, previous, seen []string
	if p.InGit() && top == p.Root {
		branch, err := repo.Branch(ctx, p.GitDir)
		ev.fail(err)
		now = []string{branch}
	}
	exists := func(branch string) bool { return slices.Contains(seen, branch) || repo.HasBranch(ctx, branch) }
	for _, sw := range switches {
		to := []string{sw.Branch}
		switch {
		case project.Resolve(sw.Top) != top, sw.How == sim.ToBranchOrPath && !exists(sw.Branch):
			continue
		case sw.Branch == "-" && previous == nil:
			to = []string{repo.PreviousBranch(ctx)}
		case sw.Branch == "-":
			to = previous
		case sw.Branch == shell.Unknown && sw.How != sim.ToNew:
			to = []string{anyBranch}
		}
		// Uncommitted work can stop a switch to an existing branch, but not one that creates it.
		works := sw.Sure == sim.Succeeded || sw.Sure == sim.Attempted && (sw.How == sim.ToEither || sw.How == sim.ToNew && !exists(sw.Branch))
		if previous, seen = now, append(seen, to...); !works {
			to = slices.Compact(slices.Sorted(slices.Values(slices.Concat(now, to))))
		}
		now = to
	}
	return now
}
