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

// A pathIndex groups headers by the part of their globs before the first wildcard, then by scope. So a path is tried only
// against the scopes that start with one of its own folders, and against each once.
type pathIndex map[string]map[string]*codec.Writer

func (paths pathIndex) add(d document, number int) {
	var scope codec.Writer
	scope.Texts(d.scope)
	var bases []string
	for _, base := range d.places() {
		if d.Kind != Finding {
			base = baseOf(base)
		}
		if slices.Contains(bases, base) {
			continue
		}
		bases = append(bases, base)
		if paths[base] == nil {
			paths[base] = map[string]*codec.Writer{}
		}
		if paths[base][string(scope)] == nil {
			paths[base][string(scope)] = &codec.Writer{}
		}
		paths[base][string(scope)].Int(number)
		d.write(paths[base][string(scope)])
	}
}

// store files each start in lower case, so that one index serves a disk that ignores case and one that does not.
func (paths pathIndex) store(entries map[string]string) {
	for _, base := range slices.Sorted(maps.Keys(paths)) {
		var w codec.Writer
		for _, scope := range slices.Sorted(maps.Keys(paths[base])) {
			w.Text(base)
			w = append(w, scope...)
			w.Text(string(*paths[base][scope]))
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

// covering visits the headers of the documents whose scope includes a place. A header may be visited twice.
func (ix *index) covering(at place, letters rule.Case, visit func(number int, h header)) {
	at = ix.from(at)
	for base := at.path; ; base = parent(base) {
		for r := codec.Reader(ix.Get(placeKey + rule.IgnoreCase.Fold(base))); r.More(); {
			filedUnder, scope, headers := r.Text(), rule.Scope(r.Texts()), r.Text()
			if letters.Fold(filedUnder) == letters.Fold(base) && holds(scope, at, letters) {
				ix.listed(headers, visit)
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
