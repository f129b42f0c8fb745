package guard

import (
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/rule"
)

// MatchPath objects to an act on a protected file.
func (m *matcher) MatchPath() {
	ch := m.part.change
	for n := range m.table.Len() {
		switch entry := m.table.Entry(n); {
		case entry.When&ch.act != 0 && m.globs.match(entry.Key, ch.path):
			m.objectToAct(n)
		case m.Trace == nil:
		case entry.When&ch.act == 0:
			m.note(n, lang.Msg("`when` does not list that act"))
		default:
			m.note(n, lang.Msg("the path does not match %s", text.VisibleLine(entry.Key)))
		}
	}
}

func (m *matcher) objectToAct(n int) {
	ch := m.part.change
	if m.isByAllowedWriter(n) {
		m.note(n, lang.Msg("matches, but `unless` names the command that does it"))
		return
	}
	if m.resultIsExcepted(n) {
		m.note(n, lang.Msg("matches, but an exception lets this result through"))
		return
	}
	m.object(n, Objection{
		Path: ch.path, Act: ch.act, breach: pathBreach,
		except: func(Objection) rule.Exception { return rule.Exception{Result: ch.result()} },
	})
}

func pathBreach(o Objection) lang.Message { return describeAct(o.Act, o.Path) }

func describeAct(act rule.When, path string) lang.Message {
	path = text.VisibleLine(path)
	switch act {
	case rule.Create:
		return lang.Msg("creates %s", path)
	case rule.Delete:
		return lang.Msg("deletes %s", path)
	case rule.Read:
		return lang.Msg("reads %s", path)
	default:
		return lang.Msg("changes %s", path)
	}
}
