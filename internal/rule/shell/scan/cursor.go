// Package scan has the helpers for text that the other shell packages share: a cursor for small hand-written
// parsers, character classes, escapes, and the marker for text that is not known.
package scan

import (
	"strings"
)

// A Cursor is a position in a text that is being parsed. Once Failed is set, its results mean nothing.
type Cursor struct {
	Rest   string
	Failed bool
}

// Take consumes prefix if the text starts with it, and reports whether it did.
func (c *Cursor) Take(prefix string) (found bool) {
	c.Rest, found = strings.CutPrefix(c.Rest, prefix)
	return found
}

// Span consumes the leading characters that are in set, and returns them.
func (c *Cursor) Span(set string) string {
	return c.Next(len(c.Rest) - len(strings.TrimLeft(c.Rest, set)))
}

// Until consumes and returns everything before the first character that is in set.
func (c *Cursor) Until(set string) string {
	if end := strings.IndexAny(c.Rest, set); end >= 0 {
		return c.Next(end)
	}
	return c.Next(len(c.Rest))
}

// Next consumes and returns the next n bytes, or as many as are left.
func (c *Cursor) Next(n int) string {
	n = min(n, len(c.Rest))
	taken := c.Rest[:n]
	c.Rest = c.Rest[n:]
	return taken
}

// Delimited returns the text before the first unescaped closer, and consumes both.
func (c *Cursor) Delimited(closer string) string {
	for i := 0; i < len(c.Rest) && closer != ""; i++ {
		switch c.Rest[i] {
		case '\\':
			i++
		case closer[0]:
			return c.Next(i + 1)[:i]
		}
	}
	c.Failed = true
	return ""
}
