package sim

import (
	"strings"

	"ringi/internal/base/text"
	"ringi/internal/rule/shell/scan"
)

// Wildcard returns a word whose * and ? are matched against the disk, as Windows programs do for themselves.
func Wildcard(path string) Word {
	if strings.ContainsAny(path, "*?") {
		return Word{Text: path, Glob: text.BackslashBefore(path, "{}")}
	}
	return Word{Text: path}
}

// ReplaceFixed replaces the first or every occurrence of old in value. The result is unknown if old is a glob or
// is not known.
func ReplaceFixed(value string, old Word, with string, all bool) string {
	switch {
	case !scan.IsKnown(old.Text) || old.Glob != "" || old.Text == "" || strings.Count(value, old.Text)*len(with) > MaxBytes:
		return scan.Unknown
	case all:
		return strings.ReplaceAll(value, old.Text, with)
	}
	return strings.Replace(value, old.Text, with, 1)
}

// A Word is one argument with every expansion done but the matching of globs.
type Word struct {
	Text string
	Glob string // set if the shell would match it against the disk

	// The qualifiers of a zsh glob.
	Only   Kind // if set, it matches only names of this kind
	Hidden bool // it matches hidden names too
}

// PlainWords returns words that are not globs.
func PlainWords(texts ...string) []Word {
	words := make([]Word, len(texts))
	for i, text := range texts {
		words[i].Text = text
	}
	return words
}

// TextsOf returns the text of each word.
func TextsOf(words []Word) []string {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.Text
	}
	return texts
}
