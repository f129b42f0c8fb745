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
const Version = "5"

// A Document is what is searched.
type Document struct {
	Title string
	Body  string
	Paths []string // files that it is about; their words count too
	Scope []string // globs; their words count too, but see [Index.WithoutScopes]
}

// The weights of the fields, and BM25's constants.
const (
	titleWeight = 2.5
	pathWeight  = 0.6
	scopeWeight = 0.5
	saturation  = 0.8 // k1
	lengthBias  = 0.6 // b
)

// The keys of an index. A caller may keep its own in the same store, under other first letters.
const (
	termKey        = "t"
	countKey       = "n"
	termWeightsKey = "m"
	familiesKey    = "f"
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

	ignoresScopes bool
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

// WithoutScopes leaves the words of scopes out of every search. A caller that matches paths with the scopes themselves
// would otherwise count them twice.
func (ix Index) WithoutScopes() Index {
	ix.ignoresScopes = true
	return ix
}

// Locate says which store holds a document, and its number there.
func (ix Index) Locate(doc int) (store, local int) {
	for store+1 < len(ix.starts) && ix.starts[store+1] <= doc {
		store++
	}
	return store, doc - ix.starts[store]
}

// An occurrence is how often one document holds a term.
type occurrence struct {
	doc       int32
	frequency float32
	scopeOnly bool
}

// A builder gathers the terms of documents.
type builder struct {
	analyzer    analyzer
	numbers     map[string]int32 // of the terms
	occurrences [][]occurrence   // by term
	words       [][]int32        // by document: its terms, but for pairs and sounds
	lengths     []float64
	total       float64
	termWeights codec.Writer
}

// Build makes the keys and values of an index.
func Build(docs []Document) map[string]string {
	b := builder{analyzer: analyzer{vocabulary: map[string]term{}}, numbers: map[string]int32{}}
	for _, doc := range docs {
		b.add(doc)
	}
	families := familiesOf(b.words)
	var count codec.Writer
	count.Int(len(docs))
	entries := make(map[string]string, len(b.numbers)+3)
	entries[countKey], entries[termWeightsKey], entries[familiesKey] = string(count), string(b.termWeights), encodeFamilies(families)
	lastTerm := make([]int32, len(docs)) // by family, plus one
	for text, number := range b.numbers {
		var postings codec.Writer
		previous, repeats := 0, 0
		for _, o := range b.occurrences[number] {
			step := (int(o.doc) - previous) << 1 // the lowest bit says that only the scope has the term
			if o.scopeOnly {
				step |= 1
			}
			postings.Int(step)
			postings.Int(impact(float64(o.frequency), b.lengths[o.doc]*float64(len(docs))/b.total))
			if lastTerm[families[o.doc]] == number+1 && !o.scopeOnly {
				repeats++
			}
			previous, lastTerm[families[o.doc]] = int(o.doc), number+1
		}
		var head codec.Writer
		head.Int(repeats)
		entries[termKey+text] = string(head) + string(postings)
	}
	return entries
}

func (b *builder) add(d Document) {
	doc := int32(len(b.words)) //nolint:gosec // far fewer than that
	var words []int32
	length, termWeight := 0.0, 0.0
	note := func(t term, field float64) {
		number, known := b.numbers[t.text]
		if !known {
			number = int32(len(b.occurrences)) //nolint:gosec // far fewer than that
			b.numbers[t.text], b.occurrences = number, append(b.occurrences, nil)
		}
		list := b.occurrences[number]
		if len(list) == 0 || list[len(list)-1].doc != doc {
			list = append(list, occurrence{doc: doc, scopeOnly: field == scopeWeight})
			b.occurrences[number] = list
			if termWeight += t.weight; t.weight > pairWeight {
				words = append(words, number)
			}
		}
		list[len(list)-1].frequency += float32(field)
		length += t.weight
	}
	d.eachTerm(&b.analyzer, func(t term, field float64) {
		note(t, field)
		if t.sound != "" {
			note(term{text: t.sound}, field)
		}
	})
	slices.Sort(words)
	b.words, b.lengths, b.total = append(b.words, words), append(b.lengths, length), b.total+length
	b.termWeights.Int(int(math.Round(termWeight * scale)))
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
	for _, t := range distinct(c.analyze(strings.Join(d.Scope, "\n"))) {
		visit(t, scopeWeight)
	}
}

// A posting says how strongly one document holds a term.
type posting struct {
	doc    int32
	impact float32
}

// postings also counts those of the documents that only repeat an earlier member of their family.
func (ix Index) postings(text string) (list []posting, repeats int) {
	for i, store := range ix.stores {
		stored := codec.Reader(store.Get(termKey + text))
		repeats += stored.Int()
		list = slices.Grow(list, len(stored)/2)
		for doc := ix.starts[i]; stored.More(); {
			step := stored.Int()
			doc += step >> 1
			ignored := ix.ignoresScopes && step&1 == 1
			if strength := float32(stored.Int()) / scale; doc >= 0 && doc < ix.size && !ignored && (ix.absent == nil || !ix.absent[doc]) {
				list = append(list, posting{int32(doc), strength})
			}
		}
	}
	return list, repeats
}
