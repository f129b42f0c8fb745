package delivery

import (
	"maps"
	"slices"
	"strings"

	"ringi/internal/base/codec"
	"ringi/internal/rule"
)

// A place is a file or a folder, from the project's root and with slashes.
type place struct {
	path   string
	folder bool
}

// filing sorts cards by the plain start of their globs, then by scope. So a path
// is tried only against the scopes that start with one of its own folders, and against each once.
type filing map[string]map[string]*codec.Writer

func (f filing) add(p parcel) {
	var scope codec.Writer
	scope.Texts(p.scope)
	var bases []string
	for _, base := range p.places() {
		if p.Kind != Finding {
			base = baseOf(base)
		}
		if slices.Contains(bases, base) {
			continue
		}
		bases = append(bases, base)
		if f[base] == nil {
			f[base] = map[string]*codec.Writer{}
		}
		if f[base][string(scope)] == nil {
			f[base][string(scope)] = &codec.Writer{}
		}
		p.write(f[base][string(scope)])
	}
}

// store files each start in lower case, so that one index serves a disk that ignores case and one that does not.
func (f filing) store(entries map[string]string) {
	for _, base := range slices.Sorted(maps.Keys(f)) {
		var w codec.Writer
		for _, scope := range slices.Sorted(maps.Keys(f[base])) {
			w.Text(base)
			w = append(w, scope...)
			w.Text(string(*f[base][scope]))
		}
		entries[placeKey+rule.IgnoreCase.Fold(base)] += string(w)
	}
}

// baseOf is the longest folder that holds all of a glob's matches, or the one file that it names.
func baseOf(glob string) string {
	if rule.HasWildcard(glob) {
		return rule.GlobFolder(glob)
	}
	return glob
}

func parent(path string) string { return path[:max(0, strings.LastIndexByte(path, '/'))] }

// covering visits the cards whose scope holds a place. A card may come twice.
func (s *shelf) covering(at place, letters rule.Case, visit func(card)) {
	for base := at.path; ; base = parent(base) {
		for r := codec.Reader(s.Get(placeKey + rule.IgnoreCase.Fold(base))); r.More(); {
			filedUnder, scope, cards := r.Text(), rule.Scope(r.Texts()), r.Text()
			if letters.Fold(filedUnder) == letters.Fold(base) && holds(scope, at, letters) {
				s.cards(cards, visit)
			}
		}
		if base == "" {
			return
		}
	}
}

// holds reports whether a scope covers a file, or is about a folder's files.
func holds(scope rule.Scope, at place, letters rule.Case) bool {
	if at.folder {
		return scope.IsAbout(at.path, letters)
	}
	return scope.Covers(at.path, letters)
}
