package snapshot

import (
	"slices"
	"strings"
	"sync"

	"ringi/internal/base/codec"
	"ringi/internal/rule"
	"ringi/internal/rule/regex"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/pattern"
)

// A row of a table is four numbers, followed by the span of its record.
// All but the flags are offsets into the table's words.
const (
	keyColumn = iota
	flagsColumn
	programsColumn
	indexWordColumn
	columns
)

const (
	rowSize        = columns*codec.Uint32Size + spanSize
	hasContentFlag = 1 << 8 // the bits below it are a [rule.When]
	hasUnlessFlag  = 1 << 9
	separator      = "\x00"
	anyProgram     = "*"
)

// A Table lists the constraints of one kind, in the order of their keys. One with several command patterns is listed once for each.
type Table struct {
	kind        rule.Kind
	rows, words string
	snapshot    *Snapshot
}

// An Entry is the part of a [rule.Index] that tells whether a call could break a constraint.
type Entry struct {
	Key        string // the glob, the command pattern, or the scope (see [Entry.Scope])
	When       rule.When
	HasContent bool
	HasUnless  bool
}

// Scope appends the globs of the scope to buffer. It is for an entry whose key is a scope.
func (e Entry) Scope(buffer rule.Scope) rule.Scope {
	for rest := e.Key; rest != ""; {
		var glob string
		glob, rest, _ = strings.Cut(rest, separator)
		buffer = append(buffer, glob)
	}
	return buffer
}

// Len is the number of constraints.
func (t Table) Len() int { return len(t.rows) / rowSize }

// Entry is the entry of the nth constraint.
func (t Table) Entry(n int) Entry {
	flags := t.cell(n, flagsColumn)
	return Entry{Key: t.word(t.cell(n, keyColumn)), When: rule.When(flags), HasContent: flags&hasContentFlag != 0, HasUnless: flags&hasUnlessFlag != 0}
}

func (t Table) cell(n, column int) uint32 {
	return codec.Uint32At(t.rows, n*rowSize+column*codec.Uint32Size)
}

func (t Table) word(offset uint32) string {
	r := codec.Reader(t.words)
	r.Take(int(offset))
	return r.Text()
}

// Load reads the nth constraint, and its rule without the other constraints.
func (t Table) Load(n int) (Rule, rule.Constraint, error) {
	r, err := t.snapshot.record(t.recordOf(n))
	if err != nil || len(r.Constraints) != 1 || r.Constraints[0].Kind != t.kind {
		return Rule{}, rule.Constraint{}, ErrCorrupt
	}
	return *r, r.Constraints[0], nil
}

// SameConstraint reports whether two entries are of one constraint.
func (t Table) SameConstraint(n, other int) bool { return t.recordOf(n) == t.recordOf(other) }

func (t Table) recordOf(n int) span {
	row := codec.Reader(t.rows[n*rowSize+columns*codec.Uint32Size:])
	return readSpan(&row)
}

// Contents is the index of each constraint's `content`, numbered as in the table.
func (t Table) Contents() (regex.Index, error) { return t.index(contentSection) }

// CommandRegexes is the index of each constraint's `command_regex`, numbered as in the table.
func (t Table) CommandRegexes() (regex.Index, error) { return t.index(commandRegexSection) }

func (t Table) index(which section) (regex.Index, error) {
	if t.Len() == 0 {
		return "", nil
	}
	data, err := t.snapshot.section(which.of(t.kind))
	return regex.Index(data), err
}

// Candidates lists the constraints whose `command` could match, going only by the program and the index word.
func (t Table) Candidates(command shell.Command) []int {
	var candidates []int
	program, named := command.Key(), false
	words := sync.OnceValue(func() []string { return pattern.IndexWords(command) })
	for n := range t.Len() {
		// The table is sorted, so most rows name the same programs as the row before.
		if programs := t.cell(n, programsColumn); n == 0 || programs != t.cell(n-1, programsColumn) {
			named = namesProgram(t.word(programs), program)
		}
		if !named {
			continue
		}
		if word := t.word(t.cell(n, indexWordColumn)); word == "" || slices.Contains(words(), word) {
			candidates = append(candidates, n)
		}
	}
	return candidates
}

func namesProgram(programs, program string) bool {
	for name := range strings.SplitSeq(programs, separator) {
		if name == program && name != "" || name == anyProgram {
			return true
		}
	}
	return false
}
