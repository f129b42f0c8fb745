package sim

import (
	"strings"
	"sync"

	"ringi/internal/rule/shell/scan"
)

// MaxText is the size past which a file's text counts as unknown.
const MaxText = 4 * MaxBytes

// A Content is a text that is computed only when it is needed, since most commands concern no rule. The zero value
// is the empty text.
type Content struct {
	fixed string
	lazy  func() string
	parts []Content
	from  *Content // what a filter made it from

	size       int  // counts bytes and parts, to bound the growth of `cat a a > a` in a loop
	HasUnknown bool // some of it is Unknown
	OnDisk     bool // computing it reads a file or a whole tree
	Filtered   bool // some of it is what a filter made of another text

	File string // the name of the file that it is the whole text of, as the command spelled it

	Unordered bool // its lines are known, but not their order
}

// Literal returns a text that is already at hand.
func Literal(text string) Content {
	return Content{fixed: text, size: len(text), HasUnknown: !scan.IsKnown(text)}
}

// UnknownText returns a text of which nothing is known.
func UnknownText() Content { return Literal(scan.Unknown) }

func fromDisk(read func() string) Content {
	return Content{lazy: sync.OnceValue(read), size: 1, OnDisk: true}
}

// Concat joins texts. The result is unknown if it would be too large.
func Concat(parts ...Content) Content {
	if len(parts) == 1 {
		return parts[0]
	}
	all := Content{parts: parts}
	for _, part := range parts {
		all.size += part.size + 1
		all.HasUnknown, all.OnDisk, all.Unordered = all.HasUnknown || part.HasUnknown, all.OnDisk || part.OnDisk, all.Unordered || part.Unordered
		all.Filtered = all.Filtered || part.Filtered
	}
	if all.size > MaxText {
		return UnknownText()
	}
	return all
}

// Filter returns the text that filter makes of c.
func (c Content) Filter(filter func(string) string) Content {
	return Content{from: &c, Filtered: true, size: 1, HasUnknown: c.HasUnknown, OnDisk: c.OnDisk, Unordered: c.Unordered, lazy: sync.OnceValue(func() string {
		if text := c.Text(); text != scan.Unknown {
			return filter(text)
		}
		return scan.Unknown
	})}
}

// Text computes the text. It may read files.
func (c Content) Text() string {
	switch {
	case c.lazy != nil:
		return c.lazy()
	case c.parts == nil:
		return c.fixed
	}
	var all strings.Builder
	if !c.writeTo(&all) {
		return scan.Unknown
	}
	return all.String()
}

func (c Content) writeTo(all *strings.Builder) (fits bool) {
	if c.parts == nil {
		all.WriteString(c.Text())
	}
	for _, part := range c.parts {
		if !part.writeTo(all) {
			return false
		}
	}
	return all.Len() <= MaxText
}

// InlineText returns the text if the command line spells it out, and [scan.Unknown] if it comes from a file.
func (c Content) InlineText() string {
	if c.OnDisk {
		return scan.Unknown
	}
	return c.Text()
}

// Listing returns the names that a program prints, each followed by ending. The disk is read only if the text is
// needed.
func Listing(names func() []string, ending string) Content {
	return Content{size: 1, HasUnknown: true, Unordered: true, lazy: sync.OnceValue(func() string {
		return strings.Join(append(names(), ""), ending)
	})}
}

// UnknownIf returns text, or an unknown text that is made from it if unknowable is true.
func UnknownIf(unknowable bool, text Content) Content {
	if unknowable {
		return UnknownFrom(text.unfiltered())
	}
	return text
}
