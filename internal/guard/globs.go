package guard

import (
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"ringi/internal/base/project"
	"ringi/internal/guard/snapshot"
	"ringi/internal/rule"
)

// globs matches paths as the project's disk compares them.
type globs struct {
	project project.Project
	letters *rule.Case // nil until it is first needed
	scope   rule.Scope // reused for each constraint
}

// rel turns a resolved path into one from the project's root, in the form of a glob. It returns false outside the project.
func (g *globs) rel(path string) (string, bool) {
	root, path := toNFC(g.project.Root), toNFC(path)
	if !project.Within(root, path) || len(path) < len(root) {
		return "", false
	}
	return strings.TrimPrefix(filepath.ToSlash(path[len(root):]), "/"), true
}

// toNFC normalises a name as globs are normalised. macOS gives names in NFD.
func toNFC(name string) string {
	for i := range len(name) {
		if name[i] >= utf8.RuneSelf {
			return norm.NFC.String(name)
		}
	}
	return name
}

func (g *globs) letterCase() rule.Case {
	if g.letters == nil {
		g.letters = new(rule.CaseOf(g.project))
	}
	return *g.letters
}

func (g *globs) fold(s string) string { return g.letterCase().Fold(s) }

func (g *globs) match(glob, path string) bool { return g.letterCase().Match(glob, path) }

// covers reports whether a content constraint applies to a file. Rules may quote what they forbid, so .ringi/ is exempt.
func (g *globs) covers(e snapshot.Entry, path string) bool {
	g.scope = e.Scope(g.scope[:0])
	return g.scope.Covers(path, g.letterCase()) && !strings.HasPrefix(g.fold(path), project.MarkerDir+"/")
}

// watches reports whether any entry of a table could object to writing or deleting a file.
func (g *globs) watches(table snapshot.Table, path string) bool {
	var previous snapshot.Entry
	for n := range table.Len() {
		entry := table.Entry(n)
		switch {
		case n > 0 && entry == previous: // the table is sorted, and many constraints share a scope
		case entry.When == 0 && g.covers(entry, path), entry.When&rule.Write != 0 && g.match(entry.Key, path):
			return true
		}
		previous = entry
	}
	return false
}

// reaches reports whether a glob could match anything in a folder.
func (g *globs) reaches(glob, folder string) bool {
	base := g.base(glob)
	return inside(base, g.fold(folder)) || inside(g.fold(folder), base)
}

// names reports whether a glob spells out a folder's name, as gen/** and **/gen/*.ts do for gen.
func (g *globs) names(glob, folder string) bool {
	name := "/" + g.fold(folder[strings.LastIndexByte(folder, '/')+1:]) + "/"
	return strings.Contains("/"+g.fold(glob), name) && g.reaches(glob, folder)
}

// base is the folder that holds all that a glob can match; "" is the root.
func (g *globs) base(glob string) string { return g.fold(rule.GlobFolder(glob)) }

// inside reports whether path is folder or lies in it, where both are relative to the project's root.
func inside(folder, path string) bool {
	rest, ok := strings.CutPrefix(path, folder)
	return ok && (folder == "" || rest == "" || rest[0] == '/')
}
