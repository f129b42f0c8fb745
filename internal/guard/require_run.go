package guard

import (
	"path/filepath"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
)

// MatchRequiredRun objects at a gate if no required command has succeeded on the files as they are.
func (m *matcher) MatchRequiredRun() {
	gate := m.part.gate
	for _, r := range m.gated() {
		runs, err := gate.Tree().Runs(r.Dir, r.Run...)
		if m.fail(err); err != nil {
			continue
		}
		why, err := gate.Unmet(r.need, runs)
		if m.fail(err); why.IsZero() {
			m.note(r.row, lang.Msg("it is met, or no change calls for it"))
			continue
		}
		commands := lang.Msg("`%s`", text.VisibleLine(r.Run[0]))
		if len(r.Run) > 1 {
			commands = lang.Msg("one of `%s`", text.VisibleLine(strings.Join(r.Run, "`, `")))
		}
		place := lang.Msg("the project's root")
		dir := r.Dir
		if gate.Tree().IsNested() { // the agent would take that repository for the project
			dir = filepath.Join(m.Project.Root, dir)
		}
		if dir != "" {
			place = lang.Msg("`%s`", text.VisibleLine(dir))
		}
		m.lack(r.row, Objection{}, lang.Msg("%s must succeed before %s, and %s", commands, m.heldUp(r.Constraint), why),
			lang.Msg("Run %s in %s, with just those words and with no pipe, `;` or `||` after it. If it fails, fix the cause.", commands, place))
	}
}
