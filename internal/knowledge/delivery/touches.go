package delivery

import (
	"os"
	"slices"

	"golang.org/x/text/unicode/norm"

	"ringi/internal/base/project"
)

// placesOf keeps the absolute paths that lie in the project, in any of its worktrees.
func (e event) placesOf(paths []string) []place {
	var places []place
	for _, path := range paths[:min(len(paths), mostPlaces)] {
		resolved := project.Resolve(path)
		info, err := os.Stat(resolved)
		// A scope may name a link, or what it leads to.
		for _, spelling := range slices.Compact([]string{resolved, path}) {
			if rel, ok := e.relative(spelling); ok && rel != "." {
				if at := (place{norm.NFC.String(rel), err == nil && info.IsDir()}); !slices.Contains(places, at) {
					places = append(places, at)
				}
			}
		}
	}
	return places
}

func (e event) relative(path string) (string, bool) {
	if holder, ok := project.Holding(e.Home, path); ok && holder.InGit() && holder.CommonDir == e.checkout.CommonDir {
		return holder.Rel(path)
	}
	return e.checkout.Rel(path)
}
