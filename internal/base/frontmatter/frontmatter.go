// Package frontmatter splits a Markdown file into its front matter and its body.
// It does not read the front matter, since each file format has its own rules for that.
package frontmatter

import (
	"errors"
	"strings"
	"unicode"
)

// Fence is the line that opens and closes a front matter.
const Fence = "---"

// The ways in which a split fails. Callers word them for their own format.
var (
	ErrMissing  = errors.New("there is no front matter")
	ErrUnclosed = errors.New("the front matter never ends")
)

// A Document is a file, split. Lines count from 1.
type Document struct {
	Front string // between the fences
	Body  string // after the line of the closing fence

	Lead      string // the white space before the opening fence
	FenceLine int    // of the opening fence, or of the text that stands in its place
	BodyLine  int
}

// YAML is the front matter below as many empty lines as make a parser's line numbers those of the file.
func (d Document) YAML() string { return strings.Repeat("\n", d.FenceLine) + d.Front }

// Split takes the first line that is not blank as the opening fence, and the next fence at the margin as the closing one.
// An indented fence may be part of a YAML value. Lines end in LF or CRLF.
//
// After an error, FenceLine says where the problem is. After [ErrUnclosed], Front is the rest of the file.
func Split(content string) (Document, error) {
	return SplitFunc(content, func(line string) int {
		if strings.HasPrefix(line, Fence) && IsFence(line) {
			return 0
		}
		return -1
	})
}

// SplitFunc is [Split] for a format that closes the front matter in its own way.
// closesAt returns the offset in a line at which the front matter ends, or -1.
func SplitFunc(content string, closesAt func(line string) int) (Document, error) {
	rest := strings.TrimLeftFunc(content, unicode.IsSpace)
	if rest == "" {
		return Document{FenceLine: 1}, ErrMissing
	}
	doc := Document{Lead: content[:len(content)-len(rest)]}
	doc.FenceLine = 1 + strings.Count(doc.Lead, "\n")
	first, rest, _ := strings.Cut(rest, "\n")
	if !IsFence(first) {
		return doc, ErrMissing
	}
	offset, number := 0, doc.FenceLine+1
	for line := range strings.Lines(rest) {
		if at := closesAt(line); at >= 0 {
			doc.Front, doc.Body, doc.BodyLine = rest[:offset+at], rest[offset+len(line):], number+1
			return doc, nil
		}
		offset, number = offset+len(line), number+1
	}
	doc.Front = rest
	return doc, ErrUnclosed
}

// IsFence reports whether a line is a fence, with any white space around it.
func IsFence(line string) bool { return strings.TrimSpace(line) == Fence }

// Join writes a file that [Split] reads back. The front matter must be empty or end in a line break.
func Join(front, body string) string { return Fence + "\n" + front + Fence + "\n" + body }
