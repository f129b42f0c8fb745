package regex

import (
	"iter"
	"math/bits"
)

// A byteSet has one bit for each value of a byte.
type byteSet [4]uint64

func (s *byteSet) add(lo, hi byte) {
	for b := int(lo); b <= int(hi); b++ {
		s[b/64] |= 1 << (b % 64)
	}
}

func (s *byteSet) has(b byte) bool { return s[b/64]&(1<<(b%64)) != 0 }

func (s *byteSet) join(other byteSet) {
	for i := range s {
		s[i] |= other[i]
	}
}

func (s *byteSet) members() iter.Seq[byte] {
	return func(yield func(byte) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(byte(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// caseBit is all that tells the cases of an ASCII letter apart. Setting it also merges
// a few other bytes, which costs no more than a rare false hit.
const caseBit = 0x20

// folded is the one byte that all members become once their case is folded, if there is one.
func (s *byteSet) folded() (byte, bool) {
	var only byte
	for b := range s.members() {
		if only != 0 && only != b|caseBit {
			return 0, false
		}
		only = b | caseBit
	}
	return only, only != 0
}

// chance guesses how likely a byte of source code or prose is to be in the set.
func (s *byteSet) chance() float64 {
	sum := 0.0
	for b := range s.members() {
		sum += frequency(b)
	}
	return min(sum, 1)
}

func frequency(b byte) float64 {
	switch b {
	case ' ':
		return 0.15
	case 'e', 't', 'a', 'o', 'i', 'n', 's', 'r':
		return 0.05
	case 'l', 'c', 'd', 'u', 'p', 'm', 'f', 'h', '\n', '\t':
		return 0.025
	case 'g', 'b', 'v', 'w', 'y', '.', ',', '(', ')', '"', '=', '_', '/', ':':
		return 0.012
	}
	switch {
	case b >= 0xE3 && b <= 0xE9: // these lead most Japanese characters
		return 0.01
	case b > ' ' && b < 0x7F:
		return 0.004
	}
	return 0.001
}
