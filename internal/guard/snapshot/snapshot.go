// Package snapshot holds what one ledger has approved, compiled for the guard.
//
// Every tool call starts a new process, so the file is laid out to be read in
// part: a header, a table and an index of patterns for each subject, and a record for
// each constraint. A call reads those of its subject, and a record only on a likely hit.
// Each part has its own checksum.
package snapshot

import (
	"errors"
	"slices"

	"ringi/internal/base/project"
	"ringi/internal/rule"
	"ringi/internal/rule/regex"
)

// ErrCorrupt says that a part of a snapshot is not what was written.
var ErrCorrupt = errors.New("the compiled rules are damaged")

// A Rule is the enforceable part of a rule, and what an objection says of its origin.
type Rule struct {
	Ledger     project.Key // "" for a rule that is only being tried
	ID, Title  string
	File       string // where people read it
	ApprovedBy string
	Scope      rule.Scope
	Forbid     []rule.Constraint
}

// Kind tells the two sorts of generated file apart.
type Kind uint8

// What ringi generates.
const (
	Agent Kind = iota + 1
	Skill
)

// Generated is an agent or a skill that a ledger knows.
type Generated struct {
	Kind    Kind
	ID      string
	Digests []string // of every version that a person ever approved
	Tools   []string // of an agent, as last approved

	// Dormant says that no version is in force. A file of that name is then
	// somebody's own, unless it is one of the versions, approved or not.
	Dormant    bool
	Unapproved []string
}

// Contents is all that a snapshot holds.
type Contents struct {
	Rules     []Rule
	Generated []Generated
}

// A Snapshot is an open snapshot. The zero value holds nothing.
type Snapshot struct {
	data   string
	header header
	read   [sectionCount]string
	loaded map[span]*record
}

// Of compiles rules in memory, whether or not they are approved, so that they can be tried.
func Of(rules ...Rule) (*Snapshot, error) {
	data, err := Encode(Contents{Rules: rules}, Stamp{})
	if err != nil {
		return nil, err
	}
	return Decode(data)
}

// Has reports whether any constraint is about one of the subjects. It reads nothing.
func (s *Snapshot) Has(subjects ...rule.Subject) bool {
	return slices.ContainsFunc(subjects, func(subject rule.Subject) bool {
		return s.header.sections[tableSections+int(subject)].length > 0
	})
}

// IsEmpty reports whether there is nothing to enforce.
func (s *Snapshot) IsEmpty() bool {
	return !slices.ContainsFunc(s.header.sections[:], func(section span) bool { return section.length > 0 })
}

// Table lists the constraints that are about a subject.
func (s *Snapshot) Table(subject rule.Subject) (Table, error) {
	data, err := s.section(tableSections + int(subject))
	r := reader{data}
	return Table{rows: r.text(), words: r.rest, snapshot: s}, err
}

// Contents indexes the `content` of a subject's constraints, by their place in its table.
func (s *Snapshot) Contents(subject rule.Subject) (regex.Index, error) {
	data, err := s.section(contentSections + int(subject))
	return regex.Index(data), err
}

// CommandRegexes indexes each `command_regex`, by its place in the table of commands.
func (s *Snapshot) CommandRegexes() (regex.Index, error) {
	data, err := s.section(regexSection)
	return regex.Index(data), err
}

// Generated finds the agent or skill of that name.
func (s *Snapshot) Generated(kind Kind, id string) (Generated, bool, error) {
	index, err := s.section(generatedSection)
	for r := (reader{index}); r.more(); {
		if g := r.generated(); g.Kind == kind && g.ID == id {
			return g, true, nil
		}
	}
	return Generated{}, false, err
}

func (s *Snapshot) section(n int) (string, error) {
	var err error
	if s.read[n] == "" && s.header.sections[n].length > 0 {
		s.read[n], err = s.header.sections[n].read(s.data)
	}
	return s.read[n], err
}
