package guard

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/base/project"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/sim"
)

// A location is a path as places are compared with it: from the top of its drive, with slashes and in NFC.
type location struct {
	drive string
	names []string
}

func (ev *evaluation) locate(file string) location {
	drive := filepath.VolumeName(file)
	names := strings.FieldsFunc(ev.globs.fold(toNFC(filepath.ToSlash(file[len(drive):]))), func(r rune) bool { return r == '/' })
	return location{strings.ToLower(drive), names}
}

// An anchoredPlace is a [rule.Place] that is split into the folder where it starts and a glob from there.
type anchoredPlace struct {
	start       location
	glob        string // "." is the folder itself
	foldersOnly bool
}

// rootOf is the root of the project whose rule has the nth constraint.
func (m *matcher) rootOf(n int) string {
	r, _, _ := m.table.Load(n) // the caller has loaded it, and recorded any problem
	return cmp.Or(m.roots[r.Ledger], m.Project.Root)
}

// anchor splits some places, each once for every spelling of the folder where it starts.
func anchor[P ~string](ev *evaluation, root string, places []P) (anchored []anchoredPlace) {
	if ev.homes == nil {
		for _, home := range slices.Compact([]string{ev.Home.User, project.Resolve(ev.Home.User)}) {
			ev.homes = append(ev.homes, ev.locate(home))
		}
	}
	inProject := []location{ev.locate(root)}
	for _, place := range places {
		glob, starts := ev.globs.fold(string(place)), inProject
		switch {
		case strings.HasPrefix(glob, "~"):
			glob, starts = glob[1:], ev.homes
		case strings.HasPrefix(glob, "/"), strings.HasPrefix(glob, "**/"):
			starts = []location{{}}
		}
		for _, start := range starts {
			anchored = append(anchored, anchorAt(start, glob))
		}
	}
	return anchored
}

func anchorAt(start location, glob string) anchoredPlace {
	p := anchoredPlace{start: start, glob: path.Clean("./" + glob), foldersOnly: strings.HasSuffix(glob, "/")}
	for (p.glob == ".." || strings.HasPrefix(p.glob, "../")) && len(p.start.names) > 0 {
		p.start.names, p.glob = p.start.names[:len(p.start.names)-1], path.Clean("./"+p.glob[2:])
	}
	return p
}

func (p anchoredPlace) onDriveOf(l location) bool {
	return p.start.drive == "" || p.start.drive == l.drive
}

// matches reports whether the place names that very file or folder.
func (p anchoredPlace) matches(l location) bool {
	n := len(p.start.names)
	if !p.onDriveOf(l) || len(l.names) < n || !slices.Equal(l.names[:n], p.start.names) {
		return false
	}
	if len(l.names) == n {
		return p.glob == "." || p.glob == "**"
	}
	return rule.ExactCase.Match(p.glob, strings.Join(l.names[n:], "/"))
}

// fixedNames is the part of the place's path that has no wildcard.
func (p anchoredPlace) fixedNames() []string {
	fixed := p.glob
	if rule.HasWildcard(fixed) {
		fixed = rule.GlobFolder(fixed)
	}
	if fixed == "" || fixed == "." {
		return p.start.names
	}
	return slices.Concat(p.start.names, strings.Split(fixed, "/"))
}

// isWithin reports whether all of the place lies in l, whose names may be a shell's globs.
func (p anchoredPlace) isWithin(l location) bool {
	if strings.HasPrefix(p.glob, "**") { // it names a sort of file, of which there may be none
		return false
	}
	fixed := p.fixedNames()
	return p.onDriveOf(l) && len(l.names) <= len(fixed) && slices.EqualFunc(l.names, fixed[:len(l.names)], func(glob, name string) bool {
		return glob == name || (name[0] != '.' || glob[0] == '.') && rule.HasWildcard(glob) && shellMatch(glob, name)
	})
}

func shellMatch(glob, name string) bool {
	matched, _ := path.Match(glob, name) // a shell takes a bad glob as plain text
	return matched
}

// targetAmong finds an operand that is one of the places, is all that lies in one, or holds one. It prefers a sure one.
func (ev *evaluation) targetAmong(root string, places []rule.Place, command shell.Command) (found sim.Target, ok bool) {
	anchored := anchor(ev, root, places)
	for _, target := range command.Targets(root) {
		if ev.isAmong(anchored, target) {
			if found, ok = target, true; !target.Guessed {
				break
			}
		}
	}
	return found, ok
}

func (ev *evaluation) isAmong(places []anchoredPlace, target sim.Target) bool {
	dir, name := filepath.Split(target.Path)
	everything := name == "*" || name == "**" || name == "*.*"
	resolved := filepath.Join(project.Resolve(dir), name)
	if target.Slashed {
		resolved = project.Resolve(target.Path)
	}
	isFolder := func() bool {
		info, err := os.Lstat(resolved)
		return everything || target.Slashed || err == nil && info.IsDir()
	}
	// A system folder may itself be a symlink, so the path counts as it is spelled too.
	return slices.ContainsFunc(slices.Compact([]string{target.Path, resolved}), func(file string) bool {
		l := ev.locate(file)
		whole := l
		if everything {
			whole.names = l.names[:len(l.names)-1]
		}
		return slices.ContainsFunc(places, func(p anchoredPlace) bool {
			return p.isWithin(l) || p.matches(whole) && (!p.foldersOnly || isFolder())
		})
	})
}
