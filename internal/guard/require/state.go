package require

import (
	"context"
	"maps"
	"slices"
	"strings"

	"ringi/internal/base/gitrepo"
	"ringi/internal/rule"
)

// A State is the content of every file: that of a commit, except for some files.
// It can be taken with one `git status`, and is small, however large the project is.
type State struct {
	Head  string // "" before the first commit, and outside git
	Files map[string]File
}

// A File is one that may differ from a state's commit. Both fields identify a content, and are "" where there is no file.
type File struct{ Committed, ID string }

// unknown identifies a content that nobody looked at. It equals no other, and not itself.
const unknown = "?"

func (s State) clone() State {
	files := make(map[string]File, len(s.Files))
	maps.Copy(files, s.Files)
	return State{s.Head, files}
}

// A difference is a file whose content is not the same in two states.
type difference struct{ path, before, after string }

func (d difference) act() rule.When {
	switch {
	case d.before == "":
		return rule.Create
	case d.after == "":
		return rule.Delete
	}
	return rule.Change
}

// compare lists the selected files that differ between two states, by path.
func (t *Tree) compare(a, b State, selected selection) ([]difference, error) {
	committed, err := t.commits(a.Head, b.Head)
	if err != nil {
		return nil, err
	}
	all := map[string]difference{}
	for _, s := range []State{a, b} {
		for path, f := range s.Files {
			all[path] = difference{path, f.Committed, f.Committed}
		}
	}
	for _, d := range committed {
		all[d.Path] = difference{d.Path, d.Before, d.After}
	}
	var differences []difference
	for path, d := range all {
		if f, ok := a.Files[path]; ok {
			d.before = f.ID
		}
		if f, ok := b.Files[path]; ok {
			d.after = f.ID
		}
		if (d.before != d.after || d.before == unknown) && selected(path) {
			differences = append(differences, d)
		}
	}
	slices.SortFunc(differences, func(x, y difference) int { return strings.Compare(x.path, y.path) })
	return differences, nil
}

func (t *Tree) commits(from, to string) ([]gitrepo.Difference, error) {
	differences, known := t.between[[2]string{from, to}]
	if known || from == to {
		return differences, nil
	}
	ctx, cancel := t.context()
	defer cancel()
	differences, err := t.commitDiff(ctx, from, to)
	if err == nil {
		t.between[[2]string{from, to}] = differences
	}
	return differences, err
}

// commitDiff asks git what differs between two commits, with paths from the project's root.
func (t *Tree) commitDiff(ctx context.Context, from, to string) ([]gitrepo.Difference, error) {
	differences, err := t.repo.CommitDiff(ctx, from, to)
	for i := range differences {
		differences[i].Path = t.under + differences[i].Path
	}
	return differences, err
}
