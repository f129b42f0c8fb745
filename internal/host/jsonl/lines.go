package jsonl

import (
	"bufio"
	"errors"
	"io"
	"unicode/utf8"
)

const (
	readSize  = 64 << 10
	wholeLine = 1 << 20 // a longer line has its long strings cut
	keptHead  = 128 << 10
	keptTail  = 16 << 10 // what a person asks often follows what they pasted
	keptLine  = 8 << 20  // a line that is still longer than this is skipped
)

// lineReader reads lines of JSON of any length in bounded memory.
type lineReader struct {
	in   *bufio.Reader
	long []byte
}

func newLineReader(in io.Reader) *lineReader {
	return &lineReader{in: bufio.NewReaderSize(in, readSize)}
}

// next returns a line, valid until the next call, and the number of bytes that
// it has in the file. With [io.EOF] it returns what follows the last line end.
func (r *lineReader) next() (line []byte, size int64, err error) {
	line, err = r.in.ReadSlice('\n')
	if !errors.Is(err, bufio.ErrBufferFull) {
		return line, int64(len(line)), err
	}
	r.long = append(r.long[:0], line...)
	for errors.Is(err, bufio.ErrBufferFull) && len(r.long) < wholeLine {
		line, err = r.in.ReadSlice('\n')
		r.long = append(r.long, line...)
	}
	size = int64(len(r.long))
	if !errors.Is(err, bufio.ErrBufferFull) {
		return r.long, size, err
	}
	// The output is never longer than the input read so far, so they can share a buffer.
	short := shortener{out: r.long[:0]}
	short.write(r.long)
	for errors.Is(err, bufio.ErrBufferFull) {
		line, err = r.in.ReadSlice('\n')
		size += int64(len(line))
		short.write(line)
	}
	r.long = short.out
	return r.long, size, err
}

// shortener copies JSON without the middle of each long string, so that
// the words beside a huge image or paste can still be read.
type shortener struct {
	out       []byte
	inString  bool
	escaped   bool // the last byte began an escape
	hexDigits int  // still to come in a \u escape

	// Offsets in out: where the string starts, where its kept head ends, and where its latest tail starts.
	start, head, tail int
}

func (s *shortener) write(chunk []byte) {
	if len(s.out) > keptLine {
		return
	}
	for _, c := range chunk {
		switch {
		case s.escaped:
			if s.escaped = false; c == 'u' {
				s.hexDigits = 4
			}
		case s.hexDigits > 0:
			s.hexDigits--
		case c == '"':
			s.inString, s.start, s.head = !s.inString, len(s.out), 0
		case s.inString:
			s.escaped = c == '\\'
			if len(s.out)-s.start >= keptHead && utf8.RuneStart(c) {
				s.dropMiddle()
			}
		}
		s.out = append(s.out, c)
	}
}

// dropMiddle discards the previous tail once the latest one is full. Call it between two characters.
func (s *shortener) dropMiddle() {
	switch {
	case s.head == 0:
		s.head, s.tail = len(s.out), len(s.out)
	case len(s.out)-s.tail >= keptTail:
		s.out = append(s.out[:s.head], s.out[s.tail:]...)
		s.tail = len(s.out)
	}
}
