// Package codec is the binary encoding of the files that hooks read on every call.
//
// Reading copies nothing: a decoded string points into the data, which may be a mapped file.
// A [Reader] accepts any bytes and gives zero values past the end, so the caller
// must detect damage with a checksum before it trusts what it reads.
package codec

import "encoding/binary"

// A Writer appends values to itself. The zero value is ready to use.
type Writer []byte

// Int appends a number, in one byte if it is from 0 to 127. It must not be negative.
func (w *Writer) Int(n int) { *w = binary.AppendUvarint(*w, uint64(n)) } //nolint:gosec // not negative

// Text appends a string and its length.
func (w *Writer) Text(s string) {
	w.Int(len(s))
	*w = append(*w, s...)
}

// Texts appends a list of strings.
func (w *Writer) Texts(list []string) {
	w.Int(len(list))
	for _, s := range list {
		w.Text(s)
	}
}

// Uint32 appends numbers of four bytes each, which [Uint32At] can find by position.
func (w *Writer) Uint32(numbers ...uint32) {
	for _, n := range numbers {
		*w = binary.LittleEndian.AppendUint32(*w, n)
	}
}

// Uint64 appends numbers of eight bytes each, which [Uint64At] can find by position.
func (w *Writer) Uint64(numbers ...uint64) {
	for _, n := range numbers {
		*w = binary.LittleEndian.AppendUint64(*w, n)
	}
}

// A Reader takes values from its own start, in the order in which a [Writer] appended them.
type Reader string

// More reports whether anything is left.
func (r *Reader) More() bool { return *r != "" }

// Take takes n bytes, or all that are left if there are fewer.
func (r *Reader) Take(n int) string {
	n = min(max(n, 0), len(*r))
	taken := string((*r)[:n])
	*r = (*r)[n:]
	return taken
}

// Int takes a number. It is never negative.
func (r *Reader) Int() int { return max(int(r.uvarint()), 0) } //nolint:gosec // an overflow reads as 0

func (r *Reader) uvarint() uint64 {
	var n uint64
	for shift := 0; r.More(); shift += 7 {
		b := (*r)[0]
		*r = (*r)[1:]
		if n |= uint64(b&0x7F) << shift; b < 0x80 {
			break
		}
	}
	return n
}

// Text takes a string.
func (r *Reader) Text() string { return r.Take(r.Int()) }

// Texts takes a list of strings. An empty list is nil.
func (r *Reader) Texts() []string {
	var list []string
	for n := r.Int(); n > 0 && r.More(); n-- {
		list = append(list, r.Text())
	}
	return list
}

// Uint32 takes a number of four bytes.
func (r *Reader) Uint32() uint32 {
	if s := r.Take(Uint32Size); len(s) == Uint32Size {
		return Uint32At(s, 0)
	}
	return 0
}

// Uint64 takes a number of eight bytes.
func (r *Reader) Uint64() uint64 {
	if s := r.Take(Uint64Size); len(s) == Uint64Size {
		return Uint64At(s, 0)
	}
	return 0
}

// The sizes of the fixed-width numbers, in bytes.
const (
	Uint32Size = 4
	Uint64Size = 8
)

// Uint32At is the number that starts at a byte offset of s. Like indexing, it panics if s is too short.
func Uint32At(s string, offset int) uint32 {
	s = s[offset:]
	_ = s[3] // one bounds check, so that the compiler makes one load of the four
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
}

// Uint64At is the number that starts at a byte offset of s. Like indexing, it panics if s is too short.
func Uint64At(s string, offset int) uint64 {
	s = s[offset:]
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}
