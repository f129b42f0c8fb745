package secrets

import "strings"

// randomLength is the least length of a key that is recognised by its randomness alone.
const randomLength = 32

type class uint8

const (
	other class = iota
	lowerCase
	upperCase
	numeral
)

func classOf(c byte) class {
	switch {
	case 'a' <= c && c <= 'z':
		return lowerCase
	case 'A' <= c && c <= 'Z':
		return upperCase
	case '0' <= c && c <= '9':
		return numeral
	}
	return other
}

// findRandom finds long runs of base64 that do not look like a name or a path. Most are the ids of documents, so they are only masked.
func (t *scan) findRandom() {
	start := 0
	for i := 0; i <= len(t.s); i++ {
		if i < len(t.s) && (classOf(t.s[i]) != other || strings.IndexByte("+/_-", t.s[i]) >= 0) {
			continue
		}
		if i-start >= randomLength && looksRandom(t.s[start:i]) {
			t.add(Key, faint, start, i)
		}
		start = i + 1
	}
}

// looksRandom counts changes between capitals, small letters and digits. A name has one
// at each word, and a hash or a UUID has letters of only one case.
func looksRandom(run string) bool {
	var counts [numeral + 1]int
	changes, previous := 0, other
	for i := range len(run) {
		c := classOf(run[i])
		counts[c]++
		if c != previous && c != other && previous != other && (previous != upperCase || c != lowerCase) {
			changes++
		}
		previous = c
	}
	return counts[numeral] > 0 && 5*min(counts[lowerCase], counts[upperCase]) >= len(run) && 5*changes >= len(run)
}

// generated reports whether a program made up a value, where a person would have put words together.
func generated(value string) bool {
	inWords, length := 0, 0
	for part := range strings.FieldsFuncSeq(value, func(r rune) bool { return r > '~' || classOf(byte(r)) == other }) {
		oneCase := !strings.ContainsAny(part, capitals) || !strings.ContainsAny(part, smallLetters)
		if oneCase && (len(part) >= 24 || len(part) >= keyLength && strings.ContainsAny(part, digits)) || letterDigitBorders(part) >= 5 {
			return true
		}
		inWords, length = inWords+lettersInWords(part), length+len(part)
	}
	return 2*inWords < length && (letterDigitBorders(value) >= 3 || length >= 20 && !strings.ContainsAny(value, "_.-")) || len(value) >= randomLength && looksRandom(value)
}

// letterDigitBorders counts the places where a letter and a digit meet.
func letterDigitBorders(word string) (n int) {
	for i := 1; i < len(word); i++ {
		if a, b := classOf(word[i-1]), classOf(word[i]); a != other && b != other && (a == numeral) != (b == numeral) {
			n++
		}
	}
	return n
}

// lettersInWords counts the letters of a name that form words: three or more, with a vowel.
func lettersInWords(name string) (n int) {
	var end int
	for start := 0; start < len(name); start = end {
		end = start + 1
		if classOf(name[start]) == numeral {
			continue
		}
		for end < len(name) && classOf(name[end]) != numeral && classOf(name[end]) == classOf(name[start+1]) &&
			(classOf(name[start]) == upperCase || classOf(name[end]) == lowerCase) {
			end++
		}
		if end-start >= 3 && strings.ContainsAny(name[start:end], "aeiouyAEIOUY") {
			n += end - start
		}
	}
	return n
}

func countOf(c class, s string) (n int) {
	for i := range len(s) {
		if classOf(s[i]) == c {
			n++
		}
	}
	return n
}
