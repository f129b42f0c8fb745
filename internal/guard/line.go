package guard

import (
	"slices"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/rule/regex"
)

// MatchCommandLine objects to a line that matches as it was typed, or in one of its commands with the quotes resolved.
func (m *matcher) MatchCommandLine() {
	call := m.part.call
	if !call.Runs() {
		return
	}
	line := text.Normalize(call.Command.Line)
	finder := m.contentFinder(func(int) bool { return true })
	results, err := finder.Find(line)
	m.fail(err)
	for _, command := range call.Script.Commands {
		more, err := finder.Find(text.OneLine(command.String()))
		m.fail(err)
		results = append(results, more...)
	}
	for n := range m.table.Len() {
		at := slices.IndexFunc(results, func(r regex.Result) bool { return r.N == n })
		switch {
		case at < 0:
			m.note(n, lang.Msg("no match"))
		case !m.lineIsExcepted(n, line, results[at].Constraint.Unless):
			m.object(n, Objection{Program: call.Name, Match: results[at].Matches[0].Text, breach: commandBreach})
		}
	}
}

func (m *matcher) lineIsExcepted(n int, line string, unless []string) bool {
	at := slices.IndexFunc(unless, func(expr string) bool {
		re, err := regex.Compile(expr)
		m.fail(err)
		return err == nil && re.MatchString(line)
	})
	if at >= 0 {
		m.note(n, lang.Msg("matches, but so does `unless: %s`", text.VisibleLine(unless[at])))
	}
	return at >= 0
}
