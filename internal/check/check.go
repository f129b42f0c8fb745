// Package check applies `content` and `path` constraints to a git diff or a whole tree, using the same code as the
// guard. It is for pre-commit hooks and CI, where the guard does not run.
package check

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"ringi/internal/base/gitrepo"
	"ringi/internal/base/text"
	"ringi/internal/guard"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
)

// batchSize is how many files' texts are held at once.
const batchSize = 200

// A Checker applies rules to the files of one project.
type Checker struct {
	Judge guard.Judge
	// Fetch lets git download what a partial clone lacks.
	Fetch bool

	oneCommit bool              // the diff is that of one commit, so what can wait for a push is not due
	fetched   map[string]string // if not nil, the blobs that [Checker.History] has read ahead
}

func (c Checker) repo() gitrepo.Repo {
	repo := gitrepo.At(c.Judge.Project.Root, c.Judge.Home.Env)
	if c.Fetch {
		return repo.Fetching()
	}
	return repo
}

// Tree checks what every file holds. A tree has no changes, so `path` constraints do not apply.
func (c Checker) Tree(ctx context.Context) (Report, error) {
	files, err := Files(ctx, c.Judge.Home, c.Judge.Project)
	if err != nil {
		return Report{}, err
	}
	all := make([]gitrepo.Difference, len(files))
	for i, path := range files {
		all[i].Path = path
	}
	report := Report{Files: len(files), Unchecked: c.brokenRules(ctx, all)}
	files = slices.DeleteFunc(files, func(path string) bool { return !c.Judge.Watches(path) })
	read, err := c.diskReader(ctx, files)
	for _, path := range files {
		objections, err := c.file(path, read)
		report.add(path, objections, err)
	}
	return report, err
}

// File lists what `content` constraints find in one file on disk.
func (c Checker) File(path string) ([]guard.Objection, error) {
	if !c.Judge.Watches(path) {
		return nil, nil
	}
	return c.file(path, func(path string) (string, error) { return ReadText(c.Judge.Project, path) })
}

func (c Checker) file(path string, read reader) ([]guard.Objection, error) {
	content, err := read(path)
	if err != nil {
		return nil, err
	}
	objections, err := c.Judge.Change(guard.Change{Path: path, Act: rule.Create, After: content})
	return slices.DeleteFunc(objections, func(o guard.Objection) bool { return o.Constraint.Kind != rule.FileContent }), err
}

// diff checks changed files. It reads only those to which a constraint applies.
func (c Checker) diff(ctx context.Context, differences []gitrepo.Difference) (Report, error) {
	report := Report{Files: len(differences)}
	for batch := range slices.Chunk(c.watched(differences), batchSize) {
		stored, onDisk := textsOf(batch)
		blobs, err := c.blobs(ctx, stored)
		if err != nil {
			return Report{}, err
		}
		read, err := c.diskReader(ctx, onDisk)
		if err != nil {
			return Report{}, err
		}
		for _, d := range batch {
			if ctx.Err() != nil {
				return Report{}, ctx.Err()
			}
			changes, err := c.changesOf(d, blobs, read)
			report.add(d.Path, nil, err)
			for _, change := range changes {
				objections, err := c.Judge.Change(change)
				report.add(change.Path, objections, err)
			}
		}
	}
	c.together(ctx, &report, differences)
	return report, nil
}

func (c Checker) watched(differences []gitrepo.Difference) []gitrepo.Difference {
	return slices.DeleteFunc(slices.Clone(differences), func(d gitrepo.Difference) bool {
		return !c.Judge.Watches(d.Path) && (d.From == "" || !c.Judge.Watches(d.From))
	})
}

func (c Checker) blobs(ctx context.Context, paths map[string]string) (map[string]string, error) {
	if c.fetched != nil {
		return c.fetched, nil
	}
	return c.repo().CheckedOut(ctx, paths)
}

// textsOf lists the texts that differences need: the blobs with their paths, and the files on disk.
func textsOf(differences []gitrepo.Difference) (stored map[string]string, onDisk []string) {
	stored = map[string]string{}
	for _, d := range differences {
		if d.Deleted {
			continue
		}
		if stored[d.Before], stored[d.After] = cmp.Or(d.From, d.Path), d.Path; d.After == "" {
			onDisk = append(onDisk, d.Path)
		}
	}
	delete(stored, "")
	return stored, onDisk
}

// changesOf says what a difference does. A rename deletes one path and creates another.
func (c Checker) changesOf(d gitrepo.Difference, blobs map[string]string, read reader) ([]guard.Change, error) {
	if d.Deleted {
		return []guard.Change{{Path: d.Path, Act: rule.Delete}}, nil
	}
	before, err := blobText(blobs, d.Before)
	if err != nil {
		return nil, err
	}
	written := guard.Change{Path: d.Path, Act: rule.Create, From: d.From, Before: before}
	if d.After == "" {
		written.After, err = read(d.Path)
		written.Whole = toolcall.OnDisk(filepath.Join(c.Judge.Project.Root, filepath.FromSlash(d.Path)))
	} else {
		written.Whole = toolcall.Given(text.FromUTF16([]byte(blobs[d.After])))
		written.After, err = blobText(blobs, d.After)
	}
	switch {
	case d.From != "":
		return []guard.Change{{Path: d.From, Act: rule.Delete}, written}, err
	case d.Before != "":
		written.Act = rule.Change
	}
	return []guard.Change{written}, err
}
