package secrets

import "iter"

const (
	gramLength  = 4
	sieveBits   = 19
	sievedAbove = 8 << 10 // bytes; a shorter text is searched sooner than it is sieved
)

// A sieve has a bit set for each run of four bytes in a text. In one pass
// it rules out most of the words that would each take a pass to search for.
type sieve [1 << sieveBits / 64]uint64

// sieveOf is nil for a short text.
func sieveOf(s string) *sieve {
	if len(s) <= sievedAbove {
		return nil
	}
	var set sieve
	var gram uint32
	for i := range len(s) {
		gram = gram<<8 | uint32(s[i])
		bit := bitOf(gram)
		set[bit/64] |= 1 << (bit % 64)
	}
	return &set
}

func bitOf(gram uint32) uint32 { return gram * 0x9E3779B1 >> (32 - sieveBits) }

// mayHave is false only if the word is not in the text.
func (set *sieve) mayHave(word string) bool {
	var gram uint32
	for i := 0; set != nil && i < len(word); i++ {
		gram = gram<<8 | uint32(word[i])
		if bit := bitOf(gram); i >= gramLength-1 && set[bit/64]&(1<<(bit%64)) == 0 {
			return false
		}
	}
	return true
}

// places is [wordList.places] for the whole text.
func (t *scan) places(l wordList) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) { l.search(t.lower, t.sieve, yield) }
}
