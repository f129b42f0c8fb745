package guard

import (
	"errors"
	"slices"
	"strings"

	"ringi/internal/base/gitrepo"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/guard/require"
	"ringi/internal/guard/snapshot"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
	"ringi/internal/rule/regex"
	"ringi/internal/rule/shell"
)

// MatchRequiredContent objects to a new file that lacks a required text, and to a change that removes it.
func (m *matcher) MatchRequiredContent() {
	ch := m.part.change
	if ch.act != rule.Create && ch.act != rule.Change || ch.interim {
		return
	}
	var previous snapshot.Entry
	inScope, present := false, map[string]bool{}
	for row := range m.table.Len() {
		entry := m.table.Entry(row)
		if row == 0 || entry != previous { // the table is sorted, and many constraints share a scope
			previous, inScope = entry, m.globs.covers(entry, ch.path)
		}
		if !inScope {
			m.note(row, lang.Msg("the file is out of scope"))
			continue
		}
		isNew, old := ch.act == rule.Create, ch.before
		if ch.from != "" && m.globs.covers(entry, ch.from) { // an old file that is only moved stays old
			isNew, old = false, ch.origin
		}
		if c, ok := m.load(row); ok && (!present[c.Content] || m.Trace != nil) {
			m.fail(m.requireContent(row, c, isNew, old, present))
		}
	}
}

// requireContent applies one constraint. It adds to present a pattern that needs no second search.
func (m *matcher) requireContent(row int, c rule.Constraint, isNew bool, old toolcall.Text, present map[string]bool) error {
	ch := m.part.change
	after, err := toolcall.Source(ch.path, ch.after)()
	if errors.Is(err, toolcall.ErrUnknown) || strings.Contains(after, shell.Unknown) {
		m.note(row, lang.Msg("what is written cannot be foreseen, so it is audited afterwards"))
		return nil
	}
	required, compileErr := regex.Compile(c.Content)
	if err = errors.Join(err, compileErr); err != nil || gitrepo.IsBinary(after) || required.MatchString(after) {
		present[c.Content] = true
		m.note(row, lang.Msg("it is met, or no change calls for it"))
		return err
	}
	before, err := toolcall.Source(ch.path, old)()
	if err != nil {
		return err
	}
	lacks, loses := isNew, !isNew && required.MatchString(before)
	if c.If != "" {
		condition, err := regex.Compile(c.If)
		if err != nil {
			return err
		}
		lacks, loses = require.GainsLine(condition, before, after), loses && condition.MatchString(after)
	}
	o, path, pattern := Objection{Path: ch.path, Act: ch.act}, text.VisibleLine(ch.path), shownPattern(c, c.Content)
	o.except = func(Objection) rule.Exception { return rule.Exception{MayLack: true} }
	switch {
	case (loses || lacks) && slices.ContainsFunc(m.exceptionsTo(row), func(e rule.Exception) bool { return e.MayLack }):
		m.note(row, lang.Msg("an exception lets the file lack it"))
	case loses:
		m.lack(row, o, lang.Msg("%s loses its text that matches `%s`", path, pattern), lang.Msg("Keep that text."))
	case lacks:
		m.lack(row, o, lang.Msg("%s has no text that matches `%s`", path, pattern), lang.Msg("Add such text to the file."))
	default:
		m.note(row, lang.Msg("it is met, or no change calls for it"))
	}
	return nil
}
