package programs

import (
	"slices"
	"strings"

	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// ls models the plain form of ls, whose output is given to a loop or to xargs.
func (c Command) ls() sim.Content {
	if slices.ContainsFunc(c.Words[1:], func(w sim.Word) bool { return strings.HasPrefix(w.Text, "-") && !scan.InList("-1 -d", w.Text) }) {
		return sim.UnknownText()
	}
	c.Shell = c.Subshell()
	return sim.Listing(func() []string {
		o := c.parse()
		names := o.Words()
		if len(names) == 0 {
			names = []string{"."}
		}
		switch {
		case o.Has("-d") || !slices.ContainsFunc(names, c.IsFolder):
			return slices.DeleteFunc(names, func(name string) bool { return scan.IsKnown(name) && sim.IsUnmatchedGlob(name, c.Disk.At(c.Abs(name))) })
		case len(names) == 1:
			return slices.DeleteFunc(c.Disk.Names(c.Disk.Resolve(c.Abs(names[0]))), func(name string) bool { return name[0] == '.' })
		}
		return []string{scan.Unknown}
	}, "\n")
}
