package snapshot

import (
	"hash/crc32"
	"sync"
	"unsafe"

	"ringi/internal/base/codec"
	"ringi/internal/rule"
	"ringi/internal/rule/regex"
)

// magic ends in the version of this layout. Raise it when the layout changes, or the meaning of an index.
const magic = "ringi-s4"

// A section is the number of a part of the file that the header points to.
type section int

// Each kind of constraint has these three sections.
const (
	tableSection section = iota
	contentSection
	commandRegexSection
	sectionsPerKind
)

// The sections of the generated agents and skills, and of the exceptions, come last.
const (
	generatedSection  = section(rule.KindCount) * sectionsPerKind
	exceptionsSection = generatedSection + 1
	sectionCount      = int(exceptionsSection) + 1
)

// of is the number of this section for a valid kind.
func (s section) of(kind rule.Kind) section { return section(kind-1)*sectionsPerKind + s }

const (
	spanSize = 3 * codec.Uint32Size
	// The header is the magic, the schema, the stamp, the span of each section, and a checksum of all that.
	headerSize = len(magic) + codec.Uint32Size + 2*codec.Uint64Size + sectionCount*spanSize + codec.Uint32Size
)

// schema is a checksum of the kinds and fields that this program knows. A snapshot
// that was written with other kinds or fields does not open, and so is compiled again.
var schema = sync.OnceValue(func() uint32 {
	w := make(codec.Writer, 0, 512)
	w.Int(regex.IndexVersion)
	for kind := range rule.Kinds() {
		w.Text(kind.String())
	}
	codec.Shape[Contents](&w)
	return crc32.ChecksumIEEE(w)
})

type header struct {
	schema   uint32
	stamp    Stamp
	sections [sectionCount]span
}

func (h header) encode() []byte {
	w := codec.Writer(magic)
	w.Uint32(h.schema)
	w.Uint64(uint64(h.stamp.size), uint64(h.stamp.modified))
	for _, s := range h.sections {
		s.write(&w)
	}
	w.Uint32(crc32.ChecksumIEEE(w))
	return w
}

func decodeHeader(data string) (header, error) {
	r := codec.Reader(data)
	if len(data) < headerSize || r.Take(len(magic)) != magic {
		return header{}, ErrCorrupt
	}
	h := header{schema: r.Uint32(), stamp: Stamp{size: int64(r.Uint64()), modified: int64(r.Uint64())}}
	for i := range h.sections {
		h.sections[i] = readSpan(&r)
	}
	if r.Uint32() != checksum(data[:headerSize-codec.Uint32Size]) || h.schema != schema() {
		return header{}, ErrCorrupt
	}
	return h, nil
}

// A span is the position of a part of the file, and that part's checksum.
type span struct{ offset, length, sum uint32 }

func (s span) write(w *codec.Writer) { w.Uint32(s.offset, s.length, s.sum) }

func readSpan(r *codec.Reader) span { return span{r.Uint32(), r.Uint32(), r.Uint32()} }

// in returns the part of the file that the span points to, if its checksum is right.
func (s span) in(file string) (string, error) {
	end := uint64(s.offset) + uint64(s.length)
	if end > uint64(len(file)) || checksum(file[s.offset:end]) != s.sum {
		return "", ErrCorrupt
	}
	return file[s.offset:end], nil
}

// checksum reads s in place, since a copy would cost more than the sum.
func checksum(s string) uint32 {
	return crc32.ChecksumIEEE(unsafe.Slice(unsafe.StringData(s), len(s)))
}
