package sim

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ringi/internal/rule/shell/scan"
)

const wildcards = "*?[{"

// ExpandGlobs matches words against the disk. One that matches nothing stays as it is.
func (sh *Shell) ExpandGlobs(words []Word) []string {
	texts := make([]string, 0, len(words))
	for _, w := range words {
		var matches []string
		if w.Glob != "" && scan.IsKnown(w.Text) {
			matches = sh.glob(w)
		}
		if len(matches) == 0 {
			matches = []string{w.Text}
		}
		texts = append(texts, matches...)
	}
	return texts
}

// glob lists the names that a word matches.
func (sh *Shell) glob(w Word) []string {
	paths, hidden, deep := []string{""}, w.Hidden || sh.DotGlobs, false
	segments := strings.SplitAfter(w.Glob, "/")
	for _, segment := range segments {
		if segment == "**/" || segment == "***/" || segment == "**" && !sh.Zsh {
			if sh.DeepGlobs {
				paths, deep = sh.withSubfolders(paths, hidden, segment == "***/"), true
				if segment != "**" {
					continue
				}
			} else {
				sh.MarkUnforeseen() // the user's profile may have set globstar
			}
		}
		var longer []string
		for _, start := range paths {
			longer = append(longer, sh.globStep(start, segment, hidden)...)
		}
		paths = longer
	}
	if w.Only != Missing || !strings.ContainsAny(segments[len(segments)-1], wildcards) {
		paths = slices.DeleteFunc(paths, func(name string) bool {
			path := sh.Abs(name)
			found := sh.Disk.At(sh.Disk.ResolveParent(path)).Kind
			return path == "" || found == Missing || found == File && strings.HasSuffix(name, "/") || w.Only != Missing && found != w.Only
		})
	}
	if deep {
		slices.Sort(paths)
	}
	return paths
}

// withSubfolders adds all that lie below some folders.
func (sh *Shell) withSubfolders(starts []string, hidden, followsLinks bool) []string {
	for i := 0; i < len(starts); i++ { // the list grows
		dir := sh.Abs(starts[i] + ".")
		if dir == "" {
			continue
		}
		for _, name := range sh.Disk.Subfolders(sh.Disk.Resolve(dir), followsLinks) {
			if name[0] == '.' && !hidden {
				continue
			}
			sh.Spend(Folders, 1)
			starts = append(starts, starts[i]+name+"/")
		}
	}
	return starts
}

// globStep extends a path by each name that one segment of a glob matches.
func (sh *Shell) globStep(start, segment string, hidden bool) []string {
	if !strings.ContainsAny(segment, wildcards) {
		return []string{start + scan.Unescape(segment, `]{}\`)}
	}
	dir := sh.Abs(start + ".")
	if dir == "" {
		return nil
	}
	glob := strings.TrimSuffix(segment, "/")
	hidden = hidden || glob[0] == '.' || strings.HasPrefix(glob, "{.")
	var paths []string
	for _, name := range sh.Disk.Names(sh.Disk.Resolve(dir)) {
		if (name[0] != '.' || hidden) && doublestar.MatchUnvalidated(glob, name) {
			paths = append(paths, start+name+segment[len(glob):])
		}
	}
	sh.Spend(Words, len(paths))
	return paths
}
