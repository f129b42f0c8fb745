package guard

import (
	"path"
	"slices"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/guard/objection"
	"ringi/internal/guard/snapshot"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
	"ringi/internal/rule/regex"
	"ringi/internal/rule/shell/scan"
)

// exceptionsFolder holds the files of a project's exceptions.
const exceptionsFolder = project.MarkerDir + "/exceptions"

// allExceptions lists the exceptions in force. Only a match makes the guard read them.
func (ev *evaluation) allExceptions() []snapshot.Rule {
	var all []snapshot.Rule
	for _, s := range ev.Rules {
		exceptions, err := s.Exceptions()
		ev.fail(err)
		all = append(all, exceptions...)
	}
	return all
}

// exceptionsTo lists the exceptions to the nth constraint's rule, for the file that is being changed.
// Each must be in the rule's own ledger, so that a project or its team cannot lift a person's own rule.
func (m *matcher) exceptionsTo(n int) []rule.Exception {
	r, _, err := m.table.Load(n)
	m.fail(err)
	var found []rule.Exception
	for _, item := range m.allExceptions() {
		e := item.Exception
		if e.Rule == r.ID && m.globs.fold(e.File) == m.globs.fold(m.part.change.path) &&
			(item.Ledger == project.Personal) == (r.Ledger == project.Personal) && (e.Project == "" || e.Project == m.Project.Key) {
			found = append(found, e)
		}
	}
	return found
}

// dropExcepted drops the matches in a file's text that an exception lets through.
func (m *matcher) dropExcepted(s string, r regex.Result) []regex.Match {
	allowed := rule.Allowance(m.exceptionsTo(r.N)...)
	if len(allowed) == 0 {
		return r.Matches
	}
	digestOf := lineDigests(s)
	return slices.DeleteFunc(slices.Clone(r.Matches), func(match regex.Match) bool {
		line := digestOf(match)
		if allowed[line]--; allowed[line] < 0 {
			return false
		}
		m.note(r.N, lang.Msg("an exception lets the match on line %d through", match.Line))
		return true
	})
}

func lineDigests(s string) func(regex.Match) rule.Excepted {
	return perLine(s, func(from, to int) rule.Excepted {
		if !scan.IsKnown(s[from:to]) {
			return ""
		}
		return rule.ExceptedLines(s[from:to])
	})
}

// linesToExcept is the exception that would let an objection's matches through. It also counts the old
// matches on equal lines, since nothing tells them apart. It is zero if a line cannot be foreseen.
func linesToExcept(s string, r regex.Result, o Objection) rule.Exception {
	objected := map[int]bool{} // the audit keeps only the matches that are new to it
	for _, match := range matchesOf(o) {
		objected[match.Line] = true
	}
	added, digestOf := map[rule.Excepted]bool{}, lineDigests(s)
	for _, match := range r.Matches {
		if objected[match.Line] {
			added[digestOf(match)] = true
		}
	}
	var e rule.Exception
	if added[""] {
		return e
	}
	for _, match := range r.All {
		if line := digestOf(match); added[line] {
			e.Lines = append(e.Lines, line)
		}
	}
	return e
}

// result is the digest of what a change leaves. It is "" for a read, and if that cannot be foreseen.
func (ch change) result() rule.Excepted {
	switch {
	case ch.act == rule.Delete:
		return rule.Deleted
	case ch.act == rule.Read || ch.after == nil:
		return ""
	case ch.whole != nil:
		ch.after = ch.whole
	}
	after, err := toolcall.Source(ch.path, ch.after)()
	if err != nil || ch.whole == nil && !scan.IsKnown(after) || len(after) > toolcall.MaxFileSize {
		return ""
	}
	return rule.ExceptedResult(after)
}

// resultIsExcepted reports whether an exception lets the change through in spite of the nth constraint, a `path`.
func (m *matcher) resultIsExcepted(n int) bool {
	ch := m.part.change
	if ch.act == rule.Create && path.Dir(ch.path) == exceptionsFolder {
		// ringi wrote this file when a person granted it, so a rule against new files must not refuse its commit.
		if slices.ContainsFunc(m.allExceptions(), func(e snapshot.Rule) bool { return e.ID+".md" == path.Base(ch.path) }) {
			return true
		}
	}
	return slices.ContainsFunc(m.exceptionsTo(n), func(e rule.Exception) bool { return e.Result != "" && e.Result == ch.result() })
}

// Exception is what a person would grant to let the change through for good. It reports false if the objection
// is not to a change of a file, or if the file's new text cannot be foreseen.
func (o Objection) Exception() (objection.Grantable, bool) {
	if o.except == nil {
		return objection.Grantable{}, false
	}
	e := o.except(o)
	e.Rule, e.File = o.Rule.ID, o.Path
	return objection.Grantable{Exception: e, Root: o.root, Personal: o.Rule.Ledger == project.Personal}, !e.IsZero()
}

// grantables lists the exceptions that would answer the objections which stop a call, and reports whether they answer all.
func grantables(objections []Objection) (found []objection.Grantable, all bool) {
	all = len(objections) < maxObjections
	for _, o := range objections {
		if o.Constraint.Action == rule.Warn {
			continue
		}
		g, ok := o.Exception()
		if all = all && ok && !o.repeated; ok {
			found = append(found, g)
		}
	}
	found, fit := objection.Merge(found)
	return found, all && fit
}

// absorb takes in the same constraint's objection to a later write of the same file in one command line.
func (o *Objection) absorb(later Objection) {
	first := o.except
	switch {
	case first == nil || later.except == nil:
	case o.Constraint.Kind == rule.FilePath:
		// An exception is for one result, the last. The writes before it are still refused.
		o.except, o.repeated = later.except, true
	default:
		o.except = func(o Objection) rule.Exception { return first(o).With(later.except(later)) }
	}
}
