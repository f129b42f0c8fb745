package guard

import (
	"errors"
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/guard/snapshot"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
	"ringi/internal/rule/regex"
)

// MatchContent objects to the matches that a change adds to a file.
func (m *matcher) MatchContent() {
	ch, earlier := m.part.change, len(m.objections)
	if ch.act != rule.Create && ch.act != rule.Change {
		return
	}
	if m.globs.watches(m.table, ch.path) {
		// A moved file's matches are new only if its old path was out of scope.
		wasInScope := func(e snapshot.Entry) bool { return ch.from != "" && m.globs.covers(e, ch.from) }
		m.objectToAdded(ch.before, func(e snapshot.Entry) bool { return !wasInScope(e) })
		if ch.from != "" {
			m.objectToAdded(ch.origin, wasInScope)
		}
	}
	if m.Trace != nil {
		m.explainContent(m.objections[earlier:])
	}
}

func contentBreach(o Objection) lang.Message {
	return lang.Msg("%s:%d gains %s", text.VisibleLine(o.Path), o.Line, o.quoted())
}

// objectToAdded objects to the matches that the old text did not have, for the selected constraints.
func (m *matcher) objectToAdded(old toolcall.Text, selected func(snapshot.Entry) bool) {
	ch := m.part.change
	after, err := toolcall.Source(ch.path, ch.after)()
	if len(after) > toolcall.MaxFileSize {
		err = toolcall.TooLarge(ch.path)
	}
	if err != nil {
		if !errors.Is(err, toolcall.ErrUnknown) {
			m.fail(err)
		}
		return
	}
	before, err := toolcall.Source(ch.path, old)()
	if err == nil && before == after {
		return
	}
	finder := m.contentFinder(func(n int) bool { return m.globs.covers(m.table.Entry(n), ch.path) && selected(m.table.Entry(n)) })
	if m.Estimate && err == nil && !finder.TouchesAMatch(before, after) {
		return
	}
	finder.Narrow = func(s string, results []regex.Result) ([]regex.Result, error) { return m.narrow(ch.path, s, results) }
	finder.Unexcepted = m.dropExcepted
	results, searchErr := finder.Added(before, after)
	m.fail(searchErr)
	if err != nil && len(results) > 0 {
		m.fail(err) // without the old text, a match that was already there would look new
		return
	}
	for _, r := range results {
		first := r.Matches[0]
		m.object(r.N, Objection{
			Path: ch.path, Act: ch.act, Match: first.Text, Line: first.Line, Others: slices.Clone(r.Matches[1:]), breach: contentBreach, source: after,
			except: func(o Objection) rule.Exception { return linesToExcept(text.Normalize(after), r, o) },
		})
	}
}

// explainContent adds to the trace why each of the other constraints does not object.
func (m *matcher) explainContent(objections []Objection) {
	ch := m.part.change
	for n := range m.table.Len() {
		r, c, _ := m.table.Load(n) // if the verdict needed this record, its problem is already recorded
		switch {
		case slices.ContainsFunc(objections, Objection{Rule: r, Constraint: c, Path: ch.path}.sameAs):
		case !m.globs.covers(m.table.Entry(n), ch.path):
			m.note(n, lang.Msg("the file is out of scope"))
		case isUnknown(ch.after):
			m.note(n, lang.Msg("what is written cannot be foreseen, so it is audited afterwards"))
		default:
			m.note(n, lang.Msg("in scope, but no match is added"))
		}
	}
}

func isUnknown(t toolcall.Text) bool {
	_, err := t()
	return errors.Is(err, toolcall.ErrUnknown)
}

// contentFinder searches for the `content` of the wanted constraints.
func (m *matcher) contentFinder(wanted func(n int) bool) *regex.Finder {
	index, err := m.table.Contents()
	m.fail(err)
	return &regex.Finder{Index: index, Wanted: func(n int) (rule.Constraint, bool) {
		if n >= m.table.Len() || !wanted(n) {
			return rule.Constraint{}, false
		}
		return m.load(n)
	}}
}

// argumentSeparator stands between two arguments, so that a match is very unlikely to span both.
const argumentSeparator = "\n\x1e\n"

// objectToUse makes the objection for each of the matched tool or command
// constraints, except those that have a `content` which is not in the arguments.
func (m *matcher) objectToUse(matched []int, o Objection, arguments func() ([]string, error)) {
	var withContent []int
	for _, n := range matched {
		if m.table.Entry(n).HasContent {
			withContent = append(withContent, n)
		} else {
			m.object(n, o)
		}
	}
	if len(withContent) == 0 {
		return
	}
	texts, err := arguments()
	m.fail(err)
	results, err := m.contentFinder(func(n int) bool { return slices.Contains(withContent, n) }).Find(strings.Join(texts, argumentSeparator))
	m.fail(err)
	for _, n := range withContent {
		if at := slices.IndexFunc(results, func(r regex.Result) bool { return r.N == n }); at >= 0 {
			o.Match, o.Others, o.breach = results[at].Matches[0].Text, results[at].Matches[1:], argumentBreach
			m.object(n, o)
		} else {
			m.note(n, lang.Msg("matches, but its `content` is not in the arguments"))
		}
	}
}

func argumentBreach(o Objection) lang.Message {
	return lang.Msg("%s is given %s", text.VisibleLine(o.Program+o.Tool), o.quoted())
}
