package delivery

import (
	"slices"
	"strconv"

	"ringi/internal/knowledge/search"
	"ringi/internal/rule"
)

const (
	// minComplementShare is the share of the best score that the best match of the other route needs to be sent too. A rule
	// and a fact on one topic add to each other, while of two facts usually only one is meant.
	minComplementShare = 0.85
	// minRuleOverlap is more than one word, which a request may share with a rule by chance.
	minRuleOverlap = 1.5
)

// A match is a document that was found by the words of a request.
type match struct {
	document
	score float64
}

func (m match) selection(why cause) selection {
	return selection{m.header, why, strconv.FormatFloat(m.score, 'f', 1, 64)}
}

// A query is one request, scored against the indexes.
type query struct {
	search.Query
	indexes indexSet
	all     searchIndex
}

// about finds the strong and the weak matches among the documents of some routes.
func (q query) about(routes ...route) (strong, weak []match) {
	read := map[int]document{}
	sure, unsure := q.About(q.all.filterBy(routes...), func(doc int) (ok bool) {
		read[doc], ok = q.all.document(doc)
		return ok && q.indexes.evidenceUnchanged(read[doc])
	})
	matches := func(hits []search.Hit) (found []match) {
		for _, hit := range hits {
			found = append(found, match{read[hit.Doc], hit.Score})
		}
		return found
	}
	return matches(sure), matches(unsure)
}

// addMatches adds the documents that the request is about. Those that were already sent are ranked too. Otherwise, asking
// twice would bring the second best.
func (p *plan) addMatches(on trigger) {
	all := p.indexes.searchIndex()
	q := query{all.Query(on.request), p.indexes, all}
	strong, weak := q.about(bySearch, byPath)
	best := 0.0
	if len(strong) > 0 {
		other := bySearch
		if best = strong[0].score; strong[0].route() == bySearch {
			other = byPath
		}
		if others, _ := q.about(other); len(others) > 0 && others[0].score >= minComplementShare*best {
			strong = append(strong, others[0])
		}
	}
	// The host loads a skill, but chooses it by its description alone.
	if skills, _ := q.about(byHost); len(skills) > 0 && skills[0].score >= best {
		weak = append(weak, skills[0])
	}
	for _, m := range strong {
		if m.route() != byPath || q.Overlap(m.title+"\n"+m.body) >= minRuleOverlap && !m.liesOutside(on.certain, p.indexes.letters) {
			p.add(m.selection(matched))
		} else {
			weak = append(weak, m)
		}
	}
	for _, m := range weak {
		if m.Kind != Finding && p.log.of(m.Name).Outcome == "" && !slices.ContainsFunc(p.titles, func(d selection) bool { return d.Name == m.Name }) {
			p.titles = append(p.titles, m.selection(resembled))
		}
	}
}

// liesOutside reports whether a request names places, and the document's scope includes none of them.
func (d document) liesOutside(named []place, letters rule.Case) bool {
	return len(named) > 0 && !slices.ContainsFunc(named, func(at place) bool { return holds(d.scope, at, letters) })
}
