package guard

import (
	"slices"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/guard/require"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
)

// MatchRequiredChange objects at a gate if files in scope have changed, and the required one has not.
func (m *matcher) MatchRequiredChange() {
	for _, r := range m.gated() {
		m.requireChange(r)
	}
}

func (m *matcher) requireChange(r requirement) {
	gate := m.part.gate
	cause, err := gate.Cause(r.need)
	var unforeseen lang.Message
	if cause == "" && err == nil {
		unforeseen, err = gate.Unforeseen(r.need, nil)
	}
	met := cause == "" && unforeseen.IsZero()
	if !met {
		met, err = gate.SurelyChanges(r.Path)
	}
	if m.fail(err); met || err != nil {
		m.note(r.row, lang.Msg("it is met, or no change calls for it"))
		return
	}
	if cause == "" {
		m.lack(r.row, Objection{}, lang.Msg("%s must change with the files in scope, and %s", text.VisibleLine(r.Path), unforeseen), lang.Msg("Split the line in two."))
		return
	}
	var o Objection
	if _, isCommand := gate.Command(); !isCommand && !gate.IsStop() {
		o.Path = cause // a report lists it under that file
	}
	instead := lang.Msg("Update %s too.", text.VisibleLine(r.Path))
	if possibly, _ := gate.Changes(r.Path); possibly { // the same files have just been read without an error
		instead = lang.Msg("This line may skip the command that writes %s. Give that as a command of its own.", text.VisibleLine(r.Path))
	} else if path := gate.LeftOut(r.Path); path != "" {
		instead = lang.Msg("%s has changed on disk, but this command leaves it out. Stage it, or commit it first.", text.VisibleLine(path))
	}
	m.lack(r.row, o, lang.Msg("%s has changed, and %s has not", text.VisibleLine(cause), text.VisibleLine(r.Path)), instead)
}

// Together judges whether the files of a diff change together as `change` requires.
// If the diff is that of one commit, the requirements that can wait for a push or a stop do not apply.
func (j Judge) Together(changes []require.Change, oneCommit bool) ([]Objection, error) {
	ev := j.evaluate(&outcome{})
	changes = slices.Clone(changes)
	for i := range changes {
		changes[i].Path = j.fromRoot(changes[i].Path)
	}
	gate := require.TreeOf(j.Home, j.Project).Checking(changes)
	ev.eachRequirement(rule.RequiredChange, gate, func(m *matcher, r requirement) {
		// The diff of a nested repository cannot show a file outside it.
		if (!oneCommit || StandsBeforeCommit(r.Constraint)) && ev.globs.letterCase().MayMatchIn(r.Path, j.Under) {
			m.requireChange(r)
		}
	})
	return ev.result()
}

// StandsBeforeCommit reports whether a requirement must be met by every commit.
func StandsBeforeCommit(c rule.Constraint) bool {
	return standsBefore(c, shell.Command{Program: "git", Args: []string{"commit"}}) != ""
}

// eachRequirement visits every constraint of a kind.
func (ev *evaluation) eachRequirement(kind rule.Kind, gate *require.Gate, visit func(*matcher, requirement)) {
	for _, s := range ev.Rules {
		m := &matcher{evaluation: ev, table: ev.tableOf(s, kind), part: part{on: rule.OnGate, gate: gate}}
		for row := range m.table.Len() {
			if r, ok := m.requirement(m.table, row); ok {
				visit(m, r)
			}
		}
	}
}
