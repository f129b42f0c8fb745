package shell

import (
	"path/filepath"
	"slices"
	"strings"
)

// A grammar is how one program reads its words. Its lists are separated by spaces.
type grammar struct {
	valued   string // flags that take a value
	attached string // short flags whose value, if any, is the rest of their word, like sed's -i
	switches string // flags known to take none
	same     string // equal spellings, as -f=--force
	verbs    string // equal spellings of the first operand, as install=i

	closed  bool // a flag that is not valued takes no value
	oneDash bool // -name is one flag, not a cluster
	ordered bool // flags end at the first operand
	lenient bool // the start of a long flag stands for it
}

type flag struct {
	name, value string
}

type operand struct {
	text     string
	also     []string // equal spellings
	optional bool     // it may be a flag's value, or nothing at all
	index    int      // among the words
}

// options are a command's words, told apart.
type options struct {
	flags    []flag
	operands []operand
}

// listed reports whether word is in a list that is separated by spaces.
func listed(list, word string) bool {
	for entry := range strings.SplitSeq(list, " ") {
		if entry == word {
			return word != ""
		}
	}
	return false
}

// spellings are the other words of word's group, in a list like "a=b c=d=e".
func spellings(groups, word string) []string {
	for group := range strings.SplitSeq(groups, " ") {
		if !strings.Contains(group, word) {
			continue
		}
		if all := strings.Split(group, "="); slices.Contains(all, word) {
			return slices.DeleteFunc(all, func(s string) bool { return s == word })
		}
	}
	return nil
}

func (g grammar) parse(words []string) options {
	var o options
	flagsEnded, mayBeValue := false, false
	for i := 0; i < len(words); i++ {
		word := words[i]
		var flags []flag
		if !flagsEnded {
			flags = g.split(word)
		}
		if flags == nil {
			o.operands = append(o.operands, operand{text: word, optional: mayBeValue || word == Unknown, index: i})
			flagsEnded, mayBeValue = flagsEnded || g.ordered, false
			continue
		}
		last := &flags[len(flags)-1]
		open := last.value == "" && !strings.HasSuffix(word, "=") && i+1 < len(words)
		flagsEnded, mayBeValue = word == "--", false
		switch {
		case !open || flagsEnded:
		case listed(g.valued, last.name):
			i++
			last.value = words[i]
		case !g.closed && !listed(g.switches, last.name) && g.split(words[i+1]) == nil:
			last.value, mayBeValue = words[i+1], true
		}
		o.add(g, flags...)
	}
	return o
}

func (o *options) add(g grammar, flags ...flag) {
	for _, f := range flags {
		o.flags = append(o.flags, f)
		for _, name := range spellings(g.same, f.name) {
			o.flags = append(o.flags, flag{name, f.value})
		}
	}
}

// split reads one word as flags. It is nil for an operand.
func (g grammar) split(word string) []flag {
	if len(word) < 2 || word[0] != '-' {
		return nil
	}
	if word[1] != '-' && !g.oneDash && strings.Trim(word[1:], digits) != "" {
		if flags := g.cluster(word[1:]); flags != nil {
			return flags
		}
	}
	name, value, _ := strings.Cut(word, "=")
	if strings.ContainsAny(name, " \t\n") {
		return nil // prose, such as a list that starts with a dash
	}
	return []flag{{g.inFull(name), value}}
}

// startingWith lists the long flags that the grammar knows and that a word is the start, or the whole, of.
func (g grammar) startingWith(start string) []string {
	var names []string
	for _, list := range [...]string{g.valued, g.same} {
		for name := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ' ' || r == '=' }) {
			if strings.HasPrefix(name, start) && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

func (g grammar) mayBeShortened(name string) bool {
	return g.lenient && len(name) > 2 && strings.HasPrefix(name, "--")
}

// inFull spells out a long flag that is the start of just one that the grammar knows.
func (g grammar) inFull(name string) string {
	if g.mayBeShortened(name) {
		if names := g.startingWith(name); len(names) == 1 {
			return names[0]
		}
	}
	return name
}

// shortens reports whether name stands for a long flag that the grammar does not know. It must stop
// within a word: --allow-empty is a flag of its own, and not the start of --allow-empty-message.
func (g grammar) shortens(name, full string) bool {
	rest, ok := strings.CutPrefix(full, name)
	return ok && rest != "" && isLetter(rest[0]) && g.mayBeShortened(name) && g.startingWith(name) == nil
}

const digits = "0123456789"

func (g grammar) cluster(letters string) []flag {
	var flags []flag
	for i := range len(letters) {
		if !isAlphanumeric(letters[i]) {
			return nil
		}
		name := "-" + letters[i:i+1]
		if listed(g.valued, name) || listed(g.attached, name) {
			return append(flags, flag{name, letters[i+1:]})
		}
		if f := (flag{name: name}); !slices.Contains(flags, f) {
			flags = append(flags, f)
		}
	}
	return flags
}

func isLetter(c byte) bool       { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isAlphanumeric(c byte) bool { return isLetter(c) || isDigit(c) }

// has reports whether any of the flags in a list is given.
func (o options) has(names string) bool {
	return slices.ContainsFunc(o.flags, func(f flag) bool { return listed(names, f.name) })
}

// values are those of the flags in a list, in order.
func (o options) values(names string) []string {
	var values []string
	for _, f := range o.flags {
		if listed(names, f.name) {
			values = append(values, f.value)
		}
	}
	return values
}

// value is the last value of the flags in a list, or "".
func (o options) value(names string) string {
	if values := o.values(names); len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

func (o options) words() []string {
	words := make([]string, len(o.operands))
	for i, operand := range o.operands {
		words[i] = operand.text
	}
	return words
}

// first is the first operand, or "".
func (o options) first() string {
	if len(o.operands) == 0 {
		return ""
	}
	return o.operands[0].text
}

// Key is the name under which [Pattern.Programs] lists the command's program.
func (c Command) Key() string { return strings.ToLower(c.Program) }

// Operands are the words that are neither flags nor known to be a flag's value.
func (c Command) Operands() []string {
	o, _ := c.options()
	return o.words()
}

// HasFlag reports whether the command has one of some flags, in any of its spellings.
func (c Command) HasFlag(names ...string) bool {
	o, _ := c.options()
	return o.has(strings.Join(names, " "))
}

// FlagValue is the last value of a flag, or "".
func (c Command) FlagValue(name string) string {
	o, _ := c.options()
	return o.value(name)
}

// options also lets an absolute path stand for the relative one, so that `rm -r "$PWD"` is `rm -r .`.
// That goes from where the line starts: after `cd /tmp/a`, to remove /tmp/a is only to tidy up.
func (c Command) options() (options, grammar) {
	o, g := c.parse()
	for i, operand := range o.operands {
		if c.start == "" || !filepath.IsAbs(operand.text) {
			continue
		}
		rel, err := filepath.Rel(c.start, operand.text)
		if rel = filepath.ToSlash(rel); err == nil && (!strings.HasPrefix(rel, "../") || strings.HasSuffix(rel, "..")) {
			o.operands[i].also = append(o.operands[i].also, rel)
		}
	}
	return o, g
}

func (c Command) parse() (options, grammar) {
	if c.Key() == "git" {
		return gitOptions(c.Args)
	}
	g := grammarOf(c.Key())
	if c.cmdlet {
		g = grammar{oneDash: true, switches: psSwitches}
	}
	o := g.parse(c.Args)
	for i, operand := range o.operands {
		o.operands[i].also = spellings(g.verbs, operand.text)
		if !operand.optional {
			break
		}
	}
	return o, g
}
