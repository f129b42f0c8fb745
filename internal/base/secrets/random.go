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

// findRandom finds keys with no known prefix: long runs of base64 that do not look like a name or a path.
func findRandom(found []span, s string) []span {
	start := 0
	for i := 0; i <= len(s); i++ {
		if i < len(s) && (classOf(s[i]) != other || strings.IndexByte("+/_-", s[i]) >= 0) {
			continue
		}
		if i-start >= randomLength && looksRandom(s[start:i]) {
			found = append(found, span{start, i})
		}
		start = i + 1
	}
	return found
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
