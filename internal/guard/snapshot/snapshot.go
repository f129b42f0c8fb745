// Package snapshot holds what one ledger has approved, compiled for the guard.
//
// Every tool call starts a new process, so the file is laid out to be read in part. It has a header,
// a table and indexes of patterns for each kind of constraint, and a record for each constraint.
// A call reads the tables that concern it, and a record only if that constraint is likely to match.
// Each part has its own checksum.
package snapshot

import (
	"errors"
	"slices"

	"ringi/internal/base/codec"
	"ringi/internal/base/project"
	"ringi/internal/rule"
)

// ErrCorrupt says that a snapshot must be compiled again: a part is damaged, or another version of ringi wrote it.
var ErrCorrupt = errors.New("the compiled rules are damaged")

// Contents is all that a snapshot holds. Every field, at any depth, is stored.
type Contents struct {
	Rules     []Rule
	Generated []Generated
}

// A Rule is the enforceable part of a rule, and what an objection says about where it comes from.
type Rule struct {
	Ledger      project.Key // "" for a rule that is only being tried
	ID, Title   string
	File        string // where people read it
	ApprovedBy  string
	Scope       rule.Scope
	Constraints []rule.Constraint

	// Exception is set, in place of the constraints, if the item is an exception to another rule.
	Exception rule.Exception
}

// GeneratedKind says whether a generated file is an agent or a skill.
type GeneratedKind uint8

// What ringi generates.
const (
	Agent GeneratedKind = iota + 1
	Skill
)

// Generated is an agent or a skill that a ledger knows.
type Generated struct {
	Kind    GeneratedKind
	ID      string
	Digests []string // of every version that a person ever approved
	Tools   []string // of an agent, as last approved

	// Dormant says that no version is in force. A file of that name is then
	// the user's own, unless its text is one of the versions, approved or not.
	Dormant    bool
	Unapproved []string // the digests of the versions that nobody approved
}

// A Snapshot is an open snapshot. The zero value holds nothing.
type Snapshot struct {
	data       string
	header     header
	verified   [sectionCount]string // the sections whose checksum has been checked
	records    map[span]*Rule       // those decoded so far
	exceptions []Rule               // nil until they are decoded
}

// Of compiles rules in memory, whether or not they are approved, so that they can be tried.
func Of(rules ...Rule) (*Snapshot, error) {
	data, err := Encode(Contents{Rules: rules}, Stamp{})
	if err != nil {
		return nil, err
	}
	return Decode(data)
}

// Decode opens a snapshot that is in memory.
func Decode(data []byte) (*Snapshot, error) { return decode(string(data)) }

func decode(data string) (*Snapshot, error) {
	h, err := decodeHeader(data)
	if err != nil {
		return nil, err
	}
	return &Snapshot{data: data, header: h, records: map[span]*Rule{}}, nil
}

// Has reports whether there is a constraint of a valid kind. It reads only the header.
func (s *Snapshot) Has(kind rule.Kind) bool {
	return s.header.sections[tableSection.of(kind)].length > 0
}

// Constrains reports whether any constraint applies to one of these parts of a call. It reads only the header.
func (s *Snapshot) Constrains(parts rule.Trigger) bool {
	for kind := range rule.Kinds() {
		if kind.AppliesOn(parts) && s.Has(kind) {
			return true
		}
	}
	return false
}

// IsEmpty reports whether there is nothing to enforce.
func (s *Snapshot) IsEmpty() bool {
	return !slices.ContainsFunc(s.header.sections[:], func(at span) bool { return at.length > 0 })
}

// Table lists the constraints of a kind. With an error it is empty.
func (s *Snapshot) Table(kind rule.Kind) (Table, error) {
	if err := kind.Validate(); err != nil {
		return Table{}, err
	}
	data, err := s.section(tableSection.of(kind))
	r := codec.Reader(data)
	rows := r.Text()
	return Table{kind: kind, rows: rows, words: string(r), snapshot: s}, err
}

// Generated finds the agent or skill of that name.
func (s *Snapshot) Generated(kind GeneratedKind, id string) (Generated, bool, error) {
	data, err := s.section(generatedSection)
	for r := codec.Reader(data); r.More(); {
		if name, record := r.Text(), codec.Reader(r.Text()); name == id {
			if g := codec.Decode[Generated](&record); g.Kind == kind {
				return g, true, nil
			}
		}
	}
	return Generated{}, false, err
}

// Exceptions lists the items that are exceptions.
func (s *Snapshot) Exceptions() ([]Rule, error) {
	data, err := s.section(exceptionsSection)
	if s.exceptions == nil && data != "" {
		s.exceptions = codec.Decode[[]Rule](new(codec.Reader(data)))
	}
	return s.exceptions, err
}

// GeneratedIDs lists the ids of the agents and the skills.
func (s *Snapshot) GeneratedIDs() (ids []string, err error) {
	data, err := s.section(generatedSection)
	for r := codec.Reader(data); r.More(); r.Text() {
		ids = append(ids, r.Text())
	}
	return ids, err
}

func (s *Snapshot) section(n section) (string, error) {
	var err error
	if s.verified[n] == "" && s.header.sections[n].length > 0 {
		s.verified[n], err = s.header.sections[n].in(s.data)
	}
	return s.verified[n], err
}

func (s *Snapshot) record(at span) (*Rule, error) {
	if s.records[at] == nil {
		data, err := at.in(s.data)
		if err != nil {
			return nil, err
		}
		s.records[at] = new(codec.Decode[Rule](new(codec.Reader(data))))
	}
	return s.records[at], nil
}
