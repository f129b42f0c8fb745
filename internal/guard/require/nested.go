package require

import (
	"slices"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
)

// A Place is where a project's requirements hold: among its own files or, if Nested is set, among those of a repository inside it.
type Place struct{ Project, Nested project.Project }

// PlacesAmong lists each project's own place, and one for each of the others that is a repository nested in it.
func PlacesAmong(projects []project.Project) (places []Place) {
	for _, p := range projects {
		places = append(places, Place{Project: p})
		for _, inner := range projects {
			if inner.InGit() && slices.ContainsFunc(inner.WithOuter()[1:], func(outer project.Project) bool { return outer.Root == p.Root }) {
				places = append(places, Place{p, project.Project{Root: inner.Root, GitDir: inner.GitDir, CommonDir: inner.CommonDir}})
			}
		}
	}
	return places
}

// CountsAtStop is false for a repository in a project outside git, since that project goes by the edits to all of its files.
func (at Place) CountsAtStop() bool { return !at.Nested.Exists() || at.Project.InGit() }

func (at Place) exists() bool {
	return safefile.Exists(at.Project.Root) && (!at.Nested.Exists() || safefile.Exists(at.Nested.GitDir))
}

// nestedFile lists the repositories in a project in which an agent has worked, latest first.
// Git does not list those that it ignores, and a success must be recorded for each.
func nestedFile(p project.Project) session.File[[]project.Project] {
	return session.NewFile[[]project.Project]("nested").For(text.Digest(p.Root)[:32])
}

// maxNested keeps a success quick to record: each repository takes a git process.
const maxNested = 16

// Remember adds a nested repository to those for which a required command earns.
func (at Place) Remember(h home.Home) error {
	if !at.Nested.Exists() || slices.Contains(Remembered(h, at.Project), at) {
		return nil
	}
	return nestedFile(at.Project).Update(session.Runs(h), func(older []project.Project) []project.Project {
		return append([]project.Project{at.Nested}, older[:min(len(older), maxNested-1)]...)
	})
}

// Remembered lists a project's own place, and the nested ones that [Place.Remember] has stored.
func Remembered(h home.Home, p project.Project) []Place {
	places := []Place{{Project: p}}
	stored, _ := nestedFile(p).Read(session.Runs(h)) // a gate stores a lost one again
	for _, nested := range stored {
		if at := (Place{p, nested}); at.exists() && !slices.Contains(places, at) {
			places = append(places, at)
		}
	}
	return places
}

// IsNested reports whether the files are those of a repository inside the project.
func (t *Tree) IsNested() bool { return t.under != "" }

func (t *Tree) place() Place {
	if !t.IsNested() {
		return Place{Project: t.project}
	}
	return Place{t.project, t.checkout}
}

// nestedKey keeps what is stored for a nested repository apart from the project's own.
func (t *Tree) nestedKey() string {
	if !t.IsNested() {
		return ""
	}
	return "\x00" + t.under
}

// inCheckout turns paths from the project's root into those that git knows.
func (t *Tree) inCheckout(paths []string) []string {
	inside := make([]string, len(paths))
	for i, path := range paths {
		inside[i] = strings.TrimPrefix(path, t.under)
	}
	return inside
}

// ignored lists those of the paths that git ignores.
func (t *Tree) ignored(paths []string) []string {
	ctx, cancel := t.context()
	defer cancel()
	ignored := t.repo.Ignored(ctx, t.inCheckout(paths))
	for i := range ignored {
		ignored[i] = t.under + ignored[i]
	}
	return ignored
}

// changesOutside is [Gate.Changes] for a file of the project around a nested repository, which no command there can
// carry. It must have changed in the session, or be uncommitted before a commit, or unpushed before any other command.
func (g *Gate) changesOutside(matches selection) (bool, error) {
	var changes []difference
	var err error
	switch outer := TreeOf(g.tree.home, g.tree.project); {
	case g.outer != nil:
		changes, err = g.outer.changes(matches)
	case !outer.checkout.InGit():
		return true, nil // as for the project's own files, only the end of a turn knows what has changed
	default:
		var now State
		if now, err = outer.now(matches); err != nil {
			return false, err
		}
		from := State{Head: now.Head}
		if c, _ := g.Command(); purposeOf(c) != commits {
			from.Head = outer.forkPoint("HEAD", "origin", []string{"@{upstream}"})
		}
		changes, err = outer.compare(from, now, matches)
	}
	return slices.ContainsFunc(changes, func(d difference) bool { return d.after != "" }), err
}
