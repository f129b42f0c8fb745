package regex

import (
	"math"

	"ringi/internal/base/codec"
)

// The word table finds any number of words in one pass. The search reads four bytes (a gram) at every
// step-th offset of the text. A word can start at any offset, so it is stored under one gram for each
// of the step possible alignments. These are the parts of the table.
const (
	wordsStep    = iota
	wordsFilter  // a bit for each hash of a gram: set if a word is stored under it
	wordsBuckets // a table, by hash, of slots: a gram, then its word and its offset there
	wordsEntries // a table of words: the length, the text, then the branches

	gramLength = 4
	maxStep    = 4
	filterBits = 17
	bucketBits = 10
	slotSize   = 2 * numberSize
	offsetBits = 8 // enough for maxPrefixLength
)

// gramAt is the four bytes that s starts with, case-folded.
func gramAt(s string) uint32 { return codec.Uint32At(s, 0) | caseBit*0x01010101 }

func hashOf(gram uint32) uint32 { return gram * 0x9E3779B1 >> (32 - filterBits) }

func bucketOf(gram uint32) int { return int(hashOf(gram) >> (filterBits - bucketBits)) }

func buildWordTable(words []sharedWord, step int) string {
	if len(words) == 0 {
		return ""
	}
	var filter [1 << filterBits / 8]byte
	var buckets [1 << bucketBits]string
	entries, uses := make([]string, len(words)), map[uint32]int{}
	for id, w := range words {
		entries[id] = numbers(len(w.word)) + w.word + numbers(w.owners...)
		for first := range step {
			offset := rarestGram(w.word, first, step, uses)
			gram := gramAt(w.word[offset:])
			uses[gram]++
			filter[hashOf(gram)/8] |= 1 << (hashOf(gram) % 8)
			buckets[bucketOf(gram)] += w.word[offset:offset+gramLength] + numbers(id<<offsetBits|offset)
		}
	}
	return pack(numbers(step), string(filter[:]), pack(buckets[:]...), pack(entries...))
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

// findWords records the hits of all words. It reports false if the budget ran out.
func (sc *scanner) findWords(wordTable table) bool {
	if wordTable == "" {
		return true
	}
	step, filter := number(wordTable.at(wordsStep), 0), wordTable.at(wordsFilter)
	buckets, words := table(wordTable.at(wordsBuckets)), table(wordTable.at(wordsEntries))
	for at := nextInFilter(filter, sc.text, 0, step); at >= 0; at = nextInFilter(filter, sc.text, at+step, step) {
		gram := gramAt(sc.text[at:])
		for slots := buckets.at(bucketOf(gram)); slots != ""; slots = slots[slotSize:] {
			if codec.Uint32At(slots, 0) != gram {
				continue
			}
			place := number(slots, 1)
			if !sc.tryWord(words.at(place>>offsetBits), at-place%(1<<offsetBits)) {
				return false
			}
		}
	}
	return true
}

// nextInFilter is the first place, from at on, whose gram passes the filter, or -1.
// Most of the time of a search is spent in this loop.
func nextInFilter(filter, s string, at, step int) int {
	filter = filter[:1<<filterBits/8]
	for ; at+gramLength <= len(s); at += step {
		hash := hashOf(gramAt(s[at : at+gramLength]))
		if uint32(filter[hash/8])>>(hash%8)&1 != 0 {
			return at
		}
	}
	return -1
}

// tryWord notes a hit if a word of the word table starts at an offset. It is false if the work ran out.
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
