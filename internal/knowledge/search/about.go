package search

import (
	"math"
	"slices"
)

// How sure a match must be. A word that only one document holds, once, scores 1 there.
const (
	leastScore    = 0.6  // what a query of no length would need
	scorePerSize  = 0.15 // a longer query meets more documents by chance
	leastTelling  = 0.75 // what a match needs when its everyday words count for little
	everydayTells = 0.4  // of their score
	unknownPiece  = 0.5  // of its worth: a piece of Japanese that no document holds is often no word at all
	closeToBest   = 0.85 // a runner-up this close may as well be the one that was meant
	closerEach    = 0.15 // and each after it must come this much closer
	novelty       = 0.45 // it gains this much on terms that the better matches lack; a look-alike has none
	otherTopic    = 0.5  // of the best score, on terms that the better matches lack
	weakShare     = 0.85 // of the bar, for a weak match
	crowdedRarity = 5    // of a word that one document holds, among some two hundred
	sure          = 1.5  // times the bar. Below it, many near ties are a sign of chance
	mostUnsure    = 2
	mostStrong    = 5
	mostWeak      = 1
	mostTried     = 60
)

// A Query is a request, scored against every document.
type Query struct {
	ix     Index
	clues  []clue
	scores []float32
	bar    float64 // for a match's score
	gate   float64 // for what it has in telling words
}

// Query scores a request.
func (ix Index) Query(request string) Query {
	q := Query{ix: ix, clues: ix.clues(request)}
	q.scores = ix.score(q.clues)
	size := 0.0
	for _, c := range q.clues {
		if len(c.postings) == 0 && c.isPiece() {
			c.worth *= unknownPiece
		}
		size += c.worth
	}
	// Among few documents, a match by chance is rare.
	crowding := min(1, math.Sqrt(ix.rarity(1)/crowdedRarity))
	q.bar = crowding * (leastScore + scorePerSize*math.Pow(size, 0.75))
	q.gate = crowding * leastTelling
	return q
}

// About finds the few documents that the request is about, and those that it may be about.
//
// Ranking alone always has a winner. So a match must also clear a bar that rises with the request's
// length, share more with it than an everyday word or two, and be either close to the best or good on terms that no better match explains.
// The filter is asked of every document; admit, which may be slow, only of the leaders.
func (q Query) About(filter, admit func(doc int) bool) (strong, weak []Hit) {
	explained := make([]bool, len(q.clues))
	best := 0.0
	for _, hit := range q.leaders(filter) {
		if len(strong) == mostStrong || len(strong) >= mostUnsure && hit.Score < sure*q.bar || hit.Score < otherTopic*best {
			break
		}
		if q.telling(hit.Doc) < q.gate {
			continue
		}
		own, near := q.unexplained(hit.Doc, explained), closeToBest+closerEach*float64(max(0, len(strong)-1))
		wanted := hit.Score >= q.bar && hit.Score+novelty*own >= near*best || own >= max(sure*q.bar, otherTopic*best)
		switch {
		case wanted && admit(hit.Doc):
			strong, best = append(strong, hit), max(best, hit.Score)
			for i, c := range q.clues {
				explained[i] = explained[i] || c.impactOn(hit.Doc) > 0
			}
		case !wanted && len(strong) == 0 && len(weak) < mostWeak && admit(hit.Doc):
			weak = append(weak, hit)
		}
	}
	return strong, weak
}

// Overlap is how many of the request's words a text holds. A vague word, or a piece of one, counts for less than 1.
func (q Query) Overlap(text string) float64 {
	held, count := termsOf(text), 0.0
	for _, c := range q.clues {
		if slices.ContainsFunc(held, func(t term) bool { return t.text == c.text }) {
			count += c.weight
		}
	}
	return count
}

// leaders are the best matches that pass the filter, best first.
func (q Query) leaders(filter func(doc int) bool) []Hit {
	least := float32(weakShare * q.bar)
	leaders := make([]Hit, 0, mostTried+1)
	for doc, score := range q.scores {
		if score <= least || !filter(doc) {
			continue
		}
		hit := Hit{doc, float64(score)}
		at, _ := slices.BinarySearchFunc(leaders, hit, byScore)
		if leaders = slices.Insert(leaders, at, hit); len(leaders) > mostTried {
			leaders, least = leaders[:mostTried], float32(leaders[mostTried].Score)
		}
	}
	return leaders
}

// telling is a document's score with its everyday words discounted. Such words help to choose among
// matches, but "wait" or "go back" is no sign of a topic, however few documents hold it.
func (q Query) telling(doc int) float64 {
	score := 0.0
	for _, c := range q.clues {
		if c.everyday {
			c.worth *= everydayTells
		}
		score += c.worth * c.impactOn(doc)
	}
	return score
}

func (q Query) unexplained(doc int, explained []bool) float64 {
	score := 0.0
	for i, c := range q.clues {
		if !explained[i] {
			score += c.worth * c.impactOn(doc)
		}
	}
	return score
}

func (c clue) impactOn(doc int) float64 {
	at, found := slices.BinarySearchFunc(c.postings, doc, func(p posting, doc int) int { return int(p.doc) - doc })
	if !found {
		return 0
	}
	return float64(c.postings[at].impact)
}
