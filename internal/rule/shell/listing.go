package shell

import (
	"slices"
	"strings"
	"sync"
)

// listing is the names that a program prints, each with an ending. The disk is looked at only if somebody asks.
func listing(names func() []string, ending string) content {
	return content{weight: 1, vague: true, unordered: true, later: sync.OnceValue(func() string {
		return strings.Join(append(names(), ""), ending)
	})}
}

// ls follows the form that feeds names to a loop or to xargs.
func (c call) ls() content {
	if slices.ContainsFunc(c.words[1:], func(w word) bool { return strings.HasPrefix(w.text, "-") && !listed("-1 -d", w.text) }) {
		return unknownText()
	}
	c.scope = c.subshell()
	return listing(func() []string {
		o := c.parse()
		names := o.words()
		if len(names) == 0 {
			names = []string{"."}
		}
		switch {
		case o.has("-d") || !slices.ContainsFunc(names, c.isFolder):
			return slices.DeleteFunc(names, func(name string) bool { return known(name) && unmatched(name, c.disk.at(c.abs(name))) })
		case len(names) == 1:
			return slices.DeleteFunc(c.disk.names(c.disk.resolve(c.abs(names[0]))), func(name string) bool { return name[0] == '.' })
		}
		return []string{Unknown}
	}, "\n")
}
