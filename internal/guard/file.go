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
func (h *evaluation) file(f toolcall.File) {
	if h.Trace == nil && !h.constrains(rule.FileContent, rule.FilePath) {
		return
	}
	path, within := h.globs.rel(f.Path)
	switch {
	case f.Folder:
		h.folder(f)
	case within:
		ch := change{path: path, act: f.Act, before: f.Before, after: f.After}
		if from, ok := h.globs.rel(f.From); ok && f.Moved && f.Writes() {
			ch.from, ch.origin = from, toolcall.OnDisk(f.From)
		}
		h.change(ch)
	default:
		h.step(lang.Msg("%s is outside the project, where its rules do not reach", text.VisibleLine(f.Path)))
	}
}

func (h *evaluation) change(ch change) {
	h.step(Objection{Path: ch.path, Act: ch.act}.act())
	for _, s := range h.Rules {
		table := h.table(s, rule.FilePath)
		for _, n := range h.protecting(table, ch.path, ch.act) {
			h.object(table, n, Objection{Path: ch.path, Act: ch.act})
		}
		if ch.act == rule.Create || ch.act == rule.Change {
			h.content(s, ch)
		}
	}
}

// protecting lists the path constraints that forbid one of the acts on a file.
func (h *evaluation) protecting(table snapshot.Table, path string, acts rule.When) []int {
	var found []int
	for n := range table.Len() {
		switch entry := table.Entry(n); {
		case entry.When&acts != 0 && h.globs.match(entry.Key, path):
			found = append(found, n)
		case h.Trace == nil:
		case entry.When&acts == 0:
			h.note(table, n, lang.Msg("`when` does not list that act"))
		default:
			h.note(table, n, lang.Msg("the path does not match %s", text.VisibleLine(entry.Key)))
		}
	}
	return found
}

func (h *evaluation) anyScopeCovers(table snapshot.Table, path string) bool {
	previous := ""
	for n := range table.Len() {
		entry := table.Entry(n)
		if (n == 0 || entry.Key != previous) && h.globs.covers(entry, path) {
			return true
		}
		previous = entry.Key
	}
	return false
}

// content objects to the matches that a change adds.
func (h *evaluation) content(s *snapshot.Snapshot, ch change) {
	table, before := h.table(s, rule.FileContent), len(h.objections)
	if h.anyScopeCovers(table, ch.path) {
		// What a move brings along is old to a rule that covered the file before, and new to any other.
		carried := func(e snapshot.Entry) bool { return ch.from != "" && h.globs.covers(e, ch.from) }
		h.added(s, ch, ch.before, func(e snapshot.Entry) bool { return !carried(e) })
		if ch.from != "" {
			h.added(s, ch, ch.origin, carried)
		}
	}
	if h.Trace != nil {
		h.explainContent(table, ch, h.objections[before:])
	}
}

func (h *evaluation) added(s *snapshot.Snapshot, ch change, old toolcall.Text, among func(snapshot.Entry) bool) {
	table := h.table(s, rule.FileContent)
	after, err := toolcall.Source(ch.path, ch.after)()
	if len(after) > toolcall.MaxFileSize {
		err = toolcall.TooLarge(ch.path)
	}
	if err != nil {
		if !errors.Is(err, toolcall.ErrUnknown) {
			h.fail(err)
		}
		return
	}
	before, err := toolcall.Source(ch.path, old)()
	if err == nil && before == after {
		return
	}
	results, searchErr := h.finder(s, rule.FileContent, func(n int) bool {
		return h.globs.covers(table.Entry(n), ch.path) && among(table.Entry(n))
	}).Added(before, after)
	h.fail(searchErr)
	if err != nil && len(results) > 0 {
		h.fail(err) // without the old text, a kept match would look new
		return
	}
	for _, r := range results {
		h.object(table, r.N, matching(Objection{Path: ch.path, Act: ch.act}, r))
	}
}

// finder searches for the `content` of those constraints of a subject that are wanted.
func (h *evaluation) finder(s *snapshot.Snapshot, subject rule.Subject, wanted func(n int) bool) *regex.Finder {
	table := h.table(s, subject)
	index, err := s.Contents(subject)
	h.fail(err)
	return &regex.Finder{Index: index, Wanted: func(n int) (rule.Constraint, bool) {
		if n >= table.Len() || !wanted(n) {
			return rule.Constraint{}, false
		}
		_, c, err := table.Load(n)
		h.fail(err)
		return c, err == nil
	}}
}

// explainContent tells the trace why each of the other constraints has nothing to say.
func (h *evaluation) explainContent(table snapshot.Table, ch change, objections []Objection) {
	for n := range table.Len() {
		r, c, _ := table.Load(n) // a problem was kept when it mattered
		switch {
		case slices.ContainsFunc(objections, Objection{Rule: r, Constraint: c, Path: ch.path}.repeats):
		case !h.globs.covers(table.Entry(n), ch.path):
			h.note(table, n, lang.Msg("the file is out of scope"))
		case unknown(ch.after):
			h.note(table, n, lang.Msg("what is written cannot be foreseen, so it is audited afterwards"))
		default:
			h.note(table, n, lang.Msg("in scope, but no match is added"))
		}
	}
}

func unknown(t toolcall.Text) bool {
	_, err := t()
	return errors.Is(err, toolcall.ErrUnknown)
}
