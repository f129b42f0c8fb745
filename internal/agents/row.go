package agents

import (
	"cmp"
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	"ringi/internal/base/text"
	"ringi/internal/base/workday"
)

// The third consecutive rejection starts a cooldown of 14 business days.
const (
	rejectionsBeforeCooldown = 3
	cooldownDays             = 14
)

// A Row is one agent's line in AGENTS.md. A day that the row lacks is zero.
type Row struct {
	Slug        string
	Description string

	Fired, Adopted, Deleted workday.Day
	Rejected                workday.Day
	Rejections              int // consecutive
	CooldownUntil           workday.Day

	Line    int // from 1; 0 for a row that is not written yet
	wrapped int // how many more lines it takes
}

// WasAdopted reports whether the last decision on the agent was to adopt it.
func (r Row) WasAdopted() bool { return !r.Adopted.IsZero() && !r.Rejected.After(r.Adopted) }

// Active reports whether the agent is adopted, and not deleted since.
func (r Row) Active() bool { return r.WasAdopted() && r.Deleted.Before(r.Adopted) }

// WasRejected reports whether the last decision on the agent was to reject it.
func (r Row) WasRejected() bool { return !r.Rejected.IsZero() && !r.WasAdopted() }

// CooldownEnd is the last day of the cooldown, or zero if there is none. It is calculated if the row does not state it.
func (r Row) CooldownEnd() workday.Day {
	switch {
	case r.WasAdopted():
		return workday.Day{}
	case r.CooldownUntil.IsZero() && r.Rejections >= rejectionsBeforeCooldown:
		return workday.After(r.Rejected, cooldownDays)
	}
	return r.CooldownUntil
}

// InCooldown reports whether the agent's domain is not to be offered today.
func (r Row) InCooldown(today workday.Day) bool { return !today.After(r.CooldownEnd()) }

// String is the row as ringi writes it.
func (r Row) String() string {
	state := fmt.Sprintf("adopted:%s / deleted:-", r.Adopted)
	switch {
	case r.WasRejected():
		state = fmt.Sprintf("rejected:%s (%d) / cooldown_until:%s", r.Rejected, r.Rejections, orDash(r.CooldownEnd()))
	case !r.Active():
		state = fmt.Sprintf("adopted:%s / deleted_at:%s", r.Adopted, r.Deleted)
	}
	return fmt.Sprintf("- [%s](%[1]s.md) — %s [fired:%s / %s]", r.Slug, escape(r.Description), orDash(r.Fired), state)
}

func orDash(day workday.Day) string {
	if day.IsZero() {
		return "-"
	}
	return day.String()
}

// markup lists the characters that Markdown, or the reader of fields, could take for syntax in a description.
const markup = "\\[]<>`*:："

func escape(description string) string {
	description = text.VisibleLine(description)
	var out strings.Builder
	for i, r := range description {
		if strings.ContainsRune(markup, r) && (r != ':' && r != '：' || endsWithFieldName(description[:i])) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

func unescape(description string) string {
	var out strings.Builder
	for i := 0; i < len(description); i++ {
		if next, _ := utf8.DecodeRuneInString(description[i+1:]); description[i] == '\\' && strings.ContainsRune(markup, next) {
			i++
		}
		out.WriteByte(description[i])
	}
	return out.String()
}

// parseRow reads a line that has no line end. It is false for any line but a list item that links to an agent.
func parseRow(line string) (Row, []field, bool) {
	item := strings.TrimLeft(line, blank+text.BOM)
	link := strings.TrimLeft(item, "-+・.)"+digits+emphasis+blank)
	_, rest, linked := strings.Cut(link, "](")
	target, rest, closed := strings.Cut(rest, ")")
	if link == item || !strings.HasPrefix(link, "[") || !linked || !closed {
		return Row{}, nil, false
	}
	slug, ok := slugOf(target)
	fields, start := findFields(line, len(line)-len(rest))
	if !ok || len(fields) == 0 {
		return Row{}, nil, false
	}
	// Emphasis marks and brackets next to the link or the fields are not part of the description.
	description := strings.TrimSpace(strings.TrimRight(strings.TrimLeft(line[len(line)-len(rest):start], emphasis), emphasis+"(（［"))
	row := Row{Slug: slug, Description: unescape(strings.TrimSpace(strings.TrimLeft(description, "—–-―:：")))}
	for _, f := range fields {
		row.setField(f)
	}
	return row, fields, true
}

func slugOf(target string) (string, bool) {
	target, _, _ = strings.Cut(target, ` "`) // the link's title
	if target = strings.TrimSpace(target); strings.HasSuffix(target, ".md>") {
		target = strings.TrimPrefix(strings.TrimSuffix(target, ">"), "<")
	}
	name := path.Base(strings.ReplaceAll(target, `\`, "/"))
	if strings.EqualFold(path.Ext(name), ".md") {
		name = name[:len(name)-len(".md")]
	}
	return name, strings.Trim(name, "./") != "" && !strings.ContainsAny(name, "<>:")
}

// setField keeps the later of two days, so that `deleted:-` does not undo a `deleted_at` beside it.
func (r *Row) setField(f field) {
	day := map[fieldName]*workday.Day{
		fired: &r.Fired, adopted: &r.Adopted, deleted: &r.Deleted, rejected: &r.Rejected, cooldown: &r.CooldownUntil,
	}[f.name]
	if f.day.IsZero() || f.day.Before(*day) {
		return
	}
	if *day = f.day; f.name == rejected {
		r.Rejections = cmp.Or(f.count, r.Rejections+1)
	}
}
