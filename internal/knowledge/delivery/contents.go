package delivery

import (
	"cmp"
	"slices"

	"ringi/internal/host"
)

// How many titles one event may list.
const (
	mostOfArea   = 6
	mostRunnerUp = 3
)

// A contentsRow is a document that is listed by its title, so that the model can judge whether to read it.
type contentsRow struct {
	selection
	line string
}

// addContents lists what was not sent: the facts that are scoped to the event's places, then the next best matches.
// Titles that were listed before count too, so that more work in one place does not list it all.
func (p *plan) addContents(r ranking, rest []match) {
	left := min(contentsLimit-p.budget.contents, p.budget.leftInWindow()-p.budget.reserved/2) - host.Length(titlesHeading) - roomForCount
	list := func(d document, keep int) {
		listed := p.log.of(d.Name).Outcome == Titled || slices.ContainsFunc(p.contents, func(row contentsRow) bool { return row.Name == d.Name })
		if line := d.contentsLine(); !listed && d.Kind != Finding && !p.has(d.header) && host.Length(line)+keep <= left {
			left -= host.Length(line)
			p.contents = append(p.contents, contentsRow{selection{header: d.header, cause: resembled}, line})
		}
	}
	for _, doc := range p.unsentHere(r) {
		if d, ok := r.document(doc); ok {
			list(d, 0)
		}
	}
	for _, m := range rest[:min(len(rest), mostRunnerUp)] {
		list(m.document, contentsLimit/2) // the other half is kept for the places that the turn will go to
	}
}

// unsentHere lists the best of the facts about the event's places that the context lacks, and counts the others.
func (p *plan) unsentHere(r ranking) []int {
	var docs []int
	for doc, h := range r.here {
		if h.Route == local && doc < len(r.scores) && !p.has(h) {
			docs = append(docs, doc)
		}
	}
	slices.SortFunc(docs, func(a, b int) int { return cmp.Or(cmp.Compare(r.scores[b], r.scores[a]), a-b) })
	p.unlisted = max(0, len(docs)-mostOfArea)
	return docs[:len(docs)-p.unlisted]
}
