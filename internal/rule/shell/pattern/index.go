package pattern

import (
	"path"
	"slices"
	"strings"

	"ringi/internal/rule/shell/sim"
)

// IndexWord returns a word that [IndexWords] lists for every command that the pattern matches, or "". An index by
// this word lets the guard skip most of a program's patterns without parsing them.
func (p Pattern) IndexWord() string {
	// The last word is the most likely to tell this pattern from others for the same program.
	for _, t := range slices.Backward(p.terms) {
		if !t.skip && len(t.flags) == 0 && len(t.operands) == 1 && !hasGlob(t.operands[0]) && !strings.ContainsAny(t.operands[0], "~$") {
			return path.Clean(t.operands[0])
		}
	}
	return ""
}

// IndexWords lists the words of a command that a plain word of a pattern could match.
func IndexWords(c sim.Command) []string {
	o, _ := optionsOf(c)
	var words []string
	for _, f := range o.Flags {
		words = append(words, f.Value)
	}
	for _, operand := range o.Operands {
		words = append(append(words, operand.Text), operand.Spellings...)
	}
	for i, word := range words {
		words[i] = path.Clean(word)
	}
	return words
}
