package search

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// A word that occurs once, in only one document, scores 1 there.
const (
	baseThreshold      = 0.6  // the score that shows the shortest query to be about a document
	thresholdPerSize   = 0.15 // a longer query matches more documents by chance
	minTopicScore      = 0.75 // the score that it needs once its everyday words are discounted
	everydayTopicShare = 0.4  // how much an everyday word counts towards that
	unknownPieceShare  = 0.5  // how much a piece of Japanese counts that is in no document: it is often no word
	crowdedRarity      = 5.0  // the rarity of a word that is in one of about two hundred documents
)

const (
	maxAsks = 8
	// askShare is the share of the best score that the best match of each ask gets at least.
	askShare = 0.9
)

// Relevance says how well each document answers a text. Unlike BM25's scores, its figures can be compared between texts.
type Relevance struct {
	// Scores has one for each document. At 1, a match is too good to be chance.
	Scores []float32
	// HasTopic says that some document reaches 1, and not by everyday words alone. "Wait" and "go back" have no topic,
	// however few documents hold those words.
	HasTopic bool

	terms map[string]queryTerm
}

// Relevance scores each document by the whole of some asks, or by the one ask that it answers best if that gives more.
// So a short ask is not drowned by a long one beside it.
func (ix Index) Relevance(asks ...string) Relevance {
	known := map[string]queryTerm{}
	r := Relevance{Scores: make([]float32, ix.size), terms: known}
	var whole []queryTerm
	parts := make([][]queryTerm, 0, len(asks))
	for _, ask := range asks {
		var part []queryTerm
		for _, t := range queryTermsOf(ask) {
			if _, seen := known[t.text]; !seen {
				known[t.text] = ix.lookUp(t)
				whole = append(whole, known[t.text])
			}
			part = append(part, known[t.text])
		}
		parts = append(parts, part)
	}
	top, hasTopic := ix.weigh(whole, r.Scores)
	r.HasTopic = hasTopic
	if len(parts) < 2 {
		return r
	}
	scores := make([]float32, ix.size)
	for _, part := range parts {
		clear(scores)
		if best, hasTopic := ix.weigh(part, scores); hasTopic {
			r.HasTopic, scores[best] = true, max(scores[best], askShare*r.Scores[top])
		}
		for _, t := range part {
			for _, p := range t.postings {
				if scores[p.doc] > r.Scores[p.doc] {
					r.Scores[p.doc] = scores[p.doc]
				}
			}
		}
	}
	return r
}

// Overlap is how many of the words of the asks a text holds. A vague word, or a piece of one, counts for less than 1.
func (r Relevance) Overlap(text string) (count float64) {
	for _, t := range distinct(termsOf(text)) {
		count += r.terms[t.text].weight
	}
	return count
}

// weigh fills in the scores for some terms, and finds their best match.
func (ix Index) weigh(terms []queryTerm, scores []float32) (best int, hasTopic bool) {
	size := 0.0
	for _, t := range terms {
		if len(t.postings) == 0 && t.isPiece() {
			t.importance *= unknownPieceShare
		}
		size += t.importance
	}
	// Among few documents, a match by chance is rare.
	crowding := min(1, math.Sqrt(ix.rarity(1)/crowdedRarity))
	unit := 1 / (crowding * (baseThreshold + thresholdPerSize*math.Pow(size, 0.75)))
	for _, t := range terms {
		importance := float32(t.importance * unit)
		for _, p := range t.postings {
			if scores[p.doc] += importance * p.impact; scores[p.doc] > scores[best] {
				best = int(p.doc)
			}
		}
	}
	return best, len(scores) > 0 && scores[best] >= 1 && topicScore(terms, best) >= crowding*minTopicScore
}

func topicScore(terms []queryTerm, doc int) (score float64) {
	for _, t := range terms {
		at, found := slices.BinarySearchFunc(t.postings, doc, func(p posting, doc int) int { return int(p.doc) - doc })
		if t.everyday {
			t.importance *= everydayTopicShare
		}
		if found {
			score += t.importance * float64(t.postings[at].impact)
		}
	}
	return score
}

// Asks cuts a request into its sentences, clauses and the entries of its lists. Of many, the middle ones stay together.
func Asks(request string) []string {
	request = endsOf(request)
	var asks []string
	start := 0
	for at, r := range request {
		_, size := utf8.DecodeRuneInString(request[at:])
		end := at + size
		if strings.ContainsRune("\n。、？！；", r) || strings.ContainsRune(".,?!;", r) && strings.HasPrefix(request[end:], " ") {
			asks, start = append(asks, request[start:end]), end
		}
	}
	asks = slices.DeleteFunc(append(asks, request[start:]), func(ask string) bool { return strings.TrimSpace(ask) == "" })
	if extra := len(asks) - maxAsks; extra > 0 {
		from, to := maxAsks/2, maxAsks/2+extra+1
		asks = slices.Replace(asks, from, to, strings.Join(asks[from:to], ""))
	}
	return asks
}

// Mentions returns a test of whether a text has the words of a phrase, in any of their forms and in either language.
func Mentions(text string) func(phrase string) bool {
	held := termsOf(endsOf(text))
	return func(phrase string) bool {
		return !slices.ContainsFunc(termsOf(phrase), func(want term) bool {
			return !slices.ContainsFunc(held, func(t term) bool { return t.text == want.text })
		})
	}
}
