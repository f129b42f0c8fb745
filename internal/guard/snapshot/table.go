package snapshot

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"ringi/internal/rule"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/pattern"
)

const (
	rowSize    = columns*4 + spanSize
	separator  = "\x00"
	anyProgram = "*"
)

// A Table lists the constraints of one subject, in the order of their keys.
type Table struct {
	rows, words string
	snapshot    *Snapshot
}

// An Entry is just enough of a constraint to tell whether a call could break it.
type Entry struct {
	// Key is the scope of a content constraint (see [Entry.Scope]), the glob
	// of a path, that of a tool in lower case, or the pattern of a command.
	Key  string
	When rule.When
}

// Scope appends the scope of a content constraint to buffer.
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

// A row is four numbers, and the span of its record. All but when are offsets of words.
const (
	keyColumn = iota
	whenColumn
	programsColumn
	clueColumn
	columns
)

func (t Table) cell(n, column int) uint32 { return (&reader{t.rows[n*rowSize+4*column:]}).fixed() }

func (t Table) word(offset uint32) string {
	r := reader{t.words}
	r.take(int(offset))
	return r.text()
}

// Entry is the nth of the table.
func (t Table) Entry(n int) Entry {
	return Entry{Key: t.word(t.cell(n, keyColumn)), When: rule.When(t.cell(n, whenColumn))}
}

// Suspects lists the constraints whose `command` could match, going by its programs and its clue alone.
func (t Table) Suspects(command shell.Command) []int {
	var suspects []int
	program, clues, named := command.Key(), sync.OnceValue(func() []string { return pattern.IndexWords(command) }), false
	for n := range t.Len() {
		// The table is sorted, so neighbours mostly name the same programs.
		if programs := t.cell(n, programsColumn); n == 0 || programs != t.cell(n-1, programsColumn) {
			named = names(t.word(programs), program)
		}
		if !named {
			continue
		}
		if clue := t.word(t.cell(n, clueColumn)); clue == "" || slices.Contains(clues(), clue) {
			suspects = append(suspects, n)
		}
	}
	return suspects
}

func names(programs, program string) bool {
	for name := range strings.SplitSeq(programs, separator) {
		if name == program && name != "" || name == anyProgram {
			return true
		}
	}
	return false
}

type record struct {
	rule       Rule
	constraint rule.Constraint
}

// Load reads the whole of the nth constraint, and its rule without the other constraints.
func (t Table) Load(n int) (Rule, rule.Constraint, error) {
	s, at := t.snapshot, (&reader{t.rows[n*rowSize+4*columns:]}).span()
	if s.loaded[at] == nil {
		data, err := at.read(s.data)
		if err != nil {
			return Rule{}, rule.Constraint{}, err
		}
		r := reader{data}
		s.loaded[at] = &record{r.rule(), r.constraint()}
	}
	return s.loaded[at].rule, s.loaded[at].constraint, nil
}

// A row is an entry on its way into a table.
type row struct {
	Entry
	programs, clue string // of a command; the programs are joined by the separator
	record         span
	constraint     rule.Constraint
}

func rowOf(r Rule, c rule.Constraint) (row, error) {
	made := row{constraint: c}
	switch subject := c.Subject(); {
	case subject == rule.FileContent:
		made.Key = strings.Join(r.Scope, separator)
	case subject == rule.FilePath:
		made.Key, made.When = c.Path, c.When
	case subject == rule.Tool:
		made.Key = strings.ToLower(c.Tool)
	case c.Command != "":
		parsed, err := pattern.Parse(c.Command)
		made.Key, made.programs, made.clue = c.Command, cmp.Or(strings.Join(parsed.Programs(), separator), anyProgram), parsed.IndexWord()
		return made, err
	}
	return made, nil
}

// table writes rows of one size, then each distinct word that they point to.
func (w *writer) table(rows []row) {
	if len(rows) == 0 {
		return
	}
	var fixed, words writer
	offsets := map[string]uint32{}
	place := func(word string) uint32 {
		if _, placed := offsets[word]; !placed {
			offsets[word] = uint32(len(words.data))
			words.text(word)
		}
		return offsets[word]
	}
	for _, r := range rows {
		fixed.fixed(place(r.Key), uint32(r.When), place(r.programs), place(r.clue))
		fixed.span(r.record)
	}
	w.text(string(fixed.data))
	w.data = append(w.data, words.data...)
}
