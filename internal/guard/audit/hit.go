package audit

import (
	"hash/crc32"
	"slices"
	"strings"
	"unicode"
)

// A Hit is one match of a constraint, or its objection to a whole file. Its digests are long enough to tell the
// matches of one file apart, and too short to find a secret by trying all that it could be.
type Hit struct {
	Constraint  string
	Match, Line uint16
}

// NewHit is the hit for a match in a line. If the match is not known, as for a secret, the line's words stand for it.
func NewHit(constraint, match, line string) Hit {
	words := strings.Join(strings.FieldsFunc(line, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), " ")
	if match == "" {
		match = words
	}
	return Hit{constraint, shortDigest(match), shortDigest(words)}
}

func shortDigest(s string) uint16 { return uint16(crc32.ChecksumIEEE([]byte(s)) & 0xffff) }

// anywhere is the hit without its line.
func (h Hit) anywhere() Hit { return Hit{Constraint: h.Constraint, Match: h.Match} }

// without takes one hit away for each old hit with the same match. It takes those on the same line first, so what
// is left is on the lines that a change wrote.
func without(hits, old []Hit) []Hit {
	hits, old = pairOff(hits, old, func(h Hit) Hit { return h })
	hits, _ = pairOff(hits, old, Hit.anywhere)
	return hits
}

// pairOff removes the hits that have a partner with the same key in the other list.
func pairOff(a, b []Hit, key func(Hit) Hit) (restOfA, restOfB []Hit) {
	rest := func(of, other []Hit) []Hit {
		partners := make(map[Hit]int, len(other))
		for _, h := range other {
			partners[key(h)]++
		}
		return slices.DeleteFunc(slices.Clone(of), func(h Hit) bool {
			partners[key(h)]--
			return partners[key(h)] >= 0
		})
	}
	return rest(a, b), rest(b, a)
}

// union has each match as often as the list that has it more often.
func union(a, b []Hit) []Hit { return slices.Concat(a, without(b, a)) }
