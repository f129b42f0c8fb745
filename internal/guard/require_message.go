package guard

import (
	"ringi/internal/base/lang"
	"ringi/internal/guard/require"
	"ringi/internal/rule"
	"ringi/internal/rule/regex"
)

// MatchRequiredMessage objects to a commit or a pull request whose message does not match.
func (m *matcher) MatchRequiredMessage() {
	requirements := m.gated()
	if len(requirements) == 0 {
		return
	}
	message, known := m.part.gate.Message()
	for _, r := range requirements {
		if known {
			m.requireMessage(r, message)
		} else {
			m.note(r.row, lang.Msg("the message cannot be known, so it passes"))
		}
	}
}

func (m *matcher) requireMessage(r requirement, message string) {
	re, err := regex.Compile(r.Message)
	if m.fail(err); err != nil || re.MatchString(message) {
		m.note(r.row, lang.Msg("the message matches"))
		return
	}
	m.lack(r.row, Objection{}, lang.Msg("the message does not match `%s`", shownPattern(r.Constraint, r.Message)), lang.Msg("Reword the message so that it does."))
}

// CommitMessage judges the message of a commit that has been made.
func (j Judge) CommitMessage(message string) ([]Objection, error) {
	ev := j.evaluate(&outcome{})
	ev.eachRequirement(rule.RequiredMessage, require.TreeOf(j.Home, j.Project).Checking(nil), func(m *matcher, r requirement) {
		if StandsBeforeCommit(r.Constraint) {
			m.requireMessage(r, require.Tidy(message))
		}
	})
	return ev.result()
}
