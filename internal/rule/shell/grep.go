package shell

import "strings"

// grep follows the programs that search files for a pattern.
func (c call) grep(o options) content {
	c.readAll(o.values("-f"), c.stdin)
	names, picks := o.words(), o.picks()
	if !o.has("-e -f") && len(names) > 0 {
		names = names[1:]
	}
	isGrep := strings.HasSuffix(c.program(), "grep")
	switch {
	case o.has("--files"):
	case isGrep && !o.has("-r") && o.value("-d") != "recurse":
		c.readAll(names, c.stdin)
	case len(names) > 0:
		c.search(names, picks)
	case isGrep || picks != nil: // a bare rg may be reading a pipe
		c.search([]string{"."}, picks)
	}
	return unknownText()
}

// picks are the globs by which a search or an archive takes some files and leaves others.
func (o options) picks() []string {
	var taken, left []string
	for _, f := range o.flags {
		switch f.name {
		case "--include", "--glob":
			taken = append(taken, f.value)
		case "--exclude", "--exclude-dir":
			left = append(left, "!"+f.value)
		}
	}
	return append(taken, left...)
}
