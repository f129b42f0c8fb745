package guard

import (
	"errors"
	"slices"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/guard/snapshot"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
	"ringi/internal/rule/regex"
)

// A change is a [Change] whose texts are read only if a rule needs them.
type change struct {
	path, from            string
	act                   rule.When
	before, after, origin toolcall.Text // origin is the text at from
}

// file judges one act of a call, if it reaches into the project.
func (ev *evaluation) file(f toolcall.File) {
	if ev.Trace == nil && !ev.constrains(rule.FileContent, rule.FilePath) {
		return
	}
	path, within := ev.globs.rel(f.Path)
	switch {
	case f.Folder:
		ev.folder(f)
	case within:
		ch := change{path: path, act: f.Act, before: f.Before, after: f.After}
		if from, ok := ev.globs.rel(f.From); ok && f.Moved && f.Writes() {
			ch.from, ch.origin = from, toolcall.OnDisk(f.From)
		}
		ev.change(ch)
	default:
		ev.step(lang.Msg("%s is outside the project, where its rules do not reach", text.VisibleLine(f.Path)))
	}
}

func (ev *evaluation) change(ch change) {
	ev.step(Objection{Path: ch.path, Act: ch.act}.act())
	for _, s := range ev.Rules {
		table := ev.table(s, rule.FilePath)
		for _, n := range ev.protecting(table, ch.path, ch.act) {
			ev.object(table, n, Objection{Path: ch.path, Act: ch.act})
		}
		if ch.act == rule.Create || ch.act == rule.Change {
			ev.content(s, ch)
		}
	}
}

// protecting lists the path constraints that forbid one of the acts on a file.
func (ev *evaluation) protecting(table snapshot.Table, path string, acts rule.When) []int {
	var found []int
	for n := range table.Len() {
		switch entry := table.Entry(n); {
		case entry.When&acts != 0 && ev.globs.match(entry.Key, path):
			found = append(found, n)
		case ev.Trace == nil:
		case entry.When&acts == 0:
			ev.note(table, n, lang.Msg("`when` does not list that act"))
		default:
			ev.note(table, n, lang.Msg("the path does not match %s", text.VisibleLine(entry.Key)))
		}
	}
	return found
}

func (ev *evaluation) anyScopeCovers(table snapshot.Table, path string) bool {
	previous := ""
	for n := range table.Len() {
		entry := table.Entry(n)
		if (n == 0 || entry.Key != previous) && ev.globs.covers(entry, path) {
			return true
		}
		previous = entry.Key
	}
	return false
}

// content objects to the matches that a change adds.
func (ev *evaluation) content(s *snapshot.Snapshot, ch change) {
	table, before := ev.table(s, rule.FileContent), len(ev.objections)
	if ev.anyScopeCovers(table, ch.path) {
		// What a move brings along is old to a rule that covered the file before, and new to any other.
		carried := func(e snapshot.Entry) bool { return ch.from != "" && ev.globs.covers(e, ch.from) }
		ev.added(s, ch, ch.before, func(e snapshot.Entry) bool { return !carried(e) })
		if ch.from != "" {
			ev.added(s, ch, ch.origin, carried)
		}
	}
	if ev.Trace != nil {
		ev.explainContent(table, ch, ev.objections[before:])
	}
}

func (ev *evaluation) added(s *snapshot.Snapshot, ch change, old toolcall.Text, among func(snapshot.Entry) bool) {
	table := ev.table(s, rule.FileContent)
	after, err := toolcall.Source(ch.path, ch.after)()
	if len(after) > toolcall.MaxFileSize {
		err = toolcall.TooLarge(ch.path)
	}
	if err != nil {
		if !errors.Is(err, toolcall.ErrUnknown) {
			ev.fail(err)
		}
		return
	}
	before, err := toolcall.Source(ch.path, old)()
	if err == nil && before == after {
		return
	}
	results, searchErr := ev.finder(s, rule.FileContent, func(n int) bool {
		return ev.globs.covers(table.Entry(n), ch.path) && among(table.Entry(n))
	}).Added(before, after)
	ev.fail(searchErr)
	if err != nil && len(results) > 0 {
		ev.fail(err) // without the old text, a kept match would look new
		return
	}
	for _, r := range results {
		ev.object(table, r.N, matching(Objection{Path: ch.path, Act: ch.act}, r))
	}
}

// finder searches for the `content` of those constraints of a subject that are wanted.
func (ev *evaluation) finder(s *snapshot.Snapshot, subject rule.Subject, wanted func(n int) bool) *regex.Finder {
	table := ev.table(s, subject)
	index, err := s.Contents(subject)
	ev.fail(err)
	return &regex.Finder{Index: index, Wanted: func(n int) (rule.Constraint, bool) {
		if n >= table.Len() || !wanted(n) {
			return rule.Constraint{}, false
		}
		_, c, err := table.Load(n)
		ev.fail(err)
		return c, err == nil
	}}
}

// explainContent tells the trace why each of the other constraints has nothing to say.
func (ev *evaluation) explainContent(table snapshot.Table, ch change, objections []Objection) {
	for n := range table.Len() {
		r, c, _ := table.Load(n) // a problem was kept when it mattered
		switch {
		case slices.ContainsFunc(objections, Objection{Rule: r, Constraint: c, Path: ch.path}.repeats):
		case !ev.globs.covers(table.Entry(n), ch.path):
			ev.note(table, n, lang.Msg("the file is out of scope"))
		case unknown(ch.after):
			ev.note(table, n, lang.Msg("what is written cannot be foreseen, so it is audited afterwards"))
		default:
			ev.note(table, n, lang.Msg("in scope, but no match is added"))
		}
	}
}

func unknown(t toolcall.Text) bool {
	_, err := t()
	return errors.Is(err, toolcall.ErrUnknown)
}
