package secrets

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// A wordList is words in lower case with | between them. Being a constant, it costs nothing at start-up.
// A word after ^ must start a word of the text, and one before $ must end one.
type wordList string

func (l wordList) all() iter.Seq[string] { return strings.SplitSeq(string(l), "|") }

// has reports whether the list has this very word.
func (l wordList) has(word string) bool {
	for listed := range l.all() {
		if listed == word {
			return true
		}
	}
	return false
}

// in reports whether any of the words occurs in s.
func (l wordList) in(s string) bool {
	for range l.places(s) {
		return true
	}
	return false
}

// starts reports whether s starts with any of the words.
func (l wordList) starts(s string) bool {
	for word := range l.all() {
		if strings.HasPrefix(s, word) {
			return true
		}
	}
	return false
}

// lastEnd is where the last of the words in s ends, or 0.
func (l wordList) lastEnd(s string) (last int) {
	for _, end := range l.places(s) {
		last = max(last, end)
	}
	return last
}

// places yields the start and the end of each occurrence in s, word by word.
func (l wordList) places(s string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) { l.search(s, nil, yield) }
}

func (l wordList) search(s string, set *sieve, yield func(start, end int) bool) {
	for rest := string(l); rest != "" && s != ""; {
		var word string
		word, rest, _ = strings.Cut(rest, "|")
		word, startsWord := strings.CutPrefix(word, "^")
		word, endsWord := strings.CutSuffix(word, "$")
		if len(word) > len(s) || !set.mayHave(word) {
			continue
		}
		for end := 0; ; {
			gap := strings.Index(s[end:], word)
			if gap < 0 {
				break
			}
			start := end + gap
			end = start + len(word)
			if (!startsWord || !partOfWord(s, start-1)) && (!endsWord || !partOfWord(s, end)) && !yield(start, end) {
				return
			}
		}
	}
}

func partOfWord(s string, at int) bool { return at >= 0 && at < len(s) && classOf(s[at]) != other }

// before is at most n bytes that end at an offset, and after at most n that start there.
func before(s string, at, n int) string { return s[max(at-n, 0):at] }
func after(s string, at, n int) string  { return s[at:min(at+n, len(s))] }

func lastLine(s string) string { return s[strings.LastIndexByte(s, '\n')+1:] }

func firstLine(s string) string {
	line, _, _ := strings.Cut(s, "\n")
	return line
}

// runOf is the length of the ASCII letters, the digits and the given signs that s starts with.
func runOf(s, signs string) int {
	for i := range len(s) {
		if classOf(s[i]) == other && strings.IndexByte(signs, s[i]) < 0 {
			return i
		}
	}
	return len(s)
}

// runBefore is like [runOf] for the end of s.
func runBefore(s, signs string) int {
	for i := len(s) - 1; i >= 0; i-- {
		if classOf(s[i]) == other && strings.IndexByte(signs, s[i]) < 0 {
			return len(s) - 1 - i
		}
	}
	return len(s)
}

func lastRune(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}
