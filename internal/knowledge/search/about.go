package search

import (
	"math"
	"slices"
)

// The thresholds of a match. A word that occurs once, in only one document, scores 1 there.
const (
	baseThreshold      = 0.6  // the score that the shortest query needs
	thresholdPerSize   = 0.15 // a longer query matches more documents by chance
	minTopicScore      = 0.75 // the score that a match needs once its everyday words are discounted
	everydayTopicShare = 0.4  // how much an everyday word counts towards that
	unknownPieceShare  = 0.5  // how much a piece of Japanese counts that is in no document: it is often no word
	closeToBest        = 0.85 // a runner-up this close may as well be the one that was meant
	closerEach         = 0.15 // and each after it must come this much closer
	novelty            = 0.45 // a runner-up's bonus for terms that the better matches lack
	otherTopic         = 0.5  // a second topic needs this share of the best score, from such terms alone
	weakShare          = 0.85 // the share of the threshold that a weak match needs
	crowdedRarity      = 5    // the rarity of a word that is in one of about two hundred documents
	confidentFactor    = 1.5  // below this multiple of the threshold, many close scores suggest chance
	maxUnconfident     = 2
	maxStrong          = 5
	maxWeak            = 1
	maxTopHits         = 60
)

// A Query is a request, scored against every document.
type Query struct {
	ix             Index
	queryTerms     []queryTerm
	scores         []float32
	threshold      float64 // for a match's score
	topicThreshold float64 // for its score with everyday words discounted
}

// Query scores a request.
func (ix Index) Query(request string) Query {
	q := Query{ix: ix, queryTerms: ix.queryTerms(request)}
	q.scores = ix.score(q.queryTerms)
	size := 0.0
	for _, c := range q.queryTerms {
		if len(c.postings) == 0 && c.isPiece() {
			c.importance *= unknownPieceShare
		}
		size += c.importance
	}
	// Among few documents, a match by chance is rare.
	crowding := min(1, math.Sqrt(ix.rarity(1)/crowdedRarity))
	q.threshold = crowding * (baseThreshold + thresholdPerSize*math.Pow(size, 0.75))
	q.topicThreshold = crowding * minTopicScore
	return q
}

// About finds the few documents that the request is about, and those that it may be about.
//
// A ranking always has a winner, even if nothing is relevant. So a match must pass a threshold that rises with the
// request's length, and share more than an everyday word or two with it. It must also be close to the best match, or score
// well on terms that no better match has. The filter is called for every document; accept, which may be slow, only for the
// top hits.
func (q Query) About(filter, accept func(doc int) bool) (strong, weak []Hit) {
	explained := make([]bool, len(q.queryTerms))
	best := 0.0
	for _, hit := range q.topHits(filter) {
		if len(strong) == maxStrong || len(strong) >= maxUnconfident && hit.Score < confidentFactor*q.threshold || hit.Score < otherTopic*best {
			break
		}
		if q.topicScore(hit.Doc) < q.topicThreshold {
			continue
		}
		own, near := q.unexplained(hit.Doc, explained), closeToBest+closerEach*float64(max(0, len(strong)-1))
		wanted := hit.Score >= q.threshold && hit.Score+novelty*own >= near*best || own >= max(confidentFactor*q.threshold, otherTopic*best)
		switch {
		case wanted && accept(hit.Doc):
			strong, best = append(strong, hit), max(best, hit.Score)
			for i, c := range q.queryTerms {
				explained[i] = explained[i] || c.impactOn(hit.Doc) > 0
			}
		case !wanted && len(strong) == 0 && len(weak) < maxWeak && accept(hit.Doc):
			weak = append(weak, hit)
		}
	}
	return strong, weak
}

// Overlap is how many of the request's words a text holds. A vague word, or a piece of one, counts for less than 1.
func (q Query) Overlap(text string) float64 {
	held, count := termsOf(text), 0.0
	for _, c := range q.queryTerms {
		if slices.ContainsFunc(held, func(t term) bool { return t.text == c.text }) {
			count += c.weight
		}
	}
	return count
}

// topHits are the best matches that pass the filter, best first.
func (q Query) topHits(filter func(doc int) bool) []Hit {
	least := float32(weakShare * q.threshold)
	topHits := make([]Hit, 0, maxTopHits+1)
	for doc, score := range q.scores {
		if score <= least || !filter(doc) {
			continue
		}
		hit := Hit{doc, float64(score)}
		at, _ := slices.BinarySearchFunc(topHits, hit, byScore)
		if topHits = slices.Insert(topHits, at, hit); len(topHits) > maxTopHits {
			topHits, least = topHits[:maxTopHits], float32(topHits[maxTopHits].Score)
		}
	}
	return topHits
}

// topicScore is a document's score with its everyday words discounted. Such words help to choose among matches, but "wait"
// or "go back" does not indicate a topic, however few documents contain it.
func (q Query) topicScore(doc int) float64 {
	score := 0.0
	for _, c := range q.queryTerms {
		if c.everyday {
			c.importance *= everydayTopicShare
		}
		score += c.importance * c.impactOn(doc)
	}
	return score
}

func (q Query) unexplained(doc int, explained []bool) float64 {
	score := 0.0
	for i, c := range q.queryTerms {
		if !explained[i] {
			score += c.importance * c.impactOn(doc)
		}
	}
	return score
}

func (c queryTerm) impactOn(doc int) float64 {
	at, found := slices.BinarySearchFunc(c.postings, doc, func(p posting, doc int) int { return int(p.doc) - doc })
	if !found {
		return 0
	}
	return float64(c.postings[at].impact)
}
