package project

import (
	"os"
	"path/filepath"
	"strings"

	"ringi/internal/base/safefile"
)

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
	data, err := safefile.ReadIfExists(file)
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
