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
		// Which of its files change is not known, so only a rule for all of them can mind.
		f.Path, f.Folder = filepath.Join(f.Path, "…"), false
		ev.file(f)
		return
	}
	globs := ev.reaching(f)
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
		ev.file(member)
		return Strongest(ev.objections[before:]) < rule.Deny
	}))
	if trace != nil {
		for _, o := range ev.objections[before:] {
			trace(o.Breach())
		}
	}
}

// reaching lists the globs of the constraints that could mind the act, so that a walk skips most of a tree.
func (ev *evaluation) reaching(f toolcall.File) []string {
	folder, _ := ev.globs.rel(f.Path)
	var globs []string
	for _, table := range ev.fileTables() {
		for n := range table.Len() {
			switch entry := table.Entry(n); {
			case entry.When == 0 && f.Writes():
				globs = append(globs, ev.scopeGlobs(entry, f)...)
			case entry.When != 0 && ev.minds(entry, f, folder):
				globs = append(globs, entry.Key)
			}
		}
	}
	return slices.Compact(slices.DeleteFunc(globs, func(glob string) bool { return !ev.globs.reaches(glob, folder) }))
}

func (ev *evaluation) minds(e snapshot.Entry, f toolcall.File, folder string) bool {
	switch {
	case f.Writes():
		return e.When&(rule.Create|rule.Change) != 0
	case e.When&f.Act == 0:
		return false
	case f.Act == rule.Read:
		// A search of a whole tree is not about the one key somewhere in it. A search of the keys' folder is.
		if slices.ContainsFunc(f.Picks, func(pick string) bool { return ev.aimsAt(pick, e.Key) }) {
			return true
		}
		base := ev.globs.base(e.Key)
		return base != "" && inside(base, ev.globs.fold(folder)) || folder != "" && (ev.globs.match(e.Key, folder) || ev.holdsInPlainSight(f.Path, folder, e.Key))
	}
	return true
}

// aimsAt reports whether a search's glob singles out what a rule's glob protects, by its folder or by its name.
// *.pem aims at **/*.pem, but *.json aims neither at secrets/** nor at config/keys.json.
func (ev *evaluation) aimsAt(pick, glob string) bool {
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

// holdsInPlainSight reports whether a glob matches a file directly in a folder. Most search tools skip hidden files.
func (ev *evaluation) holdsInPlainSight(dir, folder, glob string) bool {
	if !ev.globs.reaches(glob, folder) {
		return false
	}
	entries, _ := os.ReadDir(dir) // what cannot be listed, the search cannot read
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
		return e.Name()[0] != '.' && ev.globs.match(glob, folder+"/"+composed(e.Name()))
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
