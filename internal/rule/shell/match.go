package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ringi/internal/base/text"
)

// Match reports whether the pattern describes a command.
func (p Pattern) Match(c Command) bool {
	if key := c.Key(); key == Unknown || !slices.ContainsFunc(p.programs, func(program string) bool { return matchWord(program, key) }) {
		return false
	}
	if len(p.terms) == 0 {
		// A rule against plain `pytest` asks for `uv run pytest`, and must not refuse that too.
		return !c.managed
	}
	m := matcher{home: c.home, foldFlags: c.cmdlet}
	m.options, m.grammar = c.options()

	// reached[i] says that the terms so far can account for the first i operands.
	reached := make([]bool, len(m.operands)+1)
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

type matcher struct {
	options
	grammar   grammar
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
		open = reached[i] || open && (t.skip || m.operands[i-1].optional)
		if open && t.skip {
			next[i] = true
		}
		if open && i < len(m.operands) && m.isOperand(t, m.operands[i]) {
			next[i+1] = true
		}
	}
	return next
}

// hasFlags reports whether the command has every flag that one word of a pattern spells.
func (m matcher) hasFlags(word string) bool {
	wanted := m.grammar.split(word)
	for _, want := range wanted {
		if !slices.ContainsFunc(m.flags, func(f flag) bool {
			return m.sameFlag(want.name, f.name) && (want.value == "" || matchWord(want.value, f.value))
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
	if m.grammar.oneDash && len(want) > 2 && len(name) > 2 {
		want, name = strings.TrimLeft(want, "-"), strings.TrimLeft(name, "-")
	}
	return matchWord(want, name) || m.grammar.shortens(name, want)
}

// isValue reports whether a term is the value of the flag before it, as in `kubectl -n prod`.
func (m matcher) isValue(previous, t term) bool {
	for _, word := range previous.flags {
		wanted := m.grammar.split(word)
		for _, f := range m.flags {
			if wanted != nil && f.value != "" && m.sameFlag(wanted[len(wanted)-1].name, f.name) && m.isOperand(t, operand{text: f.value}) {
				return true
			}
		}
	}
	return false
}

func (m matcher) isOperand(t term, o operand) bool {
	return slices.ContainsFunc(t.operands, func(glob string) bool {
		glob = m.expandHome(glob)
		matches := func(word string) bool { return matchWord(glob, word) }
		return matches(o.text) || slices.ContainsFunc(o.also, matches) ||
			o.text != "" && matchWord(path.Clean(glob), path.Clean(o.text)) // ./build/ is build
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
