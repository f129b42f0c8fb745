// Package guard judges tool calls by the constraints that a person approved.
//
// A [Judge] holds one project's rules and has no side effects, so commands can
// try rules with it. A [Guard] is the hook: it finds every project that has a
// say in a call, answers the host, and keeps the log.
package guard

import (
	"cmp"
	"errors"
	"slices"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/guard/snapshot"
	"ringi/internal/host"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
)

// A Judge applies rules in one project. Its methods list objections, the
// strongest first. Beside an error they list those found all the same.
type Judge struct {
	Home    home.Home
	Project project.Project // globs start at its root
	Rules   []*snapshot.Snapshot

	// Trace, if set, is told each step. It makes the judge read every constraint of a subject.
	Trace func(lang.Message)
}

// A Change is what happens to one file of the project.
type Change struct {
	Path string    // from the root, with slashes
	Act  rule.When // exactly one of Create, Change, Delete and Read
	// From is where the file was moved from, if it was. Before is then its text
	// there, and counts for the rules whose scope covered it there.
	From          string
	Before, After string
}

// Call judges one use of a tool.
func (j Judge) Call(call host.Call, cwd string) ([]Objection, error) {
	return j.judge(toolcall.Read(j.Home, call, cwd))
}

// Command judges a command line, as the Bash tool would run it.
func (j Judge) Command(line, cwd string) ([]Objection, error) {
	return j.judge(toolcall.Command(j.Home, line, cwd))
}

func (j Judge) judge(call toolcall.Call, unread error) ([]Objection, error) {
	ev := j.evaluate(&findings{})
	ev.request(call, unread)
	for _, file := range call.Files {
		ev.file(file)
	}
	return ev.result()
}

// Change judges what has happened to a file, or would.
func (j Judge) Change(c Change) ([]Objection, error) {
	ev := j.evaluate(&findings{})
	ch := change{path: composed(c.Path), act: c.Act, before: toolcall.Given(c.Before), after: toolcall.Given(c.After)}
	if c.From != "" {
		ch.from, ch.origin, ch.before = composed(c.From), ch.before, toolcall.Given("")
	}
	ev.change(ch)
	return ev.result()
}

// Watches reports whether a content or path constraint could object to writing or deleting a file.
// It is also true if the rules cannot be read, so that judging the file then reports why.
func (j Judge) Watches(path string) bool {
	ev := j.evaluate(&findings{})
	ev.Trace, path = nil, composed(path)
	return slices.ContainsFunc(j.Rules, func(s *snapshot.Snapshot) bool {
		return len(ev.protecting(ev.table(s, rule.FilePath), path, rule.Write)) > 0 ||
			ev.anyScopeCovers(ev.table(s, rule.FileContent), path) || ev.problem != nil
	})
}

// findings gather what the judges of one call have found.
type findings struct {
	objections []Objection
	problem    error // why some part could not be judged
}

// fail keeps the first problem, unless a later one can be cured by compiling again.
func (f *findings) fail(err error) {
	if f.problem == nil || errors.Is(err, snapshot.ErrCorrupt) {
		f.problem = err
	}
}

func (f *findings) result() ([]Objection, error) {
	slices.SortStableFunc(f.objections, func(a, b Objection) int { return cmp.Compare(b.Constraint.Action, a.Constraint.Action) })
	// One constraint's match may hold what another calls secret.
	if slices.ContainsFunc(f.objections, Objection.secret) {
		for i := range f.objections {
			f.objections[i].hide()
		}
	}
	return f.objections, f.problem
}

// A evaluation is one judge at work on one call.
type evaluation struct {
	Judge
	*findings
	globs globs
}

func (j Judge) evaluate(into *findings) *evaluation {
	return &evaluation{Judge: j, findings: into, globs: globs{project: j.Project}}
}

// constrains reports whether any rule is about one of the subjects.
func (j Judge) constrains(subjects ...rule.Subject) bool {
	return slices.ContainsFunc(j.Rules, func(s *snapshot.Snapshot) bool { return s.Has(subjects...) })
}

func (ev *evaluation) table(s *snapshot.Snapshot, subject rule.Subject) snapshot.Table {
	table, err := s.Table(subject)
	ev.fail(err)
	return table
}

// object adds the objection of a table's nth constraint, unless it has made that one already.
func (ev *evaluation) object(table snapshot.Table, n int, o Objection) {
	var err error
	if o.Rule, o.Constraint, err = table.Load(n); err != nil {
		ev.fail(err)
		return
	}
	if o.secret() {
		o.hide()
	}
	if len(ev.objections) < maxObjections && slices.ContainsFunc(ev.objections, o.repeats) {
		return
	}
	if len(ev.objections) < maxObjections || o.Constraint.Action > Strongest(ev.objections) {
		ev.objections = append(ev.objections, o)
		ev.note(table, n, lang.Msg("objects (%s): %s", o.Constraint.Action, o.Breach()))
	}
}

// step tells the trace of something that is true of the call.
func (ev *evaluation) step(m lang.Message) {
	if ev.Trace != nil {
		ev.Trace(m)
	}
}

// note tells the trace what a table's nth constraint makes of the call.
func (ev *evaluation) note(table snapshot.Table, n int, m lang.Message) {
	if ev.Trace == nil {
		return
	}
	if r, c, err := table.Load(n); err == nil {
		ev.Trace(lang.Msg("  %s, line %d: %s", r.ID, c.Line, m))
	}
}
