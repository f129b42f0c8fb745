package search

import (
	"cmp"
	"math"
	"slices"

	"ringi/internal/base/codec"
)

// A Hit is a document that matches, by its number in the index.
type Hit struct {
	Doc   int
	Score float64
}

const (
	// unseenDocs are added to the number of documents, so that with only two items a word that is in both is still rare.
	unseenDocs = 20
	// A long text is searched by its start and its end, where people put what they ask for.
	queryEnds     = 1500
	nearDuplicate = 0.5
	// everydayShare is how much a word counts that people use on any subject.
	everydayShare = 0.85
)

// A queryTerm is a term of a query, with the documents that contain it.
type queryTerm struct {
	term
	importance float64 // its weight times its rarity; 1 for a word that is in one document
	postings   []posting
	everyday   bool
}

// Search ranks every document that shares a term with the query, best first.
func (ix Index) Search(query string) []Hit {
	scores := make([]float32, ix.size)
	for _, t := range queryTermsOf(query) {
		found := ix.lookUp(t)
		for _, p := range found.postings {
			scores[p.doc] += float32(found.importance) * p.impact
		}
	}
	return ranked(scores, 0)
}

// Similar finds the near-duplicates of a document, closest first. The score is the share of their terms that they have in common.
func (ix Index) Similar(doc Document) []Hit {
	var terms []term
	doc.eachTerm(new(analyzer), func(t term, _ float64) { terms = append(terms, t) })
	shared, termWeight := make([]float32, ix.size), 0.0
	for _, t := range distinct(terms) {
		termWeight += t.weight
		postings, _ := ix.postings(t.text)
		for _, p := range postings {
			shared[p.doc] += float32(t.weight)
		}
	}
	for i, store := range ix.stores {
		termWeights := codec.Reader(store.Get(termWeightsKey))
		for n := ix.starts[i]; termWeights.More() && n < ix.size; n++ {
			if both := float32(termWeight) + float32(termWeights.Int())/scale; both > 0 {
				shared[n] = min(1, 2*shared[n]/both)
			}
		}
	}
	return ranked(shared, nearDuplicate)
}

func endsOf(query string) string {
	if len(query) > 2*queryEnds {
		return query[:queryEnds] + "\n" + query[len(query)-queryEnds:]
	}
	return query
}

func queryTermsOf(query string) []term {
	return distinct((&analyzer{isQuery: true}).analyze(endsOf(query)))
}

func (ix Index) lookUp(t term) queryTerm {
	postings, repeats := ix.postings(t.text)
	found := queryTerm{t, t.weight * ix.Rarity(len(postings)-repeats), postings, isVague(t.text) || isEveryday(t.text)}
	if found.everyday {
		found.importance *= everydayShare
	}
	return found
}

// Rarity is how much it says of a document that it is one of so many. It is 1 for the only one, and near 0 for all.
func (ix Index) Rarity(documents int) float64 { return ix.rarity(max(1, documents)) / ix.rarity(1) }

func (ix Index) rarity(documents int) float64 {
	return math.Log(float64(ix.size+unseenDocs+1) / (float64(documents) + 0.5))
}

func ranked(scores []float32, least float32) []Hit {
	var hits []Hit
	for doc, score := range scores {
		if score > 0 && score >= least {
			hits = append(hits, Hit{doc, float64(score)})
		}
	}
	slices.SortFunc(hits, byScore)
	return hits
}

func byScore(a, b Hit) int { return cmp.Or(cmp.Compare(b.Score, a.Score), a.Doc-b.Doc) }

// distinct keeps the first of each term.
func distinct(terms []term) []term {
	seen := make(map[string]bool, len(terms))
	return slices.DeleteFunc(terms, func(t term) bool {
		repeated := seen[t.text]
		seen[t.text] = true
		return repeated
	})
}
