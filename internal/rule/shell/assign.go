package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

func (sc *scope) simple(c *syntax.CallExpr, stdin content) content {
	words := sc.words(c.Args)
	if len(words) == 0 {
		sc.spend(Commands, 1)
		for _, a := range c.Assigns {
			sc.assign(a)
		}
		return content{}
	}
	next := call{scope: sc, words: words, assigns: slices.Clip(sc.exports), stdin: stdin, pasted: sc.pastedIn(c.Args)}
	defer sc.set("_", words[len(words)-1].text)
	for _, a := range c.Assigns {
		if a.Name != nil {
			next.assigns = append(next.assigns, a.Name.Value+"="+sc.text(a.Value))
		}
	}
	if f := sc.function(words[0].text); f != nil {
		next.record(true)
		return sc.invoke(f, sc.expandGlobs(words), stdin)
	}
	if meaning, ok := sc.aliases[words[0].text]; ok {
		delete(sc.aliases, words[0].text) // an alias may use its own name
		defer func() { sc.aliases[words[0].text] = meaning }()
		return next.newShell(textsOf(words)).bash(meaning+` "$@"`, stdin)
	}
	return next.run()
}

func (sc *scope) assign(a *syntax.Assign) {
	name := a.Name.Value
	var values []string
	if a.Append {
		values, _ = sc.lookup(name)
	}
	switch {
	case a.Array != nil:
		values = slices.Clip(values)
		for _, element := range a.Array.Elems {
			if element.Value != nil {
				values = append(values, sc.expandGlobs(sc.words([]*syntax.Word{element.Value}))...)
			}
		}
		sc.spend(Words, len(values))
	case a.Index != nil:
		sc.inside(a, content{})
		values = []string{Unknown}
	default:
		values = []string{strings.Join(values, " ") + sc.text(a.Value)}
		sc.spend(Size, len(values[0]))
	}
	// The later value is taken, though it may be set in a branch that does not run. The audit makes up for that.
	if old, ok := sc.vars[name]; ok && !a.Append && !slices.Equal(old, values) {
		sc.unforeseen()
	}
	sc.set(name, values...)
	if sc.isExported(name) {
		sc.export(name)
	}
}

func (sc *scope) export(name string) {
	if sc.exported == nil {
		sc.exported = map[string]bool{}
	}
	sc.exports, sc.exported[name] = append(sc.exports, name+"="+sc.variable(name)), true
}

func (sc *scope) isExported(name string) bool {
	return sc != nil && (sc.exported[name] || sc.parent.isExported(name))
}

// declare reads export, local and their kin.
func (sc *scope) declare(c *syntax.DeclClause) {
	words := []word{{text: c.Variant.Value}}
	exported := c.Variant.Value == "export"
	for _, a := range c.Args {
		if a.Name == nil {
			flag := sc.text(a.Value)
			words, exported = append(words, word{text: flag}), exported || flag == "-x"
			continue
		}
		name := a.Name.Value
		shown := name
		if !a.Naked {
			sc.assign(a)
			shown += "=" + sc.variable(name)
		}
		if words = append(words, word{text: shown}); exported {
			sc.export(name)
		}
	}
	call{scope: sc, words: words, assigns: slices.Clip(sc.exports)}.record(false)
}

// builtin follows the commands that change the shell itself.
func (c call) builtin() (content, bool) {
	switch c.program() {
	case "cd", "chdir":
		c.chdir(c.destination())
	case "pushd":
		c.pushd(c.destination())
	case "popd":
		c.popd()
	case "set":
		c.setOptions()
	case "shift":
		if len(c.params) > 1 && len(c.words) == 1 {
			c.params = slices.Concat(c.params[:1], c.params[2:])
		} else {
			c.params = nil
		}
	case "alias":
		c.alias()
	case "unset":
		for _, name := range c.parse().words() {
			c.set(name)
		}
	case "read", "mapfile", "readarray":
		c.readInto(grammar{valued: "-d -n -N -p -t -u", closed: true}.parse(c.args()))
	default:
		return content{}, false
	}
	return content{}, true
}

func (c call) alias() {
	if c.aliases == nil {
		c.aliases = map[string]string{}
	}
	for _, arg := range c.args() {
		if name, meaning, ok := strings.Cut(arg, "="); ok {
			c.aliases[name] = meaning
		}
	}
}

func (c call) destination() string {
	switch names := (grammar{closed: true}).parse(c.expandGlobs(c.words[1:])).words(); {
	case len(names) == 0:
		return c.variable("HOME")
	case names[0] == "-":
		return c.variable("OLDPWD")
	default:
		return names[0]
	}
}

func (c call) setOptions() {
	o := grammar{valued: "-o", closed: true, ordered: true}.parse(c.expandGlobs(c.words[1:]))
	c.checked = c.checked || o.has("-e") || o.value("-o") == "errexit"
	if o.has("--") || len(o.operands) > 0 && !strings.HasPrefix(o.first(), "+") {
		c.params = append([]string{Unknown}, o.words()...)
	}
}

// readInto gives each name a field of the first line, and the last name the rest.
func (c call) readInto(o options) {
	line, names := Unknown, o.words()
	ownSeparators := slices.ContainsFunc(c.assigns, func(a string) bool { return strings.HasPrefix(a, "IFS=") })
	if c.program() == "read" && !o.has("-a -n -N -u") && o.value("-d") == "" && (len(names) == 1 || !ownSeparators) {
		line, _, _ = strings.Cut(c.stdin.typed(), "\n")
	}
	rest := cursor{rest: strings.TrimSpace(line)}
	for i, name := range names {
		switch rest.span(" \t"); {
		case len(names) > 1 && !known(line):
			c.set(name, Unknown)
		case i == len(names)-1:
			c.set(name, rest.rest)
		default:
			c.set(name, rest.until(" \t"))
		}
	}
}
