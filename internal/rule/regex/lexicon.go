package regex

import (
	"math"

	"ringi/internal/base/codec"
)

// A lexicon finds any number of words in one pass. It looks at one gram of four bytes at every
// step-th place of the text, so it files each word under one gram for each way that the word can
// lie across those places. It is stored as a table.
const (
	lexiconStep    = iota
	lexiconSieve   // a bit for each hash of a gram: is any word filed under it?
	lexiconBuckets // a table, by hash, of filings: a gram, then its word and its offset there
	lexiconWords   // a table of words: the length, the text, then the branches

	gramLength = 4
	maxStep    = 4
	sieveBits  = 17
	bucketBits = 10
	filingSize = 2 * numberSize
	offsetBits = 8 // enough for maxOpeningLength
)

// gramAt is the four bytes that s starts with, case-folded.
func gramAt(s string) uint32 { return codec.Uint32At(s, 0) | caseBit*0x01010101 }

func hashOf(gram uint32) uint32 { return gram * 0x9E3779B1 >> (32 - sieveBits) }

func bucketOf(gram uint32) int { return int(hashOf(gram) >> (sieveBits - bucketBits)) }

func buildLexicon(words []sharedWord, step int) string {
	if len(words) == 0 {
		return ""
	}
	var sieve [1 << sieveBits / 8]byte
	var buckets [1 << bucketBits]string
	entries, uses := make([]string, len(words)), map[uint32]int{}
	for id, w := range words {
		entries[id] = numbers(len(w.word)) + w.word + numbers(w.owners...)
		for first := range step {
			offset := rarestGram(w.word, first, step, uses)
			gram := gramAt(w.word[offset:])
			uses[gram]++
			sieve[hashOf(gram)/8] |= 1 << (hashOf(gram) % 8)
			buckets[bucketOf(gram)] += w.word[offset:offset+gramLength] + numbers(id<<offsetBits|offset)
		}
	}
	return pack(numbers(step), string(sieve[:]), pack(buckets[:]...), pack(entries...))
}

// rarestGram picks, of every step-th gram of a word, the one that is rarest in texts and in other words.
func rarestGram(word string, first, step int, uses map[uint32]int) (offset int) {
	least := math.Inf(1)
	for i := first; i+gramLength <= len(word); i += step {
		cost := float64(1 + uses[gramAt(word[i:])])
		for _, b := range []byte(word[i : i+gramLength]) {
			cost *= max(frequency(b), frequency(b&^caseBit))
		}
		if cost < least {
			offset, least = i, cost
		}
	}
	return offset
}

// findWords is false if the work ran out.
func (sc *scanner) findWords(lexicon table) bool {
	if lexicon == "" {
		return true
	}
	step, sieve := number(lexicon.at(lexiconStep), 0), lexicon.at(lexiconSieve)
	buckets, words := table(lexicon.at(lexiconBuckets)), table(lexicon.at(lexiconWords))
	for at := sift(sieve, sc.text, 0, step); at >= 0; at = sift(sieve, sc.text, at+step, step) {
		gram := gramAt(sc.text[at:])
		for filings := buckets.at(bucketOf(gram)); filings != ""; filings = filings[filingSize:] {
			if codec.Uint32At(filings, 0) != gram {
				continue
			}
			place := number(filings, 1)
			if !sc.tryWord(words.at(place>>offsetBits), at-place%(1<<offsetBits)) {
				return false
			}
		}
	}
	return true
}

// sift is the first place, from at on, whose gram passes the sieve, or -1.
// Most of the time of a search is spent in this loop.
func sift(sieve, s string, at, step int) int {
	sieve = sieve[:1<<sieveBits/8]
	for ; at+gramLength <= len(s); at += step {
		hash := hashOf(gramAt(s[at : at+gramLength]))
		if uint32(sieve[hash/8])>>(hash%8)&1 != 0 {
			return at
		}
	}
	return -1
}

// tryWord notes a hit if a word of the lexicon starts at an offset. It is false if the work ran out.
func (sc *scanner) tryWord(entry string, start int) bool {
	end := numberSize + number(entry, 0)
	if start < 0 || !hasFoldedPrefix(sc.text[start:], entry[numberSize:end]) {
		return sc.work.spend(1)
	}
	_, ok := sc.hitAll(entry[end:], start)
	return ok
}

func hasFoldedPrefix(s, word string) bool {
	if len(s) < len(word) {
		return false
	}
	for i := range len(word) {
		if s[i]|caseBit != word[i] {
			return false
		}
	}
	return true
}
