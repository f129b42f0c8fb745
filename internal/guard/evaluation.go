package guard

import (
	"cmp"
	"errors"
	"slices"

	"ringi/internal/base/lang"
	"ringi/internal/guard/require"
	"ringi/internal/guard/snapshot"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
)

// An outcome collects what the judges of one call have found.
type outcome struct {
	objections []Objection
	problem    error // why some part could not be judged
}

// fail keeps the first problem. A corrupt snapshot replaces it, since compiling again may solve both.
func (out *outcome) fail(err error) {
	if out.problem == nil || errors.Is(err, snapshot.ErrCorrupt) {
		out.problem = err
	}
}

// result lists the objections, strongest first.
func (out *outcome) result() ([]Objection, error) {
	slices.SortStableFunc(out.objections, func(a, b Objection) int { return cmp.Compare(b.Constraint.Action, a.Constraint.Action) })
	// One constraint's match may contain what another keeps secret.
	if slices.ContainsFunc(out.objections, Objection.secret) {
		for i := range out.objections {
			out.objections[i].hide()
		}
	}
	return out.objections, out.problem
}

// An evaluation applies the rules of one project to one call.
type evaluation struct {
	Judge
	*outcome
	globs globs
	homes []location // each spelling of the user's home; nil until a place needs them
}

func (j Judge) evaluate(into *outcome) *evaluation {
	return &evaluation{Judge: j, outcome: into, globs: globs{project: j.Project}}
}

// A part is one part of a call. Its trigger says which of the other fields is set.
type part struct {
	on       rule.Trigger
	change   change             // rule.OnFile and rule.OnEdit
	call     *toolcall.Analysis // rule.OnTool
	commands []shell.Command    // rule.OnCommands
	gate     *require.Gate      // rule.OnGate
}

// toolAndCommands judges all of a call but its files. unread says why some commands may be missing from it.
func (ev *evaluation) toolAndCommands(call toolcall.Analysis, unread error) {
	if ev.constrains(rule.OnCommands | rule.OnFile | rule.OnGate) {
		ev.fail(unread)
	}
	for _, s := range ev.Rules {
		ev.match(s, part{on: rule.OnTool, call: &call})
		if len(call.Script.Commands) > 0 {
			ev.match(s, part{on: rule.OnCommands, commands: call.Script.Commands})
		}
	}
}

// match applies each kind of constraint in a snapshot that concerns this part of the call.
func (ev *evaluation) match(s *snapshot.Snapshot, p part) {
	for kind := range rule.Kinds() {
		if kind.AppliesOn(p.on) && s.Has(kind) {
			kind.Match(&matcher{evaluation: ev, table: ev.tableOf(s, kind), part: p})
		}
	}
}

func (ev *evaluation) tableOf(s *snapshot.Snapshot, kind rule.Kind) snapshot.Table {
	table, err := s.Table(kind)
	ev.fail(err)
	return table
}

// step adds a fact about the call to the trace.
func (ev *evaluation) step(m lang.Message) {
	if ev.Trace != nil {
		ev.Trace(m)
	}
}

// A matcher applies the constraints of one table to one part of a call.
// It is the [rule.Matcher], and the method for each kind is in the file of that name.
type matcher struct {
	*evaluation
	table snapshot.Table
	part  part
}

// load reads the nth constraint. If it cannot, it records the problem and returns false.
func (m *matcher) load(n int) (rule.Constraint, bool) {
	_, c, err := m.table.Load(n)
	m.fail(err)
	return c, err == nil
}

// object adds the objection of the nth constraint, unless it has made that one already.
func (m *matcher) object(n int, o Objection) {
	var err error
	if o.Rule, o.Constraint, err = m.table.Load(n); err != nil {
		m.fail(err)
		return
	}
	if !m.partOnBranch(o.Constraint) {
		return
	}
	if o.doubtful {
		o.Constraint.Action = min(o.Constraint.Action, rule.Ask)
	}
	if o.secret() {
		o.hide()
	}
	o.root = m.Project.Root
	if len(m.objections) < maxObjections {
		if at := slices.IndexFunc(m.objections, o.sameAs); at >= 0 {
			m.objections[at].absorb(o)
			return
		}
	}
	if len(m.objections) < maxObjections || o.Constraint.Action > Strongest(m.objections) {
		m.objections = append(m.objections, o)
		m.note(n, lang.Msg("objects (%s): %s", o.Constraint.Action, o.Breach()))
	}
}

// note adds to the trace why the nth constraint does or does not object.
func (m *matcher) note(n int, why lang.Message) {
	if m.Trace == nil {
		return
	}
	if r, c, err := m.table.Load(n); err == nil {
		m.Trace(lang.Msg("  %s, line %d: %s", r.ID, c.Line, why))
	}
}
