// Package search ranks short documents against a request, in English and Japanese.
//
// The score is BM25 over weighted fields. All that does not depend on the query is worked out
// when the index is built, so a query reads one value for each of its terms and nothing else.
package search

import (
	"math"
	"slices"
	"strings"

	"ringi/internal/base/codec"
)

// Version changes whenever the same documents would give another index, so that stored ones are rebuilt.
const Version = "4"

// A Document is what is searched.
type Document struct {
	Title string
	Body  string
	Paths []string // files or globs that it is about; their words count too
}

// The weights of the fields, and BM25's constants.
const (
	titleWeight = 2.5
	pathWeight  = 0.6
	saturation  = 0.8 // k1
	lengthBias  = 0.6 // b
)

// The keys of an index. A caller may keep its own in the same store, under other first letters.
const (
	termKey        = "t"
	countKey       = "n"
	termWeightsKey = "m"
)

// scale turns a fraction into a small whole number, for storing.
const scale = 50

// A Store holds what [Build] made. A key that is absent gives "".
type Store interface{ Get(key string) string }

type memory map[string]string

func (m memory) Get(key string) string { return m[key] }

// An Index searches the documents of one or more stores as one collection.
type Index struct {
	stores []Store
	starts []int // the number of each store's first document
	size   int
	absent []bool // by document, or nil
}

// New indexes documents in memory.
func New(docs []Document) Index { return Over(memory(Build(docs))) }

// Over searches several stores as one. The numbers of the documents continue from one store to the next.
func Over(stores ...Store) Index {
	ix := Index{stores: stores}
	for _, store := range stores {
		count := codec.Reader(store.Get(countKey))
		ix.starts = append(ix.starts, ix.size)
		ix.size += count.Int()
	}
	return ix
}

// Without leaves documents out of every search, and out of the count of those that hold a word.
func (ix Index) Without(docs []int) Index {
	if len(docs) > 0 {
		ix.absent = make([]bool, ix.size)
	}
	for _, doc := range docs {
		if doc < ix.size {
			ix.absent[doc] = true
		}
	}
	return ix
}

// Locate says which store holds a document, and its number there.
func (ix Index) Locate(doc int) (store, local int) {
	for store+1 < len(ix.starts) && ix.starts[store+1] <= doc {
		store++
	}
	return store, doc - ix.starts[store]
}

// Build makes the keys and values of an index.
func Build(docs []Document) map[string]string {
	type occurrence struct {
		doc       int32
		frequency float32
	}
	occurrences := map[string][]occurrence{}
	lengths, total := make([]float64, len(docs)), 0.0
	var count, termWeights codec.Writer
	c := &analyzer{vocabulary: map[string]term{}}
	for i, doc := range docs {
		termWeight := 0.0
		note := func(t term, field float64) {
			list := occurrences[t.text]
			if len(list) == 0 || int(list[len(list)-1].doc) != i {
				list = append(list, occurrence{doc: int32(i)})
				occurrences[t.text] = list
				termWeight += t.weight
			}
			list[len(list)-1].frequency += float32(field)
			lengths[i] += t.weight
		}
		doc.eachTerm(c, func(t term, field float64) {
			note(t, field)
			if t.sound != "" {
				note(term{text: t.sound}, field)
			}
		})
		total += lengths[i]
		termWeights.Int(int(math.Round(termWeight * scale)))
	}
	count.Int(len(docs))

	entries := make(map[string]string, len(occurrences)+2)
	entries[countKey], entries[termWeightsKey] = string(count), string(termWeights)
	for text, list := range occurrences {
		var postings codec.Writer
		previous := 0
		for _, o := range list {
			postings.Int(int(o.doc) - previous)
			postings.Int(impact(float64(o.frequency), lengths[o.doc]*float64(len(docs))/total))
			previous = int(o.doc)
		}
		entries[termKey+text] = string(postings)
	}
	return entries
}

// impact is BM25's share for a term's frequency in a document of some length, where the average length is 1.
func impact(frequency, length float64) int {
	return max(1, int(math.Round(scale*frequency*(saturation+1)/(frequency+saturation*(1-lengthBias+lengthBias*length)))))
}

func (d Document) eachTerm(c *analyzer, visit func(t term, field float64)) {
	for _, t := range c.analyze(d.Title) {
		visit(t, titleWeight)
	}
	for _, t := range c.analyze(d.Body) {
		visit(t, 1)
	}
	// Each word of the paths counts once, since many paths share their first folders.
	for _, t := range distinct(c.analyze(strings.Join(d.Paths, "\n"))) {
		visit(t, pathWeight)
	}
}

// A posting says how strongly one document holds a term.
type posting struct {
	doc    int32
	impact float32
}

func (ix Index) postings(text string) []posting {
	var list []posting
	for i, store := range ix.stores {
		stored := codec.Reader(store.Get(termKey + text))
		list = slices.Grow(list, len(stored)/2)
		for doc := ix.starts[i]; stored.More(); {
			doc += stored.Int()
			if strength := float32(stored.Int()) / scale; doc >= 0 && doc < ix.size && (ix.absent == nil || !ix.absent[doc]) {
				list = append(list, posting{int32(doc), strength})
			}
		}
	}
	return list
}
