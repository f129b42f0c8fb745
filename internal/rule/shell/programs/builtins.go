package programs

import (
	"slices"
	"strings"

	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// builtin models the commands that change the shell itself.
func (c Command) builtin() (sim.Content, bool) {
	switch c.program() {
	case "cd", "chdir":
		c.Chdir(c.destination())
	case "pushd":
		c.Pushd(c.destination())
	case "popd":
		c.Popd()
	case "set":
		c.setOptions()
	case "shopt", "setopt", "unsetopt":
		c.setGlobOptions(c.parse())
	case "shift":
		if len(c.Params) > 1 && len(c.Words) == 1 {
			c.Params = slices.Concat(c.Params[:1], c.Params[2:])
		} else {
			c.Params = nil
		}
	case "alias":
		c.alias()
	case "unset":
		for _, name := range c.parse().Words() {
			c.Set(name)
		}
	case "read", "mapfile", "readarray":
		c.readInto(argv.Grammar{Valued: "-d -n -N -p -t -u", Complete: true}.Parse(c.args()))
	default:
		return sim.Content{}, false
	}
	return sim.Content{}, true
}

func (c Command) alias() {
	if c.Aliases == nil {
		c.Aliases = map[string]string{}
	}
	for _, arg := range c.args() {
		if name, meaning, ok := strings.Cut(arg, "="); ok {
			c.Aliases[name] = meaning
		}
	}
}

func (c Command) destination() string {
	switch names := (argv.Grammar{Complete: true}).Parse(c.ExpandGlobs(c.Words[1:])).Words(); {
	case len(names) == 0:
		return c.Variable("HOME")
	case names[0] == "-":
		return c.Variable("OLDPWD")
	default:
		return names[0]
	}
}

func (c Command) setOptions() {
	o := argv.Grammar{Valued: "-o", Complete: true, Ordered: true}.Parse(c.ExpandGlobs(c.Words[1:]))
	c.StopsOnFailure = c.StopsOnFailure || o.Has("-e") || o.Value("-o") == "errexit"
	if o.Has("--") || len(o.Operands) > 0 && !strings.HasPrefix(o.First(), "+") {
		c.Params = append([]string{scan.Unknown}, o.Words()...)
	}
}

func (c Command) setGlobOptions(o argv.Options) {
	if c.program() == "shopt" && !o.Has("-s -u") {
		return
	}
	on := o.Has("-s") || c.program() == "setopt"
	for _, name := range o.Words() {
		switch strings.ToLower(strings.ReplaceAll(name, "_", "")) {
		case "globstar":
			c.DeepGlobs = on
		case "dotglob", "globdots":
			c.DotGlobs = on
		case "nullglob", "nomatch", "nonomatch", "pipefail":
		default:
			c.MarkUnforeseen() // as with extendedglob, words may now mean something else
		}
	}
}

// readInto gives each name a field of the first line, and the last name the rest.
func (c Command) readInto(o argv.Options) {
	line, names := scan.Unknown, o.Words()
	ownSeparators := slices.ContainsFunc(c.Assigns, func(a string) bool { return strings.HasPrefix(a, "IFS=") })
	if c.program() == "read" && !o.Has("-a -n -N -u") && o.Value("-d") == "" && (len(names) == 1 || !ownSeparators) {
		line, _, _ = strings.Cut(c.Stdin.InlineText(), "\n")
	}
	rest := scan.Cursor{Rest: strings.TrimSpace(line)}
	for i, name := range names {
		switch rest.Span(" \t"); {
		case len(names) > 1 && !scan.IsKnown(line):
			c.Set(name, scan.Unknown)
		case i == len(names)-1:
			c.Set(name, rest.Rest)
		default:
			c.Set(name, rest.Until(" \t"))
		}
	}
}
