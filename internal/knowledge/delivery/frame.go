package delivery

import (
	"cmp"
	"strings"

	"ringi/internal/base/text"
	"ringi/internal/host/clients"
	"ringi/internal/item"
	"ringi/internal/knowledge/evidence"
)

// sessionIntro tells an agent when to propose. It is sent in every session, so keep it short.
const sessionIntro = `ringi: when corrected, or told a lasting rule or fact, use its propose tool; a person approves.
Record what you worked out from code with finding, a stated preference with teach.
Try search before exploring. How: skill ringi:knowledge.
`

// A section is one part of a reply. The constants are in the order in which the sections appear.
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

// Only ringi's own lines use these brackets, and only they and the first line of an entry are not indented. [quote]
// ensures that an item's text can imitate neither.
const (
	retractedHeading = "⟦ringi: retired or withdrawn, disregard⟧\n"
	titlesHeading    = "⟦ringi: may apply, read by id⟧\n"
	namedHeading     = "⟦ringi: these apply too and follow shortly, or read by id⟧\n"
	staleMark        = " (its evidence has changed)"
	cutMark          = "⟦ringi: cut short, read the rest by id⟧\n"
)

func (s section) heading() string {
	return [...]string{
		requirements: "⟦ringi rules: requirements⟧\n",
		preferences:  "⟦ringi: the user's verified preferences⟧\n",
		facts:        "⟦ringi verified facts⟧\n",
		advice:       "⟦ringi findings: unapproved advice, verify first⟧\n",
	}[s]
}

// longestScope is how much of a scope is shown. A rule is sent for a path that it covers, so the agent needs no full list.
const longestScope = 200

// headline is the first line of an entry.
func (d document) headline(replaces bool) string {
	line := d.ID
	if replaces {
		line += " ⟦replaces the earlier version⟧"
	}
	if d.title != "" && !d.startsWithTitle() {
		line += ": " + quoteLine(d.title)
	}
	if where := append(evidence.Strings(d.evidence), d.scope...); len(where) > 0 {
		line += " (" + text.Clip(quoteLine(strings.Join(where, " ")), longestScope) + ")"
	}
	return line + "\n"
}

// startsWithTitle reports whether the body says the title again, as that of an imported paragraph does.
func (d document) startsWithTitle() bool {
	const lead = 40 // for a bullet or an outer heading
	plain := func(s string) string { return strings.Join(strings.Fields(strings.ReplaceAll(s, "**", "")), " ") }
	return strings.Contains(plain(d.body[:min(len(d.body), len(d.title)+lead)]), plain(d.title))
}

// contentsLine is a document's line in a table of contents.
func (d document) contentsLine() string {
	longest := 80
	if d.Kind == item.Skill {
		longest = 250 // its description is all that says when to use it
	}
	return d.ID + ": " + text.Clip(quoteLine(cmp.Or(d.title, text.OneLine(d.body))), longest) + "\n"
}

// quote indents an item's text, and escapes anything in it that looks like ringi's headings or the host's tags.
func quote(s string) string {
	var out strings.Builder
	for line := range strings.Lines(escapeFrame(text.Visible(s))) {
		if line = strings.TrimSuffix(line, "\n"); line != "" {
			out.WriteString("  " + line)
		}
		out.WriteByte('\n')
	}
	return out.String()
}

func quoteLine(s string) string { return escapeFrame(text.VisibleLine(s)) }

func escapeFrame(s string) string {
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
		case r == '<' && clients.IsContextTag(s[i+1:]):
			out.WriteString("&lt;")
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
