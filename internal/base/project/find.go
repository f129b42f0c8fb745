package project

import (
	"path/filepath"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
)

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
