package snapshot

import (
	"encoding/binary"

	"ringi/internal/base/project"
	"ringi/internal/rule"
)

// writer appends fields. Each method has a twin in [reader].
type writer struct{ data []byte }

// reader takes fields from a part whose checksum was right. Past the end it yields zero values.
type reader struct{ rest string }

func (r *reader) more() bool { return r.rest != "" }

func (r *reader) take(n int) string {
	n = min(max(n, 0), len(r.rest))
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (w *writer) number(n int) { w.data = binary.AppendUvarint(w.data, uint64(n)) }

func (r *reader) number() int {
	n := 0
	for shift := 0; r.more(); shift += 7 {
		b := r.take(1)[0]
		if n |= int(b&0x7F) << shift; b < 0x80 {
			break
		}
	}
	return n
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

func (w *writer) text(s string) {
	w.number(len(s))
	w.data = append(w.data, s...)
}

func (r *reader) text() string { return r.take(r.number()) }

func (w *writer) texts(list []string) {
	w.number(len(list))
	for _, s := range list {
		w.text(s)
	}
}

func (r *reader) texts() []string {
	var list []string
	for n := r.number(); n > 0 && r.more(); n-- {
		list = append(list, r.text())
	}
	return list
}

// fixed writes numbers that can be found by their position.
func (w *writer) fixed(numbers ...uint32) {
	for _, n := range numbers {
		w.data = binary.LittleEndian.AppendUint32(w.data, n)
	}
}

func (r *reader) fixed() uint32 {
	if b := r.take(4); len(b) == 4 {
		return uint32(b[0]) | uint32(b[1])<<8 | uint32(b[2])<<16 | uint32(b[3])<<24
	}
	return 0
}

func (w *writer) span(s span) { w.fixed(s.offset, s.length, s.sum) }

func (r *reader) span() span { return span{r.fixed(), r.fixed(), r.fixed()} }

func (w *writer) rule(r Rule) {
	for _, s := range [...]string{string(r.Ledger), r.ID, r.Title, r.File, r.ApprovedBy} {
		w.text(s)
	}
	w.texts(r.Scope)
}

func (r *reader) rule() Rule {
	return Rule{Ledger: project.Key(r.text()), ID: r.text(), Title: r.text(), File: r.text(), ApprovedBy: r.text(), Scope: r.texts()}
}

func (w *writer) constraint(c rule.Constraint) {
	for _, n := range [...]int{c.Line, c.MinDistinct, bit(c.Secret), int(c.When), int(c.Action)} {
		w.number(n)
	}
	for _, s := range [...]string{c.Content, string(c.Check), c.Path, c.Command, c.CommandRegex, c.Tool, c.Instead} {
		w.text(s)
	}
	w.texts(c.Unless)
}

func (r *reader) constraint() rule.Constraint {
	return rule.Constraint{
		Line: r.number(), MinDistinct: r.number(), Secret: r.number() == 1, When: rule.When(r.number()), Action: rule.Action(r.number()),
		Content: r.text(), Check: rule.Check(r.text()), Path: r.text(), Command: r.text(), CommandRegex: r.text(), Tool: r.text(), Instead: r.text(),
		Unless: r.texts(),
	}
}

func (w *writer) generated(g Generated) {
	w.number(int(g.Kind))
	w.text(g.ID)
	w.texts(g.Digests)
	w.texts(g.Tools)
	w.number(bit(g.Dormant))
	w.texts(g.Unapproved)
}

func (r *reader) generated() Generated {
	return Generated{Kind: Kind(r.number()), ID: r.text(), Digests: r.texts(), Tools: r.texts(), Dormant: r.number() == 1, Unapproved: r.texts()}
}
