package notes

import (
	"strings"
	"time"

	"ringi/internal/base/text"
)

const (
	separator   = " / "
	clockLayout = "15:04"
)

// line is a session's line: - 09:12 [session:1b9d6bcd] 依頼: A / B
type line struct {
	clock    string // "" if it has none
	tag      Tag
	requests string
	plain    bool // nothing but a bullet and the time stands before the tag
}

// parseLine is lenient, because people, models and the belta plugin write such lines too.
func parseLine(s string) (line, bool) {
	before, rest, ok := strings.Cut(s, "[session:")
	if !ok {
		return line{}, false
	}
	tag, rest, _ := strings.Cut(rest, "]")
	between, rest, _ := strings.Cut(rest, "依頼")
	requests, ok := strings.CutPrefix(rest, ":")
	if !ok {
		requests, ok = strings.CutPrefix(rest, "：")
	}
	l := line{tag: Tag(strings.TrimSpace(tag)), requests: strings.TrimSpace(requests)}
	l.clock = strings.TrimSpace(strings.TrimLeft(before, text.BOM+" \t-*+"))
	if len(l.clock) > len(clockLayout) || strings.Trim(l.clock, "0123456789:") != "" {
		l.clock = ""
	} else {
		l.plain = strings.TrimSpace(between) == ""
	}
	return l, ok && l.tag != ""
}

func (l line) String() string {
	return "- " + l.clock + " [session:" + string(l.tag) + "] 依頼: " + l.requests
}

func (l line) split() []string {
	if l.requests == "" {
		return nil
	}
	// This gives the same result as strings.Split, which is slower here because it stops at every space.
	requests, start := make([]string, 0, strings.Count(l.requests, "/")+1), 0
	for at := 0; ; at++ {
		next := strings.IndexByte(l.requests[at:], '/')
		if next < 0 {
			return append(requests, l.requests[start:])
		}
		if at += next; at > start && strings.HasPrefix(l.requests[at-1:], separator) {
			requests, start = append(requests, l.requests[start:at-1]), at-1+len(separator)
		}
	}
}

// sinceMidnight is the line's time of day, or 0 if it has none.
func (l line) sinceMidnight() time.Duration {
	at, err := time.Parse(clockLayout, l.clock)
	if err != nil {
		return 0
	}
	return time.Duration(at.Hour())*time.Hour + time.Duration(at.Minute())*time.Minute
}
