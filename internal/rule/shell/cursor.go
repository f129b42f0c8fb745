package shell

import "strings"

// A cursor goes through a small language by hand. Once it has failed, nothing that it gives counts.
type cursor struct {
	rest   string
	failed bool
}

func (c *cursor) take(prefix string) (found bool) {
	c.rest, found = strings.CutPrefix(c.rest, prefix)
	return found
}

// span takes the characters of a set.
func (c *cursor) span(set string) string {
	return c.next(len(c.rest) - len(strings.TrimLeft(c.rest, set)))
}

// until takes all before the first character of a set.
func (c *cursor) until(set string) string {
	if end := strings.IndexAny(c.rest, set); end >= 0 {
		return c.next(end)
	}
	return c.next(len(c.rest))
}

func (c *cursor) next(n int) string {
	n = min(n, len(c.rest))
	taken := c.rest[:n]
	c.rest = c.rest[n:]
	return taken
}

// delimited takes all before a closing character that has no backslash, and then that character.
func (c *cursor) delimited(closer string) string {
	for i := 0; i < len(c.rest) && closer != ""; i++ {
		switch c.rest[i] {
		case '\\':
			i++
		case closer[0]:
			return c.next(i + 1)[:i]
		}
	}
	c.failed = true
	return ""
}
