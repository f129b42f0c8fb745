// Package search ranks short documents against a request, in English and Japanese.
//
// The score is BM25 over weighted fields. All that does not depend on the query is worked out
// when the index is built, so a query reads one value for each of its terms and nothing else.
package search

import (
	"slices"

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
