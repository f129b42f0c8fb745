// Package require knows whether a requirement is met: what a command would commit or push, which
// commands have succeeded on which files, and what an agent has read. It never runs a project's command.
package require

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"ringi/internal/base/gitrepo"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
)

// gitTimeout is shorter than the hook's own deadline, so that no process is left behind.
const gitTimeout = 6 * time.Second

// A Tree is a project's files at one moment. It looks at them only when asked, and then once.
type Tree struct {
	home    home.Home
	project project.Project
	// checkout is the project again, or a repository nested in it. The tree then has only that repository's files.
	checkout project.Project
	under    string // the checkout's folder, with a slash at its end; "" for the project itself
	repo     gitrepo.Repo
	letters  rule.Case
	until    time.Time

	disk, index State
	tracked     map[string]bool // of the files in disk; nil until they are listed
	between     map[[2]string][]gitrepo.Difference
	texts       map[string]toolcall.Text // by id, for what git may not have
	credits     map[string][]credit
}

// TreeOf names a project's files.
func TreeOf(h home.Home, p project.Project) *Tree { return Place{Project: p}.Tree(h) }

// Tree names the place's files. Their paths start at the project's root.
func (at Place) Tree(h home.Home) *Tree {
	p, checkout, under := at.Project, at.Project, ""
	if at.Nested.Exists() {
		folder, _ := p.Rel(at.Nested.Root)
		checkout, under = at.Nested, folder+"/"
	}
	return &Tree{
		home: h, project: p, checkout: checkout, under: under, repo: gitrepo.At(checkout.Root, h.Env), letters: rule.CaseOf(p), until: time.Now().Add(h.TimeLimit(gitTimeout)),
		between: map[[2]string][]gitrepo.Difference{}, texts: map[string]toolcall.Text{}, credits: map[string][]credit{},
	}
}

func (t *Tree) context() (context.Context, context.CancelFunc) {
	return context.WithDeadline(context.Background(), t.until)
}

func (t *Tree) abs(path string) string {
	return filepath.Join(t.project.Root, filepath.FromSlash(path))
}

// A selection picks files by their paths from the root.
type selection func(path string) bool

// within selects the files that any of the scopes covers. ringi's own folder is in no scope.
func (t *Tree) within(scopes ...rule.Scope) selection {
	return func(path string) bool {
		path = norm.NFC.String(path)
		return !strings.HasPrefix(path, project.MarkerDir+"/") && slices.ContainsFunc(scopes, func(s rule.Scope) bool { return s.Covers(path, t.letters) })
	}
}

// now is the state of the disk. The content of a file that is not selected may be [unknown].
func (t *Tree) now(selected selection) (State, error) {
	if t.tracked == nil {
		if err := t.list(); err != nil {
			return State{}, err
		}
	}
	var wanted, others []string
	for path, f := range t.disk.Files {
		switch {
		case f.ID != unknown:
		case selected(path):
			wanted = append(wanted, path)
		default:
			others = append(others, path)
		}
	}
	// Starting git again for the next rule's files would cost more than taking a few small ones along.
	const few, small = 200, 256 << 10
	if len(wanted) > 0 && len(others) <= few {
		wanted = append(wanted, slices.DeleteFunc(others, func(path string) bool {
			info, err := os.Lstat(t.abs(path))
			return err == nil && (info.Size() > small || info.Mode().Perm()&0o400 == 0)
		})...)
	}
	err := t.identify(wanted)
	return t.disk.clone(), err
}

// list finds the files that differ from the last commit. Outside git, those are all of them.
func (t *Tree) list() error {
	t.disk, t.index = State{Files: map[string]File{}}, State{Files: map[string]File{}}
	if !t.checkout.InGit() {
		return t.walk()
	}
	ctx, cancel := t.context()
	defer cancel()
	head, entries, err := t.repo.Checkout(ctx)
	if err != nil {
		return err
	}
	t.disk.Head, t.index.Head, t.tracked = head, head, map[string]bool{}
	for _, e := range entries {
		e.Path = t.under + e.Path
		f, listed := t.index.Files[e.Path] // a file that was taken out of the index is also listed as untracked
		switch {
		case strings.HasSuffix(e.Path, "/"): // a repository of its own
			continue
		case e.Conflict:
			f = File{Committed: unknown, ID: unknown}
		case !listed:
			f = File{Committed: e.Head, ID: e.Index}
		}
		t.index.Files[e.Path], t.tracked[e.Path] = f, f.ID != "" || e.Intended
		if e.Unstaged {
			f.ID = unknown
		}
		t.disk.Files[e.Path] = f
	}
	return nil
}

func (t *Tree) walk() error {
	const most = 50_000
	err := filepath.WalkDir(t.project.Root, func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil: // a command cannot read it either
		case entry.Name() == ".git" || entry.Name() == "node_modules":
			if entry.IsDir() {
				return filepath.SkipDir
			}
		case len(t.disk.Files) >= most:
			return lang.Errorf("%s is not in git, and has more than %d files", t.project.Root, most).WithHint("run git init there, or work in a smaller folder")
		case !entry.IsDir():
			path, _ := t.project.Rel(file)
			t.disk.Files[path] = File{ID: unknown}
		}
		return nil
	})
	if err == nil {
		t.tracked = map[string]bool{}
	}
	return err
}

// identify finds the ids of some files on disk.
func (t *Tree) identify(paths []string) error {
	ctx, cancel := t.context()
	defer cancel()
	ids := map[string]string{}
	var regular []string
	for _, path := range paths {
		switch info, err := os.Lstat(t.abs(path)); {
		case !t.checkout.InGit():
			ids[path] = t.digest(path)
		case err == nil && info.Mode().IsRegular():
			regular = append(regular, path)
		case err == nil && info.Mode()&fs.ModeSymlink != 0:
			target, _ := os.Readlink(t.abs(path)) // if it has just gone, the id matches nothing
			if ids[path], err = t.repo.HashText(ctx, filepath.ToSlash(target)); err != nil {
				return err
			}
		default:
			ids[path] = ""
		}
	}
	hashed, err := t.repo.HashFiles(ctx, t.inCheckout(regular))
	for i, id := range hashed[:min(len(hashed), len(regular))] {
		ids[regular[i]], t.texts[id] = id, toolcall.OnDisk(t.abs(regular[i]))
	}
	for path, id := range ids {
		t.disk.Files[path] = File{Committed: t.disk.Files[path].Committed, ID: id}
	}
	return err
}

// digest identifies a file on disk without git. It is "" for a file that is not there.
func (t *Tree) digest(path string) string {
	id := digestOfFile(t.abs(path))
	t.texts[id] = toolcall.OnDisk(t.abs(path))
	return id
}

func digestOfFile(file string) string {
	info, err := os.Stat(file)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	if info.Size() <= toolcall.MaxFileSize {
		if data, err := os.ReadFile(file); err == nil {
			return text.Digest(data)
		}
	}
	return info.ModTime().UTC().Format(time.RFC3339Nano) // too large or not readable
}
