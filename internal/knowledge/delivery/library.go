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

// A library is all that may reach one reader: what is in force, and the findings that nothing contradicts.
type library struct {
	shelves  []*shelf
	checkout evidence.Checkout
	letters  rule.Case // how the reader's disk compares paths
}

func openLibrary(h home.Home, reader project.Project) library {
	lib := library{checkout: evidence.In(reader), letters: rule.CaseOf(reader)}
	for _, key := range reader.Keys() {
		lib.add(openShelf(ledgerSource(h, key)))
	}
	if reader.Exists() {
		lib.add(openShelf(findingsSource(h, reader)))
	}
	return lib
}

func (l *library) add(s *shelf) {
	if l.shelves = append(l.shelves, s); s.annex != nil {
		l.shelves = append(l.shelves, s.annex)
	}
}

func (l library) close() {
	for _, s := range l.shelves {
		s.close()
	}
}

// consult runs read, and runs it again on a rebuilt index if it met damage.
func consult[T any](l library, read func() T) T {
	result, damaged := read(), false
	for _, s := range l.shelves {
		if s.damaged() { // this empties its annex, which comes after it
			s.rebuild()
			damaged = true
		}
	}
	if damaged {
		return read()
	}
	return result
}

// problem is why something in force may be missing.
func (l library) problem() error {
	var err error
	for _, s := range l.shelves {
		err = errors.Join(err, s.problem)
	}
	return err
}

// stamp changes whenever the library may have. It is "" if nothing was ever stored.
func (l library) stamp() string {
	var stamp strings.Builder
	for _, s := range l.shelves {
		if stamp.WriteString(s.stamp); s.problem != nil {
			stamp.WriteByte('!')
		}
	}
	return stamp.String()
}

// current is the version now in force of something that was on a shelf.
func (l library) current(c card) (parcel, bool) {
	for _, s := range l.shelves {
		if s.personal == c.Personal && s.findings == (c.Kind == Finding) {
			if p, ok := s.parcel(c.ID); ok {
				return p, true
			}
		}
	}
	return parcel{}, false
}

// holds reports whether a parcel may be sent to this reader, which for a finding takes unchanged evidence.
func (l library) holds(p parcel) bool {
	_, changed := l.checkout.Changed(p.evidence)
	return !changed
}

// A catalogue is the library as the search sees it: one numbered list.
type catalogue struct {
	search.Index
	shelves []*shelf
	routes  string
}

func (l library) catalogue() catalogue {
	c := catalogue{shelves: l.shelves}
	stores := make([]search.Store, len(l.shelves))
	var outdated []int
	for i, s := range l.shelves {
		stores[i] = s
		for _, doc := range s.outdated {
			outdated = append(outdated, len(c.routes)+doc)
		}
		c.routes += s.Get(routesKey)
	}
	c.Index = search.Over(stores...).Without(outdated)
	return c
}

// taking is a filter for the documents of some routes.
func (c catalogue) taking(routes ...route) func(doc int) bool {
	return func(doc int) bool { return doc < len(c.routes) && slices.Contains(routes, route(c.routes[doc])) }
}

func (c catalogue) parcel(doc int) (parcel, bool) {
	store, local := c.Locate(doc)
	s := c.shelves[store]
	return s.parcel(s.Get(docKey + strconv.Itoa(local)))
}

// A Result is an approved item, or a finding that holds, that a search found.
type Result struct {
	Name
	Kind     item.Kind `json:"kind"`
	Title    string    `json:"title"`
	Body     string    `json:"body"`
	Scope    []string  `json:"scope,omitempty"`
	Evidence []string  `json:"evidence,omitempty"`
	Score    float64   `json:"score"`
}

// Search ranks what is in force for a reader in p, and the findings that hold in that checkout.
// Beside an error it returns what could be read.
func Search(h home.Home, p project.Project, query string, limit int) ([]Result, error) {
	lib := openLibrary(h, p)
	defer lib.close()
	results := consult(lib, func() []Result {
		all, results := lib.catalogue(), []Result{}
		for _, hit := range all.Search(query) {
			if len(results) >= limit {
				break
			}
			if found, ok := all.parcel(hit.Doc); ok && lib.holds(found) {
				results = append(results, Result{
					Name: found.Name, Kind: found.Kind, Title: cmp.Or(found.title, found.ID), Body: found.body,
					Scope: found.scope, Evidence: evidence.Strings(found.evidence), Score: hit.Score,
				})
			}
		}
		return results
	})
	return results, lib.problem()
}
