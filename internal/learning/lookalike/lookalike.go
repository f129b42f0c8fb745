// Package lookalike finds earlier requests that resemble a new one, in English and Japanese, with no model.
//
// The score is a TF-IDF cosine over words and parts of words. Polite phrases are ignored, and grammar, numbers and times
// count for little. The score is lowered if only one request undoes something, or only one is a question.
package lookalike

import (
	"cmp"
	"math"
	"slices"
)

const (
	// One shared word is weak evidence, so the strongest counts for this much less.
	strongestDiscount = 0.35

	questionAndOrder        = 0.3
	questionAndOther        = 0.85
	undoingAndOther         = 0.5
	minDescriptionAgreement = 0.7
)

// The least score of a look-alike. With more requests there are more chance resemblances, so the threshold rises with the
// logarithm of their number. It rises faster in Japanese, where a word has many features.
const (
	fewRequests  = 20
	minThreshold = 0.22
	maxThreshold = 0.7
	englishRise  = 0.07
	japaneseRise = 0.095
)

// A Match is an earlier request that resembles the new one.
type Match struct {
	Index int     // among the requests given to [New]
	Score float64 // from 0 to 1
	Same  bool    // it differs only in courtesies, grammar, width, case or punctuation
}

// Like lists the requests that resemble one: the best first and, of equals, the latest.
func (c *Corpus) Like(request string) (matches []Match) {
	features, summary := c.reader.read(nil, request)
	q, threshold := c.newQuery(distinct(features), summary), c.threshold(summary)
	for i, at := range c.requests {
		t := &c.texts[at]
		if same, score := summary.same(t.summary), c.score(&q, t); same || score > threshold {
			matches = append(matches, Match{Index: i, Score: score, Same: same})
		}
	}
	slices.SortFunc(matches, func(a, b Match) int { return cmp.Or(cmp.Compare(b.rank(), a.rank()), b.Index-a.Index) })
	return matches
}

// Describes reports whether a description of some work fits a request. The work may include both questions and
// instructions.
func Describes(description, request string) bool {
	c := New([]string{description})
	features, s := c.reader.read(nil, request)
	q, t := c.newQuery(distinct(features), s), &c.texts[0]
	factor := agreement(s, t.summary)
	return s.same(t.summary) || c.score(&q, t)/factor*max(factor, minDescriptionAgreement) > minThreshold
}

func (m Match) rank() float64 {
	if m.Same {
		return 1 + m.Score
	}
	return m.Score
}

func distinct(features []feature) []feature {
	kept := features[:0]
	for _, f := range features {
		if weightIn(kept, f.key) == 0 {
			kept = append(kept, f)
		}
	}
	return kept
}

// A query is a request with which others are compared.
type query struct {
	summary
	features []feature
	size     float32
	filter   [16]uint64 // a bit for each feature, which spares most searches
}

func (c *Corpus) newQuery(features []feature, s summary) query {
	q := query{summary: s, features: features, size: c.size(features)}
	for _, f := range features {
		q.filter[f.key>>28] |= 1 << (f.key % 64)
	}
	return q
}

// size is the squared length of a request.
func (c *Corpus) size(features []feature) (size float32) {
	for _, f := range features {
		size += f.weight * f.weight * c.rarity(f.key)
	}
	return size
}

func (c *Corpus) score(q *query, t *text) float64 {
	var shared, strongest float32
	for _, f := range c.featuresOf(t) {
		if q.filter[f.key>>28]&(1<<(f.key%64)) != 0 {
			part := f.weight * weightIn(q.features, f.key) * c.rarity(f.key)
			shared, strongest = shared+part, max(strongest, part)
		}
	}
	if shared == 0 {
		return 0
	}
	if t.size == 0 {
		t.size = c.size(c.featuresOf(t))
	}
	return float64(shared-strongestDiscount*strongest) / math.Sqrt(float64(t.size*q.size)) * agreement(q.summary, t.summary)
}

func (c *Corpus) threshold(s summary) float64 {
	rise := englishRise
	if s.japanese {
		rise = japaneseRise
	}
	return min(minThreshold+rise*c.crowding, maxThreshold)
}

func (s summary) same(other summary) bool {
	return s.letters != noKey && s.letters == other.letters || s.core != noKey && s.core == other.core
}

// agreement lowers the score of two requests that want different things done to one subject.
func agreement(a, b summary) float64 {
	factor := 1.0
	switch {
	case a.asks == b.asks || !a.japanese || !b.japanese:
	case a.asks && b.changes, b.asks && a.changes:
		factor = questionAndOrder
	default:
		factor = questionAndOther
	}
	if a.undoes != b.undoes {
		factor *= undoingAndOther
	}
	return factor
}
