package search

import (
	"slices"

	"ringi/internal/base/codec"
)

// A family is a group of near-identical documents, such as notes written from one template. It counts as one document
// towards a word's rarity, and takes only a few places among the best.
const (
	familyOverlap = 0.6 // the share of their words that a member and the family's first have in common
	mostOfFamily  = 3
	repeatShare   = 0.7 // each further member of a family counts this much of the one before
	sketches      = 12
)

// familiesOf gives each document the number of the first of its family. Each document is the sorted numbers of its words.
//
// Comparing all pairs would take too long. Two documents are compared only if one of their sketches is equal: the least of
// their words under two hash functions (MinHash), which is likely only if they share many.
func familiesOf(docs [][]int32) []int {
	families, firsts := make([]int, len(docs)), map[[3]uint32]int{}
	for doc, words := range docs {
		families[doc] = doc
		var keys [sketches][3]uint32
		for n := range uint32(sketches) {
			keys[n] = [3]uint32{n, leastHash(words, 2*n), leastHash(words, 2*n+1)}
			if first, ok := firsts[keys[n]]; ok && overlap(words, docs[first]) >= familyOverlap {
				families[doc] = first
				break
			}
		}
		if families[doc] == doc {
			for _, key := range keys {
				firsts[key] = doc
			}
		}
	}
	return families
}

func leastHash(words []int32, seed uint32) uint32 {
	least := ^uint32(0)
	for _, word := range words {
		hash := (uint32(word) + 1 + seed<<24) * 0x9E3779B1 //nolint:gosec // a hash
		least = min(least, (hash^hash>>15)*0x85EBCA6B)
	}
	return least
}

func overlap(a, b []int32) float64 {
	shared := 0
	for _, word := range a {
		if _, found := slices.BinarySearch(b, word); found {
			shared++
		}
	}
	return float64(2*shared) / float64(max(1, len(a)+len(b)))
}

// encodeFamilies stores only the documents that are not the first of their family.
func encodeFamilies(families []int) string {
	var w codec.Writer
	for doc, first := range families {
		if first != doc {
			w.Int(doc)
			w.Int(first)
		}
	}
	return string(w)
}

// Best lists the documents with the highest scores, best first, down to least. It lowers the scores of all but the best
// of each family, so that many near-identical notes cannot crowd out a different one.
func (ix Index) Best(scores []float32, least float32, most int) []Hit {
	ix.thinFamilies(scores, least)
	best := make([]Hit, 0, most+1)
	for doc, score := range scores {
		if score <= least {
			continue
		}
		hit := Hit{doc, float64(score)}
		at, _ := slices.BinarySearchFunc(best, hit, byScore)
		if best = slices.Insert(best, at, hit); len(best) > most {
			best, least = best[:most], float32(best[most].Score)
		}
	}
	return best
}

func (ix Index) thinFamilies(scores []float32, least float32) {
	members := map[int][]Hit{}
	for i, store := range ix.stores {
		for r := codec.Reader(store.Get(familiesKey)); r.More(); {
			doc, first := ix.starts[i]+r.Int(), ix.starts[i]+r.Int()
			if max(doc, first) >= len(scores) || scores[doc] <= least {
				continue
			}
			if members[first] == nil {
				members[first], scores[first] = []Hit{{first, float64(scores[first])}}, 0
			}
			hit := Hit{doc, float64(scores[doc])}
			at, _ := slices.BinarySearchFunc(members[first], hit, byScore)
			kept := slices.Insert(members[first], at, hit)
			members[first], scores[doc] = kept[:min(len(kept), mostOfFamily)], 0
		}
	}
	for _, kept := range members {
		share := 1.0
		for _, hit := range kept {
			scores[hit.Doc], share = float32(hit.Score*share), share*repeatShare
		}
	}
}
