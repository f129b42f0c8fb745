package refresh

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"syscall"

	"golang.org/x/text/unicode/norm"

	"ringi/internal/base/project"
	"ringi/internal/host/clients"
	"ringi/internal/rule"
)

// mostEntries bounds the search at a session's start. If the search stops there, no task is opened.
const mostEntries = 50_000

// A tree looks files up in a project. It reads a folder at most once, and only where a glob can reach.
type tree struct {
	root    string
	letters rule.Case
	folders map[string][]fs.DirEntry
	entries int
}

func newTree(p project.Project) *tree {
	return &tree{root: p.Root, letters: rule.CaseOf(p), folders: map[string][]fs.DirEntry{}}
}

func (t *tree) has(file string) bool {
	_, err := os.Stat(filepath.Join(t.root, filepath.FromSlash(file)))
	return !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR)
}

// find returns a file in scope, or "". If sure is false, the search stopped early and may have missed one.
func (t *tree) find(scope rule.Scope) (file string, sure bool) {
	for _, glob := range scope.Included() {
		if file := t.search(path.Clean(rule.GlobFolder(glob)), scope); file != "" {
			return file, true
		}
	}
	return "", t.entries <= mostEntries
}

// search goes breadth first, since most scopes match near their top.
func (t *tree) search(start string, scope rule.Scope) string {
	for queue := []string{start}; len(queue) > 0 && t.entries <= mostEntries; queue = queue[1:] {
		for _, entry := range t.list(queue[0]) {
			switch file := path.Join(queue[0], entry.Name()); {
			case entry.Name() == ".git" || entry.Name() == "node_modules" || file == project.MarkerDir || clients.IsWorktreesFolder(file):
			case entry.IsDir():
				queue = append(queue, file)
			case scope.Covers(norm.NFC.String(file), t.letters):
				return file
			}
		}
	}
	return ""
}

func (t *tree) list(folder string) []fs.DirEntry {
	entries, read := t.folders[folder]
	if !read {
		entries, _ = os.ReadDir(filepath.Join(t.root, filepath.FromSlash(folder))) // a missing folder holds no file
		t.folders[folder], t.entries = entries, t.entries+len(entries)
	}
	return entries
}
