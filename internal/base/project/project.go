// Package project decides which project a folder belongs to, and where the home keeps its state.
package project

import (
	"path/filepath"
	"strings"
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
