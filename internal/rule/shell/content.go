package shell

import (
	"strings"
	"sync"
)

// maxText is the size past which a file's text counts as unknown.
const maxText = 4 * MaxBytes

// content is a text that is put together only when somebody asks, since most
// commands concern no rule. The zero value is the empty text.
type content struct {
	fixed string
	later func() string
	parts []content

	weight int  // bytes and parts, so that `cat a a > a` in a loop cannot explode
	vague  bool // some of it is Unknown
	onDisk bool // working it out reads a file, or a whole tree

	unordered bool // its lines are known, but not their order
}

func literal(text string) content {
	return content{fixed: text, weight: len(text), vague: !known(text)}
}

func unknownText() content { return literal(Unknown) }

func fromDisk(read func() string) content {
	return content{later: sync.OnceValue(read), weight: 1, onDisk: true}
}

func concat(parts ...content) content {
	if len(parts) == 1 {
		return parts[0]
	}
	all := content{parts: parts}
	for _, part := range parts {
		all.weight += part.weight + 1
		all.vague, all.onDisk, all.unordered = all.vague || part.vague, all.onDisk || part.onDisk, all.unordered || part.unordered
	}
	if all.weight > maxText {
		return unknownText()
	}
	return all
}

// through is what a filter makes of c.
func (c content) through(filter func(string) string) content {
	return content{weight: 1, vague: c.vague, onDisk: c.onDisk, unordered: c.unordered, later: sync.OnceValue(func() string {
		if text := c.text(); text != Unknown {
			return filter(text)
		}
		return Unknown
	})}
}

func (c content) text() string {
	switch {
	case c.later != nil:
		return c.later()
	case c.parts == nil:
		return c.fixed
	}
	var all strings.Builder
	if !c.writeTo(&all) {
		return Unknown
	}
	return all.String()
}

func (c content) writeTo(all *strings.Builder) (fits bool) {
	if c.parts == nil {
		all.WriteString(c.text())
	}
	for _, part := range c.parts {
		if !part.writeTo(all) {
			return false
		}
	}
	return all.Len() <= maxText
}

// typed is the text unless it comes out of a file, and else Unknown.
func (c content) typed() string {
	if c.onDisk {
		return Unknown
	}
	return c.text()
}
