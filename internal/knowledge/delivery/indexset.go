package delivery

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/item"
	"ringi/internal/knowledge/evidence"
	"ringi/internal/knowledge/search"
	"ringi/internal/rule"
)

// An indexSet holds all that may be sent in one checkout: the items in force, and the findings that nothing contradicts.
type indexSet struct {
	parts    []*index
	checkout evidence.Checkout
	letters  rule.Case // how the checkout's disk compares paths
}

func openIndexes(h home.Home, checkout project.Project) indexSet {
	indexes := indexSet{checkout: evidence.In(checkout), letters: rule.CaseOf(checkout)}
	for _, key := range checkout.Keys() {
		indexes.add(openIndex(ledgerSource(h, key)))
	}
	if checkout.Revision != "" {
		indexes.add(openIndex(ledgerSource(h, checkout.Revision)))
	}
	for _, outer := range checkout.WithOuter()[1:] {
		indexes.add(openIndex(outerSource(h, outer, checkout)))
	}
	if checkout.Exists() {
		indexes.add(openIndex(findingsSource(h, checkout)))
	}
	return indexes
}

func (set *indexSet) add(ix *index) {
	if set.parts = append(set.parts, ix); ix.delta != nil {
		set.parts = append(set.parts, ix.delta)
	}
}

func (set indexSet) close() {
	for _, ix := range set.parts {
		ix.close()
	}
}

// readWithRepair runs read, and runs it again on a rebuilt index if it met damage.
func readWithRepair[T any](set indexSet, read func() T) T {
	result, damaged := read(), false
	for _, ix := range set.parts {
		if ix.damaged() { // a rebuild empties the index's delta, which comes next in the list
			ix.rebuild()
			damaged = true
		}
	}
	if damaged {
		return read()
	}
	return result
}

// problem is why something in force may be missing.
func (set indexSet) problem() error {
	var err error
	for _, ix := range set.parts {
		err = errors.Join(err, ix.problem)
	}
	return err
}

// stamp changes whenever the content of an index may have changed. It is "" if nothing was ever stored.
func (set indexSet) stamp() string {
	var stamp strings.Builder
	for _, ix := range set.parts {
		if stamp.WriteString(ix.stamp); ix.problem != nil {
			stamp.WriteByte('!')
		}
	}
	return stamp.String()
}

// current finds the version of a document that is now in force.
func (set indexSet) current(h header) (document, bool) {
	for _, ix := range set.parts {
		if ix.personal == h.Personal && ix.findings == (h.Kind == Finding) {
			if d, ok := ix.document(h.ID); ok {
				return d, true
			}
		}
	}
	return document{}, false
}

// live reports whether a finding may be passed on in this checkout. It is true for an item.
func (set indexSet) live(d document) bool {
	return set.evidenceUnchanged(d) && !slices.ContainsFunc(d.newer, func(id string) bool {
		newer, active := set.current(header{Name: Name{ID: id}, Kind: Finding})
		return active && set.evidenceUnchanged(newer)
	})
}

// evidenceUnchanged reports whether the files that a finding cites are unchanged in this checkout.
func (set indexSet) evidenceUnchanged(d document) bool {
	_, changed := set.checkout.Changed(d.evidence)
	return !changed
}

// generalSize is the size of all the facts with no scope.
func (set indexSet) generalSize() (size int) {
	for _, ix := range set.parts {
		stored, _ := strconv.Atoi(ix.Get(generalSizeKey)) // an empty index has none
		size += stored - ix.outdatedSize
	}
	return size
}

// A searchIndex joins all the indexes into one numbered list of documents, for searching.
type searchIndex struct {
	search.Index
	parts  []*index
	starts []int // the number of each part's first document
	routes string
}

func (set indexSet) searchIndex() searchIndex {
	all := searchIndex{parts: set.parts}
	stores := make([]search.Store, len(set.parts))
	var outdated []int
	for i, ix := range set.parts {
		stores[i], all.starts = ix, append(all.starts, len(all.routes))
		for _, doc := range ix.outdated {
			outdated = append(outdated, len(all.routes)+doc)
		}
		all.routes += ix.Get(routesKey)
	}
	all.Index = search.Over(stores...).Without(outdated)
	return all
}

func (all searchIndex) document(doc int) (document, bool) {
	store, number := all.Locate(doc)
	return all.parts[store].documentAt(number)
}

// A Result is an approved item, or a live finding, that a search found.
type Result struct {
	Name
	Kind     item.Kind `json:"kind"`
	Title    string    `json:"title"`
	Body     string    `json:"body"`
	Scope    []string  `json:"scope,omitempty"`
	Evidence []string  `json:"evidence,omitempty"`
	Score    float64   `json:"score"`
}

// Search ranks the items in force in p, and the findings whose evidence is unchanged there. With an error, it also returns
// what could be read.
func Search(h home.Home, p project.Project, query string, limit int) ([]Result, error) {
	indexes := openIndexes(h, p)
	defer indexes.close()
	results := readWithRepair(indexes, func() []Result {
		all, results := indexes.searchIndex(), []Result{}
		for _, hit := range all.Search(query) {
			if len(results) >= limit {
				break
			}
			if found, ok := all.document(hit.Doc); ok && indexes.live(found) {
				results = append(results, Result{
					Name: found.Name, Kind: found.Kind, Title: cmp.Or(found.title, found.ID), Body: found.body,
					Scope: found.scope, Evidence: evidence.Strings(found.evidence), Score: hit.Score,
				})
			}
		}
		return results
	})
	return results, indexes.problem()
}
