package pattern

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ringi/internal/base/text"
	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// Match reports whether the pattern describes a command.
func (p Pattern) Match(c sim.Command) bool {
	if !p.namesProgram(c) {
		return false
	}
	if len(p.terms) == 0 {
		// A rule against plain `pytest` asks for `uv run pytest`, and must not refuse that too.
		return !c.Managed
	}
	m := matcher{home: c.Home, foldFlags: c.IsCmdlet}
	m.Options, m.grammar = optionsOf(c)

	// reached[i] says that the terms so far can account for the first i operands.
	reached := make([]bool, len(m.Operands)+1)
	reached[0] = true
	var previous term
	for _, t := range p.terms {
		if reached = m.advance(reached, t, previous); !slices.Contains(reached, true) {
			return false
		}
		previous = t
	}
	return true
}

// optionsOf is a command's options as patterns see them.
func optionsOf(c sim.Command) (argv.Options, argv.Grammar) {
	o, grammar := c.Options()
	o.Operands = argv.WithOptionalRun(c.Key(), o.Operands)
	return o, grammar
}

func (p Pattern) namesProgram(c sim.Command) bool {
	key := c.Key()
	if key == scan.Unknown {
		return false
	}
	return slices.ContainsFunc(p.programs, func(program string) bool { return matchWord(program, key) }) ||
		slices.ContainsFunc(p.folders, func(folder string) bool {
			typed, _ := path.Split(strings.ReplaceAll(c.Path, `\`, "/"))
			return typed != "" && doublestar.MatchUnvalidated(folder, path.Join("/", filepath.ToSlash(c.Dir), typed))
		})
}

type matcher struct {
	argv.Options
	grammar   argv.Grammar
	home      string
	foldFlags bool
}

func (m matcher) advance(reached []bool, t, previous term) []bool {
	next := make([]bool, len(reached))
	if slices.ContainsFunc(t.flags, m.hasFlags) || m.isValue(previous, t) {
		copy(next, reached)
	}
	open := false
	for i := range reached {
		open = reached[i] || open && (t.skip || m.Operands[i-1].Optional)
		if open && t.skip {
			next[i] = true
		}
		if open && i < len(m.Operands) && m.isOperand(t, m.Operands[i]) {
			next[i+1] = true
		}
	}
	return next
}

// hasFlags reports whether the command has every flag that one word of a pattern spells.
func (m matcher) hasFlags(word string) bool {
	wanted := m.grammar.Split(word)
	for _, want := range wanted {
		if !slices.ContainsFunc(m.Flags, func(f argv.Flag) bool {
			return m.sameFlag(want.Name, f.Name) && (want.Value == "" || matchWord(want.Value, f.Value))
		}) {
			return false
		}
	}
	return wanted != nil
}

func (m matcher) sameFlag(want, name string) bool {
	if m.foldFlags {
		return strings.EqualFold(want, name)
	}
	// To a program with one-dash words, such as terraform, two dashes mean the same.
	if m.grammar.OneDash && len(want) > 2 && len(name) > 2 {
		want, name = strings.TrimLeft(want, "-"), strings.TrimLeft(name, "-")
	}
	return matchWord(want, name) || m.grammar.IsAbbreviation(name, want)
}

// isValue reports whether a term is the value of the flag before it, as in `kubectl -n prod`.
func (m matcher) isValue(previous, t term) bool {
	for _, word := range previous.flags {
		wanted := m.grammar.Split(word)
		for _, f := range m.Flags {
			if wanted != nil && f.Value != "" && m.sameFlag(wanted[len(wanted)-1].Name, f.Name) && m.isOperand(t, argv.Operand{Text: f.Value}) {
				return true
			}
		}
	}
	return false
}

func (m matcher) isOperand(t term, o argv.Operand) bool {
	return slices.ContainsFunc(t.operands, func(glob string) bool {
		glob = m.expandHome(glob)
		matches := func(word string) bool { return matchWord(glob, word) }
		return matches(o.Text) || slices.ContainsFunc(o.Spellings, matches) ||
			o.Text != "" && matchWord(path.Clean(glob), path.Clean(o.Text)) // ./build/ is build
	})
}

// expandHome does to a pattern's word what the shell did to the command's.
func (m matcher) expandHome(glob string) string {
	for _, name := range [...]string{"~", "$HOME", "${HOME}"} {
		if rest, ok := strings.CutPrefix(glob, name); ok && m.home != "" && (rest == "" || rest[0] == '/') {
			return text.EscapeGlob(m.home) + rest
		}
	}
	return glob
}

// matchWord matches a whole word. Slashes stop a * only where the glob is a path with slashes of its own.
func matchWord(glob, word string) bool {
	if !hasGlob(glob) {
		return glob == word
	}
	if !strings.Contains(glob, "/") || strings.Contains(word, "://") {
		glob, word = strings.ReplaceAll(glob, "/", "\x00"), strings.ReplaceAll(word, "/", "\x00")
	}
	return doublestar.MatchUnvalidated(glob, word)
}
