package snapshot

import (
	"errors"
	"hash/crc32"
	"slices"
	"strings"
	"unsafe"

	"ringi/internal/base/lang"
	"ringi/internal/rule"
	"ringi/internal/rule/regex"
)

// magic ends in two versions: that of this layout, and that of the indexes in it.
const magic = "ringi-3" + string(rune('0'+regex.IndexVersion))

// The sections. There is a table, and an index of contents, for each subject.
const (
	subjects = int(rule.Tool) + 1

	tableSections    = 0
	contentSections  = tableSections + subjects
	regexSection     = contentSections + subjects
	generatedSection = regexSection + 1
	sectionCount     = generatedSection + 1
)

const (
	spanSize   = 3 * 4
	headerSize = len(magic) + 2*8 + sectionCount*spanSize + 4
)

type header struct {
	stamp    Stamp
	sections [sectionCount]span
}

// A span is a part of the file, and its checksum.
type span struct{ offset, length, sum uint32 }

func (s span) read(data string) (string, error) {
	end := uint64(s.offset) + uint64(s.length)
	if end > uint64(len(data)) || checksum(data[s.offset:end]) != s.sum {
		return "", ErrCorrupt
	}
	return data[s.offset:end], nil
}

// checksum reads s in place: a copy would cost more than the sum.
func checksum(s string) uint32 {
	return crc32.ChecksumIEEE(unsafe.Slice(unsafe.StringData(s), len(s)))
}

// Encode lays out the contents of the ledger that had that stamp.
func Encode(contents Contents, stamp Stamp) ([]byte, error) {
	body, head := writer{make([]byte, headerSize)}, header{stamp: stamp}
	var tables [subjects][]row
	for _, r := range contents.Rules {
		for _, c := range r.Forbid {
			made, err := rowOf(r, c)
			if err != nil {
				return nil, lang.Errorf("%s: %w", r.ID, err)
			}
			made.record = body.part(func() { body.rule(r); body.constraint(c) })
			tables[c.Subject()] = append(tables[c.Subject()], made)
		}
	}
	var problems error
	index := func(rows []row, expression func(row) string) span {
		expressions := make([]string, len(rows))
		for n, r := range rows {
			expressions[n] = expression(r)
		}
		built, err := regex.BuildIndex(expressions)
		problems = errors.Join(problems, err)
		return body.part(func() { body.data = append(body.data, built...) })
	}
	for subject, rows := range tables {
		slices.SortStableFunc(rows, func(a, b row) int { return strings.Compare(a.Key, b.Key) })
		head.sections[tableSections+subject] = body.part(func() { body.table(rows) })
		head.sections[contentSections+subject] = index(rows, func(r row) string { return r.constraint.Content })
	}
	head.sections[regexSection] = index(tables[rule.Command], func(r row) string { return r.constraint.CommandRegex })
	head.sections[generatedSection] = body.part(func() {
		for _, g := range contents.Generated {
			body.generated(g)
		}
	})
	copy(body.data, head.encode())
	return body.data, problems
}

// part is the span of what write adds.
func (w *writer) part(write func()) span {
	start := len(w.data)
	write()
	return span{uint32(start), uint32(len(w.data) - start), crc32.ChecksumIEEE(w.data[start:])}
}

func (h header) encode() []byte {
	w := writer{[]byte(magic)}
	for _, n := range [...]int64{h.stamp.size, h.stamp.modified} {
		w.fixed(uint32(n>>32), uint32(n))
	}
	for _, section := range h.sections {
		w.span(section)
	}
	w.fixed(crc32.ChecksumIEEE(w.data))
	return w.data
}

func decode(data string) (*Snapshot, error) {
	r := reader{data}
	if len(data) < headerSize || r.take(len(magic)) != magic {
		return nil, ErrCorrupt
	}
	s := &Snapshot{data: data, loaded: map[span]*record{}}
	for _, n := range [...]*int64{&s.header.stamp.size, &s.header.stamp.modified} {
		*n = int64(r.fixed())<<32 | int64(r.fixed())
	}
	for i := range s.header.sections {
		s.header.sections[i] = r.span()
	}
	if r.fixed() != checksum(data[:headerSize-4]) {
		return nil, ErrCorrupt
	}
	return s, nil
}
