package guard

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/base/project"
	"ringi/internal/guard/snapshot"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
)

// folder judges an act on a folder as that act on each file in it.
func (ev *evaluation) folder(f toolcall.File) {
	if project.Within(f.Path, ev.Project.Root) {
		// A project that is moved whole keeps its files, and its approvals.
		if f.Moved {
			return
		}
		if !f.Writes() {
			f.Path = ev.Project.Root
		}
	}
	if f.Act == rule.Change && f.From == "" {
		// It is not known which of its files change, so only a rule that covers all of them can object.
		f.Path, f.Folder = filepath.Join(f.Path, "…"), false
		ev.file(f)
		return
	}
	globs := ev.relevantGlobs(f)
	if len(globs) == 0 {
		return
	}
	trace := ev.Trace
	ev.Trace = nil
	defer func() { ev.Trace = trace }()
	before := len(ev.objections)
	ev.fail(f.Walk(func(folder string) bool {
		rel, within := ev.globs.rel(folder)
		if !within {
			return project.Within(folder, ev.Project.Root)
		}
		return slices.ContainsFunc(globs, func(glob string) bool { return ev.globs.reaches(glob, rel) })
	}, func(member toolcall.File) bool {
		member.Switches, member.MadeOnlyBy = f.Switches, f.MadeOnlyBy
		ev.file(member)
		return Strongest(ev.objections[before:]) < rule.Deny
	}))
	if trace != nil {
		for _, o := range ev.objections[before:] {
			trace(o.Breach())
		}
	}
}

// relevantGlobs lists the globs of the constraints that could object to the act, so that the walk can skip most of a tree.
func (ev *evaluation) relevantGlobs(f toolcall.File) []string {
	folder, _ := ev.globs.rel(f.Path)
	var globs []string
	for _, table := range ev.fileTables() {
		for n := range table.Len() {
			switch entry := table.Entry(n); {
			case entry.When == 0 && f.Writes():
				globs = append(globs, ev.scopeGlobs(entry, f)...)
			case entry.When != 0 && ev.couldForbid(entry, f, folder):
				globs = append(globs, entry.Key)
			}
		}
	}
	return slices.Compact(slices.DeleteFunc(globs, func(glob string) bool { return !ev.globs.reaches(glob, folder) }))
}

// couldForbid reports whether a path constraint could forbid an act on the files in a folder.
func (ev *evaluation) couldForbid(e snapshot.Entry, f toolcall.File, folder string) bool {
	switch {
	case f.Writes():
		return e.When&(rule.Create|rule.Change) != 0
	case e.When&f.Act == 0:
		return false
	case f.Act == rule.Read && !f.Whole:
		// A search counts as reading a protected file only if it singles that file out or starts in its folder.
		// Otherwise one key somewhere in the tree would block every search from the root.
		if slices.ContainsFunc(f.Picks, func(pick string) bool { return ev.singlesOut(pick, e.Key) }) {
			return true
		}
		base := ev.globs.base(e.Key)
		return base != "" && inside(base, ev.globs.fold(folder)) || folder != "" && (ev.globs.match(e.Key, folder) || ev.hasVisibleMatch(f.Path, folder, e.Key))
	}
	return true
}

// singlesOut reports whether a search's glob singles out what a rule's glob protects, by its folder or by its name.
// *.pem singles out **/*.pem, but *.json singles out neither secrets/** nor config/keys.json.
func (ev *evaluation) singlesOut(pick, glob string) bool {
	if strings.HasPrefix(pick, "!") {
		return false
	}
	base, picked := ev.globs.base(glob), ev.globs.base(strings.TrimPrefix(pick, "**/"))
	if picked != "" && (base != "" && inside(base, picked) || strings.HasSuffix(base, "/"+picked)) {
		return true
	}
	pick, glob = path.Base(pick), path.Base(glob)
	if strings.Trim(pick, "*.") == "" || strings.Trim(glob, "*.") == "" {
		return false
	}
	return ev.globs.match(glob, pick) || ev.globs.match(pick, glob) && (pick[0] != '*' || glob[0] == '*')
}

// hasVisibleMatch reports whether a glob matches a file directly in a folder, other than the hidden files that most search tools skip.
func (ev *evaluation) hasVisibleMatch(dir, folder, glob string) bool {
	if !ev.globs.reaches(glob, folder) {
		return false
	}
	entries, _ := os.ReadDir(dir) // if the folder cannot be listed, the search cannot read it either
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
		return e.Name()[0] != '.' && ev.globs.match(glob, folder+"/"+toNFC(e.Name()))
	})
}

// scopeGlobs lists the globs under which a copied or moved folder could bring new text into a constraint's scope.
func (ev *evaluation) scopeGlobs(e snapshot.Entry, f toolcall.File) []string {
	_, fromProject := ev.globs.rel(f.From)
	switch scope := e.Scope(nil); {
	case len(scope) == 0 && f.Moved && fromProject:
		return nil // the files were in scope at their old place too
	case scope.Everywhere():
		return []string{"**"}
	default:
		return scope
	}
}
