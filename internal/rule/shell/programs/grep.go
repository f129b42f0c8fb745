package programs

import (
	"strings"

	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/sim"
)

// grep models the programs that search files for a pattern.
func (c Command) grep(o argv.Options) sim.Content {
	c.ReadAll(o.Values("-f"), c.Stdin)
	if o.Has("-q -c -l --quiet --count --files-with-matches --files-without-match") {
		c.WithoutShowing(func() { c.searchOperands(o) })
		return sim.UnknownText()
	}
	return sim.UnknownFrom(c.searchOperands(o))
}

// searchOperands returns the text that is searched, without that in folders.
func (c Command) searchOperands(o argv.Options) sim.Content {
	names, picks := o.Words(), o.Picks()
	if !o.Has("-e -f") && len(names) > 0 {
		names = names[1:]
	}
	isGrep := strings.HasSuffix(c.program(), "grep")
	switch {
	case o.Has("--files"):
		return sim.UnknownText()
	case isGrep && !o.Has("-r") && o.Value("-d") != "recurse":
		return c.ReadAll(names, c.Stdin)
	case len(names) > 0:
		return c.Search(names, picks)
	case isGrep || picks != nil: // a bare rg may be reading a pipe
		c.Search([]string{"."}, picks)
	}
	return c.Stdin
}
