package guard

import (
	"slices"

	"ringi/internal/base/project"
	"ringi/internal/guard/audit"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/exact"
)

// allowedWriter picks out the commands that `unless` names beside a `path`.
func (ev *evaluation) allowedWriter(c rule.Constraint) toolcall.CommandTest {
	var patterns []exact.Pattern
	for _, source := range c.Unless {
		p, err := exact.Parse(source)
		if ev.fail(err); err == nil {
			patterns = append(patterns, p)
		}
	}
	return func(command shell.Command) bool {
		return slices.ContainsFunc(patterns, func(p exact.Pattern) bool { return p.Match(command, ev.Project.Root) && p.Ends(command) })
	}
}

// isByAllowedWriter reports whether the change is made by a command that the nth constraint, a `path`, allows.
func (m *matcher) isByAllowedWriter(n int) bool {
	madeOnlyBy := m.part.change.madeOnlyBy
	if madeOnlyBy == nil || !m.table.Entry(n).HasUnless {
		return false
	}
	c, _ := m.load(n)
	return madeOnlyBy(m.allowedWriter(c))
}

// waivers lists the `path` constraints that allow whatever a call writes, for the audit.
func (ps *projects) waivers(call toolcall.Analysis, worktrees []project.Project) (waivers []audit.Waiver) {
	if len(call.Script.Commands) == 0 {
		return nil
	}
	for _, p := range worktrees {
		ev := ps.judgeFor(p).evaluate(&outcome{}) // after a problem nothing is waived, and the audit reports it
		for _, s := range ev.Rules {
			table := ev.tableOf(s, rule.FilePath)
			for n := range table.Len() {
				if !table.Entry(n).HasUnless {
					continue
				}
				if r, c, err := table.Load(n); err == nil && call.OnlyWriterIs(ev.allowedWriter(c)) {
					waivers = append(waivers, audit.Waiver{Root: p.Root, Constraint: constraintOf(Objection{Rule: r, Constraint: c})})
				}
			}
		}
	}
	return waivers
}
