package shell

import (
	"path"
	"slices"
	"strings"
)

// Clue is a word that [Command.Clues] lists for every command that the pattern matches, or "".
// With it, most patterns for a program need not be parsed at all.
func (p Pattern) Clue() string {
	// The last is the likeliest to tell this pattern from its neighbours.
	for _, t := range slices.Backward(p.terms) {
		if !t.skip && len(t.flags) == 0 && len(t.operands) == 1 && !hasGlob(t.operands[0]) && !strings.ContainsAny(t.operands[0], "~$") {
			return path.Clean(t.operands[0])
		}
	}
	return ""
}

// Clues are the words that a plain word of a pattern could match.
func (c Command) Clues() []string {
	o, _ := c.options()
	var clues []string
	for _, f := range o.flags {
		clues = append(clues, f.value)
	}
	for _, operand := range o.operands {
		clues = append(append(clues, operand.text), operand.also...)
	}
	for i, clue := range clues {
		clues[i] = path.Clean(clue)
	}
	return clues
}
