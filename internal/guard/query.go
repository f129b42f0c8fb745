package guard

import (
	"slices"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/query"
)

// MatchQuery objects to the statements that a database's tool, or each of its clients in a line, is given.
func (m *matcher) MatchQuery() {
	if call := m.part.call; m.part.on == rule.OnTool {
		if !call.IsOwn() && query.IsDatabaseTool(call.Name) {
			texts, err := call.Texts()
			m.fail(err)
			m.objectToLosses(Objection{Tool: call.Name}, query.InTexts(texts))
		}
		return
	}
	indirect, err := shell.Indirect(m.part.commands, m.Home)
	m.fail(err)
	for _, command := range slices.Concat(m.part.commands, indirect) {
		m.objectToLosses(Objection{Program: command.Program}, query.InCommand(command))
	}
}

func (m *matcher) objectToLosses(o Objection, statements []query.Statement) {
	for n := 0; n < m.table.Len() && len(statements) > 0; n++ {
		c, _ := m.load(n)
		at := slices.IndexFunc(statements, func(s query.Statement) bool { return slices.Contains(c.Query, s.Loss) })
		if at < 0 {
			m.note(n, lang.Msg("no match"))
			continue
		}
		o.Match, o.breach = statements[at].Text, func(o Objection) lang.Message {
			return lang.Msg("%s is told to %s: %s", text.VisibleLine(o.Program+o.Tool), statements[at].Loss.Does(), o.quoted())
		}
		m.object(n, o)
	}
}
