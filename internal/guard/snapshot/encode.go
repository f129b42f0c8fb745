package snapshot

import (
	"cmp"
	"errors"
	"hash/crc32"
	"slices"
	"strings"

	"ringi/internal/base/codec"
	"ringi/internal/base/lang"
	"ringi/internal/rule"
	"ringi/internal/rule/regex"
	"ringi/internal/rule/shell/pattern"
)

// Encode returns the snapshot of a ledger that had that stamp.
// A constraint that cannot be indexed is an error, and the snapshot returned with it holds all the others.
func Encode(contents Contents, stamp Stamp) ([]byte, error) {
	e := encoder{file: make(codec.Writer, headerSize), header: header{schema: schema(), stamp: stamp}}
	rows := map[rule.Kind][]row{}
	var problems error
	for _, r := range contents.Rules {
		for _, c := range r.Constraints {
			if made, err := e.addRecord(r, c); err != nil {
				problems = errors.Join(problems, lang.Errorf("%s: %w", r.ID, err))
			} else {
				rows[c.Kind] = append(rows[c.Kind], made...)
			}
		}
	}
	for kind := range rule.Kinds() {
		problems = errors.Join(problems, e.addKind(kind, rows[kind]))
	}
	e.addGenerated(contents.Generated)
	e.addExceptions(contents.Rules)
	copy(e.file, e.header.encode())
	return e.file, problems
}

type encoder struct {
	file   codec.Writer // with room for the header at its start
	header header
}

// add appends a part to the file.
func (e *encoder) add(part []byte) span {
	at := span{uint32(len(e.file)), uint32(len(part)), crc32.ChecksumIEEE(part)}
	e.file = append(e.file, part...)
	return at
}

// A row is what a table and its indexes hold for one constraint, or for one of its command patterns.
type row struct {
	rule.Index
	key       string // see [Entry]
	programs  string // those that the command pattern can match, or a requirement's cues, joined by the separator
	indexWord string // a word that every command that it matches has
	record    span
}

// addRecord stores the rule with that one constraint, and returns the rows that point to it.
func (e *encoder) addRecord(r Rule, c rule.Constraint) ([]row, error) {
	if err := c.Kind.Validate(); err != nil {
		return nil, err
	}
	made := row{Index: c.Index(r.Scope)}
	made.key = cmp.Or(made.Glob, strings.Join(made.Scope, separator))
	if c.Kind.IsRequirement() {
		var err error
		if made.programs, err = cuesOf(made.Index); err != nil {
			return nil, err
		}
	}
	var record codec.Writer
	r.Constraints = []rule.Constraint{c}
	codec.Encode(&record, r)
	made.record = e.add(record)
	if len(made.Commands) == 0 {
		return []row{made}, nil
	}
	rows := make([]row, len(made.Commands))
	for i, source := range made.Commands {
		parsed, err := pattern.Parse(source)
		if err != nil {
			return nil, err
		}
		made.key, made.programs, made.indexWord = source, cmp.Or(strings.Join(parsed.Programs(), separator), anyProgram), parsed.IndexWord()
		rows[i] = made
	}
	return rows, nil
}

func (e *encoder) addKind(kind rule.Kind, rows []row) error {
	if len(rows) == 0 {
		return nil
	}
	slices.SortStableFunc(rows, func(a, b row) int { return strings.Compare(a.key, b.key) })
	e.header.sections[tableSection.of(kind)] = e.add(encodeTable(rows))
	return errors.Join(
		e.addIndex(contentSection.of(kind), rows, func(r row) string { return r.Content }),
		e.addIndex(commandRegexSection.of(kind), rows, func(r row) string { return r.CommandRegex }),
	)
}

func (e *encoder) addIndex(at section, rows []row, regexp func(row) string) error {
	regexps := make([]string, len(rows))
	for n, r := range rows {
		regexps[n] = regexp(r)
	}
	index, err := regex.BuildIndex(regexps)
	e.header.sections[at] = e.add([]byte(index))
	return err
}

// addGenerated writes each id before its record, so that a lookup decodes only the records of that id.
func (e *encoder) addGenerated(all []Generated) {
	var w codec.Writer
	for _, g := range all {
		var record codec.Writer
		codec.Encode(&record, g)
		w.Text(g.ID)
		w.Text(string(record))
	}
	e.header.sections[generatedSection] = e.add(w)
}

func (e *encoder) addExceptions(rules []Rule) {
	if exceptions := slices.DeleteFunc(slices.Clone(rules), func(r Rule) bool { return r.Exception.IsZero() }); len(exceptions) > 0 {
		var w codec.Writer
		codec.Encode(&w, exceptions)
		e.header.sections[exceptionsSection] = e.add(w)
	}
}

// encodeTable writes the rows, which are all of one size, and then each distinct word that they point to.
func encodeTable(rows []row) []byte {
	var cells, words, table codec.Writer
	offsets := map[string]uint32{}
	offsetOf := func(word string) uint32 {
		if _, written := offsets[word]; !written {
			offsets[word] = uint32(len(words))
			words.Text(word)
		}
		return offsets[word]
	}
	for _, r := range rows {
		flags := uint32(r.When)
		if r.Content != "" {
			flags |= hasContentFlag
		}
		if r.HasUnless {
			flags |= hasUnlessFlag
		}
		cells.Uint32(offsetOf(r.key), flags, offsetOf(r.programs), offsetOf(r.indexWord))
		r.record.write(&cells)
	}
	table.Text(string(cells))
	return append(table, words...)
}
