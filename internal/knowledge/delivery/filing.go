package delivery

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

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

const wildcards = `*?[{\`

func (f filing) add(p parcel) {
	var scope codec.Writer
	scope.Texts(p.scope)
	var bases []string
	for _, base := range p.places() {
		if p.kind != Finding {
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

func (f filing) store(entries map[string]string) {
	for base, byScope := range f {
		var w codec.Writer
		for _, scope := range slices.Sorted(maps.Keys(byScope)) {
			w = append(w, scope...)
			w.Text(string(*byScope[scope]))
		}
		entries[placeKey+base] = string(w)
	}
}

// baseOf is the longest folder that holds all of a glob's matches, or the one file that it names.
func baseOf(glob string) string {
	if first := strings.IndexAny(glob, wildcards); first >= 0 {
		return parent(glob[:first])
	}
	return glob
}

func parent(path string) string { return path[:max(0, strings.LastIndexByte(path, '/'))] }

// covering visits the cards whose scope holds a place. A card may come twice.
func (s *shelf) covering(at place, visit func(card)) {
	for base := at.path; ; base = parent(base) {
		for r := codec.Reader(s.Get(placeKey + base)); r.More(); {
			if scope, cards := rule.Scope(r.Texts()), r.Text(); holds(scope, at) {
				s.cards(cards, visit)
			}
		}
		if base == "" {
			return
		}
	}
}

// holds reports whether a scope covers a file, or is about a folder's files.
// A glob that starts anywhere, as **/*.sql does, is about no folder in particular.
func holds(scope rule.Scope, at place) bool {
	if !at.folder {
		mayMatch := func(glob string) bool { return endsAlike(glob, at.path) }
		return len(scope) == 0 || slices.ContainsFunc(scope, mayMatch) && scope.Covers(at.path)
	}
	about := false
	for _, glob := range scope {
		if excluded, ok := strings.CutPrefix(glob, "!"); ok {
			if doublestar.MatchUnvalidated(excluded, at.path) {
				return false
			}
			continue
		}
		folders := path.Dir(glob)
		if strings.HasSuffix(glob, "/**") {
			folders = glob
		}
		about = about || strings.Trim(folders, "*/.") != "" && strings.ContainsAny(glob, wildcards) && doublestar.MatchUnvalidated(folders, at.path)
	}
	return about
}

// endsAlike is a quick test that most globs fail: a match ends as its glob does.
func endsAlike(glob, path string) bool {
	return strings.HasSuffix(path, strings.TrimPrefix(glob[strings.LastIndexAny(glob, `*?]}\`)+1:], "/"))
}
