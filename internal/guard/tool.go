package guard

import (
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/rule"
)

// MatchTool objects to the use of a forbidden tool.
func (m *matcher) MatchTool() {
	call := m.part.call
	own := call.IsOwn()
	m.step(lang.Msg("uses the tool %s", text.VisibleLine(call.Name)))
	var matched []int
	for n := range m.table.Len() {
		switch entry := m.table.Entry(n); {
		case !call.IsNamed(entry.Key, rule.ExactCase.Match):
			m.note(n, lang.Msg("it is about another tool"))
		case own && entry.HasContent && !strings.Contains(entry.Key, "ringi"):
			// ringi's own tools send nothing away, and a proposal must be able to quote what it forbids.
		default:
			matched = append(matched, n)
		}
	}
	m.objectToUse(matched, Objection{Tool: call.Name, Match: call.Name, breach: toolBreach}, call.Texts)
}

func toolBreach(o Objection) lang.Message { return lang.Msg("uses %s", text.VisibleLine(o.Tool)) }
