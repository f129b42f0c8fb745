// Package guard judges tool calls by the constraints that a person approved.
//
// A [Judge] holds one project's rules and has no side effects, so commands can try rules with it.
// A [Guard] is the hook: it finds the projects whose rules apply to a call, answers the host, and keeps the log.
//
// A judge splits a call into parts: the tool, its commands, and each act on a file. For each part it runs
// the matcher of every kind of constraint that applies, in path.go, content.go, tool.go and command.go.
// The files named require_*.go match the requirements, and record what meets them.
package guard

import (
	"slices"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/guard/require"
	"ringi/internal/guard/snapshot"
	"ringi/internal/host"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
)

// A Judge applies rules in one project. Its methods list objections, the
// strongest first. With an error they still list those that they found.
type Judge struct {
	Home    home.Home
	Project project.Project // globs start at its root
	Rules   []*snapshot.Snapshot

	// Under is set if the rules are those of a project around Project, and is the path from that one's root to Project's.
	// [Judge.Change], [Judge.Watches] and [Judge.Together] then put it before each path.
	Under string

	// roots has the root of each ledger's project, where its places start. Any other ledger's start at Project.
	roots map[project.Key]string

	// Context is what the agent has read and used. If it is nil, that is nothing.
	Context *require.Context

	// Estimate lets a file pass without a lexer if no line with a match has changed. It is for a count that must be quick.
	Estimate bool

	// Trace, if set, receives each step. The judge then also reads the constraints that it could skip.
	Trace func(lang.Message)
}

// A Change is what happens to one file of the project.
type Change struct {
	Path string    // from the root, with slashes
	Act  rule.When // exactly one of Create, Change, Delete and Read
	// From is the old path of a moved file. Before is then its text at that path,
	// and counts as old text only for the rules whose scope covered that path.
	From          string
	Before, After string
	// Whole, if set, reads all that the file holds afterwards, even if that is binary. An exception to a `path` names it.
	Whole toolcall.Text
}

// Call judges one use of a tool.
func (j Judge) Call(call host.Call, cwd string) ([]Objection, error) {
	return j.judge(toolcall.Read(j.Home, call, cwd))
}

// Command judges a command line, as the Bash tool would run it.
func (j Judge) Command(line, cwd string) ([]Objection, error) {
	return j.judge(toolcall.Command(j.Home, line, cwd))
}

func (j Judge) judge(call toolcall.Analysis, unread error) ([]Objection, error) {
	ev := j.evaluate(&outcome{})
	ev.toolAndCommands(call, unread)
	for _, file := range call.Files {
		ev.file(file)
		ev.edit(file)
	}
	ev.gates(call, require.Place{Project: j.Project})
	return ev.result()
}

// Change judges what has happened to a file, or would.
func (j Judge) Change(c Change) ([]Objection, error) {
	ev := j.evaluate(&outcome{})
	ch := change{path: j.fromRoot(c.Path), act: c.Act, before: toolcall.Given(c.Before), after: toolcall.Given(c.After), whole: c.Whole}
	if c.From != "" {
		ch.from, ch.origin, ch.before = j.fromRoot(c.From), ch.before, toolcall.Given("")
	}
	ev.change(ch)
	return ev.result()
}

// Watches reports whether a constraint could object to writing or deleting a file.
// It is also true if the rules cannot be read, so that judging the file then reports why.
func (j Judge) Watches(path string) bool {
	ev := j.evaluate(&outcome{})
	tables, path := ev.fileTables(), j.fromRoot(path)
	return ev.problem != nil || slices.ContainsFunc(tables, func(t snapshot.Table) bool { return ev.globs.watches(t, path) })
}

func (j Judge) fromRoot(path string) string {
	if j.Under != "" {
		path = j.Under + "/" + path
	}
	return toNFC(path)
}

// constrains reports whether any constraint applies to one of these parts of a call.
func (j Judge) constrains(parts rule.Trigger) bool {
	return slices.ContainsFunc(j.Rules, func(s *snapshot.Snapshot) bool { return s.Constrains(parts) })
}
