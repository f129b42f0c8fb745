// Package jsonl reads a transcript that has one JSON value on each line, while a client is still adding to it.
package jsonl

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/tidwall/gjson"

	"ringi/internal/base/lang"
)

// A Visitor is given a line, which is valid only until it returns, and the offset at which the line starts.
type Visitor func(line []byte, offset int64)

// Read visits each line from a byte offset on, and returns the offset at which to go on later.
// A last line that is still being written is left for then. A missing file is empty.
func Read(path string, offset int64, visit Visitor) (int64, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return offset, nil
	}
	// Opening a pipe would wait for ever.
	if err == nil && !info.Mode().IsRegular() {
		return offset, &lang.FileError{File: path, Problem: lang.Msg("not a transcript")}
	}
	if err == nil && info.Size() <= offset {
		return offset, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return offset, err
	}
	defer file.Close()
	return Scan(io.NewSectionReader(file, offset, 1<<62), offset, visit)
}

// Scan is [Read] for a stream that starts at the offset.
func Scan(in io.Reader, offset int64, visit Visitor) (int64, error) {
	lines := newLineReader(in)
	for {
		line, size, err := lines.next()
		if err != nil && !errors.Is(err, io.EOF) {
			return offset, err
		}
		if err != nil && !gjson.ValidBytes(line) {
			return offset, nil
		}
		visit(line, offset)
		if offset += size; err != nil {
			return offset, nil
		}
	}
}

// Head is the first bytes of a transcript. It is empty if they cannot be read, which [Read] then reports.
func Head(path string, size int64) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, size))
	return head
}

// FirstText is the text under a key in the first line of a regular file that has one, or "".
func FirstText(path, key string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	for lines := newLineReader(file); ; {
		line, _, err := lines.next()
		if found := gjson.GetBytes(line, key).Str; found != "" || err != nil {
			return found
		}
	}
}
