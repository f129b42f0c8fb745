package guard

import (
	"iter"
	"slices"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/guard/require"
	"ringi/internal/guard/snapshot"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/pattern"
)

// judgeGates applies, to each command of a call, the requirements of the projects in which it runs.
func (ps *projects) judgeGates(call toolcall.Analysis, found *outcome) {
	for _, at := range require.PlacesAmong(ps.ofCommands(call)) {
		ps.judgeFor(at.Project).evaluate(found).gates(call, at)
		found.fail(ps.remember(at))
	}
}

// remember makes a project's required commands earn for a repository that is nested in it.
func (ps *projects) remember(at require.Place) error {
	requiresRun := func(s *snapshot.Snapshot) bool { return s.Has(rule.RequiredRun) }
	if !at.Nested.Exists() || !slices.ContainsFunc(ps.judgeFor(at.Project).Rules, requiresRun) {
		return nil
	}
	return at.Remember(ps.home)
}

// ofCommands lists the session's project, and those in which a call's commands do their work.
func (ps *projects) ofCommands(call toolcall.Analysis) []project.Project {
	all := slices.Clone(ps.atFolder(call.Cwd))
	for _, c := range call.Script.Commands {
		if c.WorkDir() == call.Cwd {
			continue
		}
		for _, p := range ps.atFolder(require.FolderOf(c)) {
			if !slices.ContainsFunc(all, func(listed project.Project) bool { return listed.Root == p.Root }) {
				all = append(all, p)
			}
		}
	}
	return all
}

// gates applies the requirements that stand before any command of a call.
func (ev *evaluation) gates(call toolcall.Analysis, place require.Place) {
	isCued := func(c shell.Command) bool {
		return ev.isCued(rule.OnGate, snapshot.GateCues(c)...) && !c.OnlyPrintsHelp()
	}
	if !ev.constrains(rule.OnGate) || !slices.ContainsFunc(call.Script.Commands, isCued) {
		return
	}
	tree := place.Tree(ev.Home)
	for at, step := range call.Proof().Steps {
		if !isCued(step.Command) {
			continue
		}
		for _, gate := range tree.Before(call.Proof(), at) {
			ev.gate(gate)
		}
	}
}

func (ev *evaluation) gate(gate *require.Gate) {
	for _, s := range ev.Rules {
		ev.match(s, part{on: rule.OnGate, gate: gate})
	}
}

// requirementTables yields the tables of the requirements that apply to any of these parts of a call.
func (ev *evaluation) requirementTables(parts rule.Trigger) iter.Seq[snapshot.Table] {
	return func(yield func(snapshot.Table) bool) {
		for _, s := range ev.Rules {
			for kind := range rule.Kinds() {
				if kind.IsRequirement() && kind.AppliesOn(parts) && s.Has(kind) && !yield(ev.tableOf(s, kind)) {
					return
				}
			}
		}
	}
}

func (ev *evaluation) isCued(parts rule.Trigger, cues ...snapshot.Cue) bool {
	for table := range ev.requirementTables(parts) {
		if len(table.Cued(cues...)) > 0 {
			return true
		}
	}
	return false
}

// A requirement is one constraint of a table, with what calls for it.
type requirement struct {
	rule.Constraint
	need require.Need
	row  int
}

func (ev *evaluation) requirement(table snapshot.Table, row int) (requirement, bool) {
	r, c, err := table.Load(row)
	ev.fail(err)
	return requirement{c, require.Need{Scope: r.Scope, When: c.When, If: c.If}, row}, err == nil
}

// gated lists the table's requirements that stand before the gate.
func (m *matcher) gated() (requirements []requirement) {
	gate := m.part.gate
	command, isCommand := gate.Command()
	cues := []snapshot.Cue{snapshot.AtStop}
	if isCommand {
		cues = snapshot.GateCues(command)
	}
	for _, row := range m.table.Cued(cues...) {
		if r, ok := m.requirement(m.table, row); ok && (!isCommand || standsBefore(r.Constraint, command) != "") && m.partOnBranch(r.Constraint) {
			requirements = append(requirements, r)
		}
	}
	return requirements
}

// standsBefore is the first of a requirement's command patterns that matches a command, or "".
func standsBefore(c rule.Constraint, command shell.Command) string {
	for _, source := range c.Index(nil).Gates {
		if p, err := pattern.Parse(source); err == nil && p.Match(command) { // a snapshot holds only patterns that parse
			return source
		}
	}
	return ""
}

// lack objects that a requirement is not met. instead is what to do, for a rule that does not say.
func (m *matcher) lack(row int, o Objection, breach, instead lang.Message) {
	o.breach = func(Objection) lang.Message { return breach }
	if m.part.gate != nil {
		command, _ := m.part.gate.Command()
		o.Program = command.Program
	}
	count := len(m.objections)
	if m.object(row, o); len(m.objections) > count && m.objections[count].Constraint.Instead == "" {
		m.objections[count].Constraint.Instead = instead.In(m.Home.Language())
	}
}

// heldUp names what waits at the gate. It leaves out a command's arguments, which may be secret.
func (m *matcher) heldUp(c rule.Constraint) lang.Message {
	command, isCommand := m.part.gate.Command()
	if !isCommand {
		return lang.Msg("the end of the turn")
	}
	return lang.Msg("`%s`", text.VisibleLine(standsBefore(c, command)))
}

// shownPattern is a constraint's regular expression as an objection may quote it.
func shownPattern(c rule.Constraint, expr string) string {
	if c.Secret {
		return "…"
	}
	return text.Visible(expr)
}
