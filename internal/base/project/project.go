// Package project decides which project a folder belongs to, and where the home keeps its state.
package project

import (
	"os"
	"path/filepath"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
)

// MarkerDir is the folder at a project's root that holds its shared approved items.
const MarkerDir = ".ringi"

// Project is a git worktree or, outside git, a folder. The zero value is no
// project: the user's home directory or a folder above it.
type Project struct {
	Root      string // with symlinks resolved
	GitDir    string // this worktree's own git directory; "" outside git
	CommonDir string // the git directory that all its worktrees share
	Key       Key

	Revision Key   // the items that the session's environment put in force, if any
	Around   Chain // the projects around this one that have a ledger; their rules hold here too
}

// A Chain is a list of projects, packed into a string so that a [Project] stays comparable and can be stored.
type Chain string

func (c Chain) with(p Project) Chain {
	return c + Chain(p.Root+"\x00"+p.GitDir+"\x00"+p.CommonDir+"\x00"+string(p.Key)+"\x00")
}

// WithOuter lists p and the projects around it, from the nearest outwards.
func (p Project) WithOuter() []Project {
	const fields = 4
	all := []Project{p}
	for strings.Count(string(p.Around), "\x00") >= fields {
		f := strings.SplitN(string(p.Around), "\x00", fields+1)
		p = Project{Root: f[0], GitDir: f[1], CommonDir: f[2], Key: Key(f[3]), Around: Chain(f[fields])}
		all = append(all, p)
	}
	return all
}

// WayUpTo is the path from p to a project around it, such as ../../. The name of an item of that project starts with it.
func (p Project) WayUpTo(outer Project) string {
	under, _ := outer.Rel(p.Root)
	return strings.Repeat("../", strings.Count(under, "/")+1)
}

// Folder is where the project is: its root or, for a linked worktree, the root of the main one.
func (p Project) Folder() string {
	switch {
	case p.GitDir == p.CommonDir:
		return p.Root
	case filepath.Base(p.CommonDir) == ".git":
		return Resolve(filepath.Dir(p.CommonDir))
	}
	return Resolve(p.CommonDir)
}

// Exists reports whether p is a project at all.
func (p Project) Exists() bool { return p.Root != "" }

// InGit reports whether p is a git worktree.
func (p Project) InGit() bool { return p.GitDir != "" }

// Rel makes a resolved path relative to the root, with slashes, as globs expect. It is false outside the project.
func (p Project) Rel(path string) (string, bool) {
	if !p.Exists() || !Within(p.Root, path) {
		return "", false
	}
	rel, err := filepath.Rel(p.Root, path)
	return filepath.ToSlash(rel), err == nil
}

// Find is the project for work that starts in dir: the one that contains dir, or else dir itself.
// If it finds that a project was moved or copied, it records that in the home.
func Find(h home.Home, dir string) (Project, error) {
	dir, user := Resolve(dir), resolveUser(h)
	p, found := search(h, user, dir)
	if !found && !isHomeOrAbove(user, dir) {
		p = Project{Root: dir, Key: unclaimedKey(h, dir)}
	}
	// An agent may write anywhere in its project, and must not be able to write a ledger.
	if p.Exists() && h.Env.Get("RINGI_HOME") != "" && Within(p.Root, Resolve(h.Dir)) {
		return Project{}, lang.Errorf("RINGI_HOME (%s) is inside the project %s", h.Dir, p.Root).
			WithHint("move it outside the project, or unset it")
	}
	return p, nil
}

// Holding is the existing project that contains a resolved path. The path need not exist.
// Unlike [Find], it never treats a plain folder as a new project.
func Holding(h home.Home, path string) (Project, bool) { return search(h, resolveUser(h), path) }

// search finds the nearest project, and links it to those around it.
func search(h home.Home, user, start string) (Project, bool) {
	p, found := nearest(h, user, start)
	for last, dir := p.Key, p.Root; found; {
		outer, more := nearest(h, user, filepath.Dir(dir))
		if !more {
			break
		}
		// A worktree inside its main checkout is the same project, and its files are matched from its own root alone.
		if dir = outer.Root; outer.Key != last && outer.Key.hasLedger(h) {
			p.Around, last = p.Around.with(outer), outer.Key
		}
	}
	return p, found
}

// nearest finds the first git worktree or folder with a ledger, going up. Outside git, a marker alone makes a project too.
func nearest(h home.Home, user, start string) (Project, bool) {
	marked := ""
	for dir := start; !isHomeOrAbove(user, dir); dir = filepath.Dir(dir) {
		if p, ok := worktreeAt(dir); ok {
			if p.Key, _ = p.identify(h); !p.Key.isOfPath() || safefile.Exists(filepath.Join(p.GitDir, "HEAD")) {
				return p, true
			}
		}
		marker := filepath.Join(dir, MarkerDir)
		hasMarker := safefile.Exists(marker) && Resolve(marker) != Resolve(h.Dir)
		// What the home knows counts too, so that deleting the marker switches nothing off.
		if hasMarker || safefile.Exists(pathKey(dir).Dir(h)) {
			p := Project{Root: dir}
			if p.Key, _ = p.identify(h); p.Key.hasLedger(h) {
				if marked != "" {
					break
				}
				return p, true
			}
		}
		if hasMarker && marked == "" {
			marked = dir
		}
	}
	if marked == "" {
		return Project{}, false
	}
	p := Project{Root: marked}
	p.Key, _ = p.identify(h)
	return p, true
}

// MayStartAt reports whether a folder could be the root of a project. It is quicker than [Holding].
func MayStartAt(h home.Home, dir string) bool {
	return safefile.Exists(filepath.Join(dir, ".git")) || safefile.Exists(filepath.Join(dir, MarkerDir)) || safefile.Exists(pathKey(dir).Dir(h))
}

// isHomeOrAbove reports whether dir is the user's home directory, a folder above it, or the top of a disk.
func isHomeOrAbove(user, dir string) bool {
	return dir == filepath.Dir(dir) || user != "" && Within(dir, user)
}

func resolveUser(h home.Home) string {
	if h.User == "" {
		return ""
	}
	return Resolve(h.User)
}

// Checkouts lists the root of the git worktree that contains a folder and, if that is a linked one, the root of the
// main one. It does not depend on the home.
func Checkouts(dir string) []string {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if p, ok := worktreeAt(dir); ok && p.GitDir != p.CommonDir && filepath.Base(p.CommonDir) == ".git" {
			return []string{dir, p.Folder()}
		} else if ok {
			return []string{dir}
		}
	}
	return nil
}

// worktreeAt reads where a folder's git directories are. It leaves the key empty.
func worktreeAt(dir string) (Project, bool) {
	gitDir := filepath.Join(dir, ".git")
	info, err := os.Stat(gitDir)
	if err != nil {
		return Project{}, false
	}
	common := gitDir
	if !info.IsDir() {
		if gitDir = readPathFile(gitDir, "gitdir:"); gitDir == "" {
			return Project{}, false
		}
		if common = readPathFile(filepath.Join(gitDir, "commondir"), ""); common == "" {
			common = gitDir
		}
	}
	return Project{Root: dir, GitDir: gitDir, CommonDir: common}, true
}

// readPathFile reads one of git's files that hold a path, relative to the file or absolute.
func readPathFile(file, prefix string) string {
	data, err := os.ReadFile(file)
	target, ok := strings.CutPrefix(string(data), prefix)
	if target = strings.TrimSpace(target); err != nil || !ok || target == "" {
		return ""
	}
	return CleanAbsolute(filepath.Dir(file), target)
}

// Worktrees lists the roots of all the project's checkouts. One may be listed twice.
func (p Project) Worktrees() []string {
	roots := []string{p.Root, p.Folder()}
	if p.InGit() {
		dir := filepath.Join(p.CommonDir, "worktrees")
		linked, _ := os.ReadDir(dir) // most projects have none
		for _, entry := range linked {
			if dotGit := readPathFile(filepath.Join(dir, entry.Name(), "gitdir"), ""); dotGit != "" {
				roots = append(roots, filepath.Dir(dotGit))
			}
		}
	}
	return roots
}
