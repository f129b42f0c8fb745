// Package argv knows how each common program reads its arguments: which words are flags, which flags take a
// value, and which spellings mean the same. It does not know what the programs do.
package argv

import (
	"slices"
	"strings"

	"ringi/internal/rule/shell/scan"
)

// A Grammar says how one program reads its arguments. The entries of its lists are separated by spaces.
type Grammar struct {
	Valued      string // flags that take a value
	Attached    string // short flags whose value, if any, is the rest of their word, like sed's -i
	Switches    string // flags known to take none
	Synonyms    string // equal spellings, as -f=--force
	Subcommands string // equal spellings of the first operand, as install=i

	Complete    bool // Valued lists every flag that takes a value
	OneDash     bool // -name is one flag, not a cluster
	Ordered     bool // flags end at the first operand
	Abbreviates bool // a long flag may be abbreviated
}

// A Flag is one option of a command, with its value if it has one.
type Flag struct {
	Name, Value string
}

// An Operand is an argument that is not a flag.
type Operand struct {
	Text      string
	Spellings []string // equal spellings
	Optional  bool     // it may be a flag's value, or nothing at all
	Index     int      // among the words
}

// Options are a command's arguments, sorted into flags and operands.
type Options struct {
	Flags    []Flag
	Operands []Operand
}

// spellings returns the other members of word's group, in a list of groups like "a=b c=d=e".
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

// Parse sorts words into flags and operands.
func (g Grammar) Parse(words []string) Options {
	var o Options
	flagsEnded, mayBeValue := false, false
	for i := 0; i < len(words); i++ {
		word := words[i]
		var flags []Flag
		if !flagsEnded {
			flags = g.Split(word)
		}
		if flags == nil {
			o.Operands = append(o.Operands, Operand{Text: word, Optional: mayBeValue || word == scan.Unknown, Index: i})
			flagsEnded, mayBeValue = flagsEnded || g.Ordered, false
			continue
		}
		last := &flags[len(flags)-1]
		open := last.Value == "" && !strings.HasSuffix(word, "=") && i+1 < len(words)
		flagsEnded, mayBeValue = word == "--", false
		switch {
		case !open || flagsEnded:
		case scan.InList(g.Valued, last.Name):
			i++
			last.Value = words[i]
		case !g.Complete && !scan.InList(g.Switches, last.Name) && g.Split(words[i+1]) == nil:
			last.Value, mayBeValue = words[i+1], true
		}
		o.add(g, flags...)
	}
	return o
}

func (o *Options) add(g Grammar, flags ...Flag) {
	for _, f := range flags {
		if f.Name == "--dry-run" && scan.InList("false none", f.Value) {
			continue // it is switched off, so it must not satisfy an `unless`
		}
		o.Flags = append(o.Flags, f)
		for _, name := range spellings(g.Synonyms, f.Name) {
			o.Flags = append(o.Flags, Flag{name, f.Value})
		}
	}
}

// Split reads one word as one or more flags. It returns nil for an operand.
func (g Grammar) Split(word string) []Flag {
	if len(word) < 2 || word[0] != '-' {
		return nil
	}
	if word[1] != '-' && !g.OneDash && strings.Trim(word[1:], scan.Digits) != "" {
		if flags := g.cluster(word[1:]); flags != nil {
			return flags
		}
	}
	name, value, _ := strings.Cut(word, "=")
	if strings.ContainsAny(name, " \t\n") {
		return nil // prose, such as a list that starts with a dash
	}
	return []Flag{{g.inFull(name), value}}
}

// startingWith lists the known long flags that begin with start.
func (g Grammar) startingWith(start string) []string {
	var names []string
	for _, list := range [...]string{g.Valued, g.Synonyms} {
		for name := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ' ' || r == '=' }) {
			if strings.HasPrefix(name, start) && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

func (g Grammar) mayBeShortened(name string) bool {
	return g.Abbreviates && len(name) > 2 && strings.HasPrefix(name, "--")
}

// inFull returns the full name of an abbreviated long flag, if only one known flag fits.
func (g Grammar) inFull(name string) string {
	if g.mayBeShortened(name) {
		if names := g.startingWith(name); len(names) == 1 {
			return names[0]
		}
	}
	return name
}

// IsAbbreviation reports whether name abbreviates full, a long flag that the grammar does not list. The cut must
// fall inside a word: --allow-empty is a flag of its own, and not short for --allow-empty-message.
func (g Grammar) IsAbbreviation(name, full string) bool {
	rest, ok := strings.CutPrefix(full, name)
	return ok && rest != "" && scan.IsLetter(rest[0]) && g.mayBeShortened(name) && g.startingWith(name) == nil
}

func (g Grammar) cluster(letters string) []Flag {
	var flags []Flag
	for i := range len(letters) {
		if !scan.IsAlphanumeric(letters[i]) {
			return nil
		}
		name := "-" + letters[i:i+1]
		if scan.InList(g.Valued, name) || scan.InList(g.Attached, name) {
			return append(flags, Flag{name, letters[i+1:]})
		}
		if f := (Flag{Name: name}); !slices.Contains(flags, f) {
			flags = append(flags, f)
		}
	}
	return flags
}

// Has reports whether any of the flags in a list is given.
func (o Options) Has(names string) bool {
	return slices.ContainsFunc(o.Flags, func(f Flag) bool { return scan.InList(names, f.Name) })
}

// Values returns the values of the listed flags, in order.
func (o Options) Values(names string) []string {
	var values []string
	for _, f := range o.Flags {
		if scan.InList(names, f.Name) {
			values = append(values, f.Value)
		}
	}
	return values
}

// Value is the last value of the flags in a list, or "".
func (o Options) Value(names string) string {
	if values := o.Values(names); len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// Words returns the text of each operand.
func (o Options) Words() []string {
	words := make([]string, len(o.Operands))
	for i, operand := range o.Operands {
		words[i] = operand.Text
	}
	return words
}

// First is the first operand, or "".
func (o Options) First() string {
	if len(o.Operands) == 0 {
		return ""
	}
	return o.Operands[0].Text
}

// Parse tells a command's flags from its operands, and adds the equal spellings of each.
// The name of the program is in lower case.
func Parse(program string, args []string, isCmdlet bool) (Options, Grammar) {
	if program == "git" {
		return gitOptions(args)
	}
	g := GrammarOf(program)
	if isCmdlet {
		g = Grammar{OneDash: true, Switches: CmdletSwitches}
	}
	o := g.Parse(args)
	for i, operand := range o.Operands {
		o.Operands[i].Spellings = spellings(g.Subcommands, operand.Text)
		if !operand.Optional {
			break
		}
	}
	return o, g
}

// Picks returns the globs by which a search or an archive includes files and, behind a !, excludes them.
func (o Options) Picks() []string {
	var taken, left []string
	for _, f := range o.Flags {
		switch f.Name {
		case "--include", "--glob":
			taken = append(taken, f.Value)
		case "--exclude", "--exclude-dir":
			left = append(left, "!"+f.Value)
		}
	}
	return append(taken, left...)
}
