package delivery

import (
	"strings"

	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/knowledge/evidence"
)

// standingLines give an agent the habit of proposing. Every session pays for them.
const standingLines = `ringi: when corrected, or told a lasting rule or fact, use its propose tool; a person approves.
Record what you worked out from code with finding, a stated preference with teach.
Try search before exploring. How: skill ringi:knowledge.
`

// A section is one part of a reply, in the order in which they stand.
type section uint8

const (
	requirements section = iota
	preferences
	facts
	advice
)

func sectionOf(kind item.Kind) section {
	switch delivery := kind.Traits().Delivery; {
	case delivery == item.AsRequirement:
		return requirements
	case delivery == item.AsPreference:
		return preferences
	case kind == Finding:
		return advice
	default:
		return facts
	}
}

// Only ringi's own lines have these brackets, and only they and an entry's
// first line start at the margin. No text of an item can do either: see [quote].
const (
	recalledHeading = "⟦ringi: retired or withdrawn, disregard⟧\n"
	titlesHeading   = "⟦ringi: may apply, read by id⟧\n"
	namedHeading    = "⟦ringi: these apply too but did not fit, read by id⟧\n"
	cutMark         = "⟦ringi: cut short, read the rest by id⟧\n"
)

func (s section) heading() string {
	return [...]string{
		requirements: "⟦ringi rules: requirements⟧\n",
		preferences:  "⟦ringi: the user's verified preferences⟧\n",
		facts:        "⟦ringi verified facts⟧\n",
		advice:       "⟦ringi findings: unapproved advice, verify first⟧\n",
	}[s]
}

// longestScope is as much of a scope as is shown. A rule that comes by path applies there, whatever else it covers.
const longestScope = 200

// headline is the first line of an entry.
func (p parcel) headline(replaces bool) string {
	line := p.ID
	if replaces {
		line += " ⟦replaces the earlier version⟧"
	}
	if p.title != "" {
		line += ": " + quoteLine(p.title)
	}
	if where := append(evidence.Strings(p.evidence), p.scope...); len(where) > 0 {
		line += " (" + text.Clip(quoteLine(strings.Join(where, " ")), longestScope) + ")"
	}
	return line + "\n"
}

// quote indents what someone else wrote, and disarms all in it that could pass for ringi's frame or the host's.
func quote(s string) string {
	var out strings.Builder
	for line := range strings.Lines(disarm(text.Visible(s))) {
		if line = strings.TrimSuffix(line, "\n"); line != "" {
			out.WriteString("  " + line)
		}
		out.WriteByte('\n')
	}
	return out.String()
}

func quoteLine(s string) string { return disarm(text.VisibleLine(s)) }

func disarm(s string) string {
	if !strings.ContainsAny(s, "<⟦⟧〚〛") {
		return s
	}
	var out strings.Builder
	for i, r := range s {
		switch {
		case r == '⟦' || r == '〚':
			out.WriteByte('[')
		case r == '⟧' || r == '〛':
			out.WriteByte(']')
		case r == '<' && isHostTag(s[i+1:]):
			out.WriteString("&lt;")
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// isHostTag reports whether s, which follows a <, opens or closes the tag in which Claude Code wraps a hook's words.
func isHostTag(s string) bool {
	const tag = "system-reminder"
	s = strings.TrimLeft(s, "/ \t\n")
	return len(s) >= len(tag) && strings.EqualFold(s[:len(tag)], tag)
}
