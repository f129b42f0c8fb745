package words

import (
	"strings"
	"unicode/utf8"
)

// An ending is a suffix, and what takes its place.
type ending struct{ from, to string }

// The endings of Porter's algorithm (1980), steps 2 to 4. Within a step the first that fits is the only one tried.
var (
	step2Endings = []ending{
		{"ational", "ate"}, {"tional", "tion"}, {"enci", "ence"}, {"anci", "ance"}, {"izer", "ize"}, {"bli", "ble"},
		{"alli", "al"}, {"entli", "ent"}, {"eli", "e"}, {"ousli", "ous"}, {"ization", "ize"}, {"isation", "ize"},
		{"ation", "ate"}, {"ator", "ate"}, {"alism", "al"}, {"iveness", "ive"}, {"fulness", "ful"},
		{"aliti", "al"}, {"iviti", "ive"}, {"biliti", "ble"}, {"logi", "log"},
	}
	step3Endings = []ending{
		{"ificate", "ifi"}, {"icate", "ic"}, {"ative", ""}, {"alize", "al"}, {"alise", "al"}, {"iciti", "ic"},
		{"ical", "ic"}, {"ful", ""}, {"ness", ""},
	}
	step4Endings = []ending{
		{"al", ""}, {"ance", ""}, {"ence", ""}, {"er", ""}, {"ic", ""}, {"able", ""}, {"ible", ""}, {"ant", ""},
		{"ement", ""}, {"ment", ""}, {"ent", ""}, {"sion", "s"}, {"tion", "t"}, {"ism", ""}, {"ate", ""},
		{"iti", ""}, {"ous", ""}, {"ive", ""}, {"ize", ""}, {"ise", ""},
	}
)

// Stem reduces the forms of a lower-case English word to one string, which need not be a word.
func Stem(word string) string {
	if len(word) < 3 || strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return word
	}
	word = withoutTense(Singular(word))
	if rest, ok := strings.CutSuffix(word, "y"); ok && len(rest) > 1 && !vowelAt(rest, len(rest)-1) {
		word = rest + "i"
	}
	word = replaceEnding(word, step2Endings, 1)
	word = replaceEnding(word, step3Endings, 1)
	word = replaceEnding(word, step4Endings, 2)
	if rest, ok := strings.CutSuffix(word, "e"); ok && (syllables(rest) > 1 || syllables(rest) == 1 && !endsShort(rest)) {
		word = rest
	}
	if strings.HasSuffix(word, "ll") && syllables(word) > 1 {
		word = word[:len(word)-1]
	}
	return word
}

// Singular drops the plural ending of a lower-case English word.
func Singular(word string) string {
	switch {
	case strings.HasSuffix(word, "sses"), strings.HasSuffix(word, "ies"):
		return word[:len(word)-2]
	case strings.HasSuffix(word, "ss"), strings.HasSuffix(word, "us"), len(word) == 3 && word != "ids":
		return word
	}
	return strings.TrimSuffix(word, "s")
}

func withoutTense(word string) string {
	if strings.HasSuffix(word, "eed") {
		return word
	}
	rest, ok := strings.CutSuffix(word, "ed")
	if !ok {
		rest, ok = strings.CutSuffix(word, "ing")
	}
	last := len(rest) - 1
	switch {
	case !ok || last < 1 || !strings.ContainsAny(rest, "aeiouy"):
		return word
	case strings.HasSuffix(rest, "at"), strings.HasSuffix(rest, "bl"), strings.HasSuffix(rest, "iz"), strings.HasSuffix(rest, "is"):
		return rest + "e"
	case last > 2 && rest[last] == rest[last-1] && strings.IndexByte("bdgmnprt", rest[last]) >= 0:
		return rest[:last]
	case syllables(rest) == 1 && endsShort(rest):
		return rest + "e"
	}
	return rest
}

func replaceEnding(word string, endings []ending, minSyllables int) string {
	for _, e := range endings {
		if rest, ok := strings.CutSuffix(word, e.from); ok {
			if syllables(rest) < minSyllables && (minSyllables == 1 || syllables(rest+e.to) < minSyllables) {
				return word
			}
			return rest + e.to
		}
	}
	return word
}

func vowelAt(word string, i int) bool {
	const vowels = "aeiou"
	return strings.IndexByte(vowels, word[i]) >= 0 || word[i] == 'y' && i > 0 && strings.IndexByte(vowels, word[i-1]) < 0
}

// syllables is Porter's measure: how often a consonant follows a vowel.
func syllables(word string) int {
	n := 0
	for i := 1; i < len(word); i++ {
		if vowelAt(word, i-1) && !vowelAt(word, i) {
			n++
		}
	}
	return n
}

// endsShort reports whether a word ends as "hop" does, and so differs from "hope".
func endsShort(word string) bool {
	n := len(word)
	return n >= 3 && !vowelAt(word, n-3) && vowelAt(word, n-2) && !vowelAt(word, n-1) && strings.IndexByte("wxy", word[n-1]) < 0
}

var commonEndings = [...]string{"s", "ing", "ed", "ly", "ation", "ment", "e", "i", "y"}

// RoughStem cuts the common endings from an English word. It is less exact than [Stem] but only
// shortens the word, so it needs no memory: it is for text that is read again on every prompt.
func RoughStem[T Text](word T) T {
	const shortest = 3
	for _, ending := range &commonEndings {
		if cut := len(word) - len(ending); cut >= shortest && word[cut] == ending[0] && string(word[cut:]) == ending {
			word = word[:cut]
		}
	}
	if n := len(word); n > shortest && word[n-1] == word[n-2] && word[n-1] < utf8.RuneSelf {
		word = word[:n-1]
	}
	return word
}
