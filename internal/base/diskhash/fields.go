package diskhash

import "encoding/binary"

// A Writer packs numbers and strings into a value.
type Writer []byte

// Int adds a number that is not negative.
func (w *Writer) Int(n int) { *w = binary.AppendUvarint(*w, uint64(n)) }

// Text adds a string.
func (w *Writer) Text(s string) {
	w.Int(len(s))
	*w = append(*w, s...)
}

// Texts adds a list of strings.
func (w *Writer) Texts(list []string) {
	w.Int(len(list))
	for _, s := range list {
		w.Text(s)
	}
}

// A Reader unpacks what a [Writer] packed, without copying. Past the end it gives zero values.
type Reader string

// More reports whether anything is left.
func (r *Reader) More() bool { return *r != "" }

// Int takes a number.
func (r *Reader) Int() int {
	var n uint
	for shift := 0; r.More(); shift += 7 {
		b := (*r)[0]
		*r = (*r)[1:]
		if n |= uint(b&0x7F) << shift; b < 0x80 {
			break
		}
	}
	return max(int(n), 0)
}

// Text takes a string.
func (r *Reader) Text() string {
	n := r.Int()
	n = min(n, len(*r))
	s := string((*r)[:n])
	*r = (*r)[n:]
	return s
}

// Texts takes a list of strings.
func (r *Reader) Texts() []string {
	var list []string
	for n := r.Int(); n > 0 && r.More(); n-- {
		list = append(list, r.Text())
	}
	return list
}
