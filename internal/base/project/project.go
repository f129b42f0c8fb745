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
func Find(h home.Home, dir string) (Project, error) {
	dir, user := Resolve(dir), resolveUser(h)
	p, found := search(h, user, dir)
	if !found && !isHomeOrAbove(user, dir) {
		p = Project{Root: dir, Key: pathKey(dir)}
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

func search(h home.Home, user, start string) (Project, bool) {
	for dir := start; !isHomeOrAbove(user, dir); dir = filepath.Dir(dir) {
		if p, ok := worktreeAt(dir); ok {
			return p, true
		}
	}
	for dir := start; !isHomeOrAbove(user, dir); dir = filepath.Dir(dir) {
		p := Project{Root: dir, Key: pathKey(dir)}
		marker := filepath.Join(dir, MarkerDir)
		// The ledger counts too, so that deleting the marker switches nothing off.
		if safefile.Exists(p.Key.Ledger(h)) || safefile.Exists(marker) && Resolve(marker) != Resolve(h.Dir) {
			return p, true
		}
	}
	return Project{}, false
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
	p := Project{Root: dir, GitDir: gitDir, CommonDir: common}
	if p.Key = readKey(p.IDFile()); p.Key != "" {
		return p, true
	}
	// Until it has an id, a repository keeps the key that its folder had before `git init`.
	p.Key = pathKey(dir)
	return p, safefile.Exists(filepath.Join(gitDir, "HEAD"))
}

// readPathFile reads one of git's files that hold a path, relative to the file or absolute.
func readPathFile(file, prefix string) string {
	data, err := os.ReadFile(file)
	target, ok := strings.CutPrefix(string(data), prefix)
	if target = strings.TrimSpace(target); err != nil || !ok || target == "" {
		return ""
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(filepath.Dir(file), target)
	}
	return filepath.Clean(target)
}
