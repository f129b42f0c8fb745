package guard

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"ringi/internal/base/project"
	"ringi/internal/guard/snapshot"
	"ringi/internal/rule"
)

// globs matches paths as the project's disk compares them.
type globs struct {
	project         project.Project
	probed, folding bool
	scope           rule.Scope // a buffer
}

// rel is a resolved path as globs see it. It is false outside the project.
func (g *globs) rel(path string) (string, bool) {
	root, path := composed(g.project.Root), composed(path)
	if !project.Within(root, path) || len(path) < len(root) {
		return "", false
	}
	return strings.TrimPrefix(filepath.ToSlash(path[len(root):]), "/"), true
}

// composed is a name in NFC, as globs are. macOS hands out names in NFD.
func composed(name string) string {
	for i := range len(name) {
		if name[i] >= utf8.RuneSelf {
			return norm.NFC.String(name)
		}
	}
	return name
}

func (g *globs) fold(s string) string {
	if !g.probed {
		g.probed, g.folding = true, ignoresCase(g.project)
	}
	if g.folding {
		return strings.ToLower(s)
	}
	return s
}

// ignoresCase asks the disk, since any system can have either sort.
func ignoresCase(p project.Project) bool {
	marker := project.MarkerDir
	if p.InGit() {
		marker = ".git"
	}
	lower, err := os.Stat(filepath.Join(p.Root, marker))
	if err != nil {
		return runtime.GOOS == "windows" || runtime.GOOS == "darwin"
	}
	upper, err := os.Stat(filepath.Join(p.Root, strings.ToUpper(marker)))
	return err == nil && os.SameFile(lower, upper)
}

func (g *globs) match(glob, path string) bool {
	return doublestar.MatchUnvalidated(g.fold(glob), g.fold(path))
}

// covers reports whether a content constraint applies to a file. Rules may quote what they forbid, so .ringi/ is exempt.
func (g *globs) covers(e snapshot.Entry, path string) bool {
	e.Key, path = g.fold(e.Key), g.fold(path)
	g.scope = e.Scope(g.scope[:0])
	return g.scope.Covers(path) && !strings.HasPrefix(path, project.MarkerDir+"/")
}

// reaches reports whether a glob could match anything in a folder.
func (g *globs) reaches(glob, folder string) bool {
	base := g.base(glob)
	return inside(base, g.fold(folder)) || inside(g.fold(folder), base)
}

// base is the folder that holds all that a glob can match; "" is the root.
func (g *globs) base(glob string) string {
	if wild := strings.IndexAny(glob, `*?[{\`); wild >= 0 {
		glob = glob[:wild]
	}
	return g.fold(glob[:max(strings.LastIndexByte(glob, '/'), 0)])
}

// inside reports whether path is folder or lies in it, both being from the root.
func inside(folder, path string) bool {
	rest, ok := strings.CutPrefix(path, folder)
	return ok && (folder == "" || rest == "" || rest[0] == '/')
}
