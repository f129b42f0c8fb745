package delivery

import (
	"slices"
	"strconv"

	"ringi/internal/knowledge/search"
	"ringi/internal/rule"
)

const (
	// complement is how near the best match the best of the other sort must come.
	// A rule and a fact on one topic add to each other, where two facts are more often rivals.
	complement = 0.85
	// fewestForRule is more than one word, which a request may share with a rule by chance.
	fewestForRule = 1.5
)

// A match is a parcel that a request's words found.
type match struct {
	parcel
	score float64
}

func (m match) due(why cause) due { return due{m.card, why, strconv.FormatFloat(m.score, 'f', 1, 64)} }

// An inquiry is one request, put to the library.
type inquiry struct {
	search.Query
	lib library
	all catalogue
}

// about finds what the request is about, and what it may be about, among the parcels of some routes.
func (q inquiry) about(routes ...route) (strong, weak []match) {
	read := map[int]parcel{}
	sure, unsure := q.About(q.all.taking(routes...), func(doc int) (ok bool) {
		read[doc], ok = q.all.parcel(doc)
		return ok && q.lib.holds(read[doc])
	})
	matches := func(hits []search.Hit) (found []match) {
		for _, hit := range hits {
			found = append(found, match{read[hit.Doc], hit.Score})
		}
		return found
	}
	return matches(sure), matches(unsure)
}

// addMatches adds what the request is about. What the context already has still
// competes, or asking twice would bring the second best.
func (p *plan) addMatches(on occasion) {
	all := p.lib.catalogue()
	q := inquiry{all.Query(on.request), p.lib, all}
	strong, weak := q.about(bySearch, byPath)
	best := 0.0
	if len(strong) > 0 {
		other := bySearch
		if best = strong[0].score; strong[0].route() == bySearch {
			other = byPath
		}
		if others, _ := q.about(other); len(others) > 0 && others[0].score >= complement*best {
			strong = append(strong, others[0])
		}
	}
	// The host loads a skill, but chooses it by its description alone.
	if skills, _ := q.about(byHost); len(skills) > 0 && skills[0].score >= best {
		weak = append(weak, skills[0])
	}
	for _, m := range strong {
		if m.route() != byPath || q.Overlap(m.title+"\n"+m.body) >= fewestForRule && !m.liesOutside(on.certain, p.lib.letters) {
			p.add(m.due(matched))
		} else {
			weak = append(weak, m)
		}
	}
	for _, m := range weak {
		if m.Kind != Finding && p.told.of(m.Name).Outcome == "" && !slices.ContainsFunc(p.titles, func(d due) bool { return d.Name == m.Name }) {
			p.titles = append(p.titles, m.due(resembled))
		}
	}
}

// liesOutside reports whether a request names places, and the parcel's scope holds none of them.
func (p parcel) liesOutside(named []place, letters rule.Case) bool {
	return len(named) > 0 && !slices.ContainsFunc(named, func(at place) bool { return holds(p.scope, at, letters) })
}
