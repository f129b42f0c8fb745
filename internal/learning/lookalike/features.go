package lookalike

import (
	"math"
	"unicode/utf8"

	"ringi/internal/base/phrase"
)

// japaneseSize is the size in bytes of a kana or a kanji.
const japaneseSize = 3

// A key is the hash of a word, or of a part of one.
type key uint32

// noKey is the key of no letters.
const noKey key = 2166136261

func keyOf[T string | []byte](s T) key { return extend(noKey, s) }

func (k key) with(c byte) key { return (k ^ key(c)) * 16777619 }

// extend goes on with FNV-1a. The library's would allocate for each of a request's many parts.
func extend[T string | []byte](k key, s T) key {
	for i := range len(s) {
		k = k.with(s[i])
	}
	return k
}

// A feature is one thing that two requests can have in common.
type feature struct {
	key    key
	weight float32
}

// weightIn is 0 for a key that is not among the features.
func weightIn(features []feature, k key) float32 {
	for _, f := range features {
		if f.key == k {
			return f.weight
		}
	}
	return 0
}

// The weights of what is not a whole word. See [role.weight] for what is.
const (
	wordPairWeight  = 0.3
	wordStartWeight = 0.7
	kanjiWeight     = 0.8
	kanjiPairWeight = 0.7
	katakanaWeight  = 1.1
	hiraganaWeight  = 0.25
)

const (
	// detailShare is how much the words count that say where, when or for whom: "book a room for Friday".
	detailShare = 0.7
	// Short words are the common ones, so each letter more or less than the usual counts.
	usualLetters, mostLetters, perLetter = 6, 9, 0.08
)

// A sketch is what is known of a request besides its features.
type sketch struct {
	letters key // of all but the courtesies
	core    key // of all but the courtesies and the grammar

	japanese bool
	asks     bool // known for Japanese only: English puts many an order as a question
	changes  bool
	undoes   bool
}

// reader turns requests into features.
type reader struct {
	sketch
	lexicon  *lexicon
	folded   []byte
	features []feature
	previous key     // the last word, if it was in an alphabet
	named    bool    // such a word has said what the work is
	share    float32 // how much the next one counts
}

// read appends a request's features.
func (r *reader) read(features []feature, request string) ([]feature, sketch) {
	r.folded = phrase.AppendFold(r.folded[:0], request)
	r.features, r.previous, r.named, r.share = features, 0, false, 1
	r.sketch = sketch{letters: noKey, core: noKey, asks: endsAsQuestion(r.folded)}
	for rest := r.folded; len(rest) > 0; {
		size := 1
		if first := japaneseAt(rest); first != 0 {
			size = r.readJapanese(first, rest)
			r.japanese, r.previous = true, 0
		} else if rest[0] != ' ' {
			size = r.readWord(rest)
		}
		rest = rest[size:]
	}
	return r.features, r.sketch
}

func endsAsQuestion(s []byte) bool {
	for _, ending := range [...]string{"は", "の", "たか", "るか", "いますか", "ありますか", "ですか", "ある", "いる", "っけ"} {
		if cut := len(s) - len(ending); cut >= 0 && string(s[cut:]) == ending {
			return true
		}
	}
	return false
}

func (r *reader) add(k key, weight float32) { r.features = append(r.features, feature{k, weight}) }

// note puts a word into the sketch.
func (r *reader) note(word []byte, is role) {
	letters, core := r.letters, r.core
	for _, c := range word {
		letters, core = letters.with(c), core.with(c)
	}
	if r.letters = letters; is != grammar {
		r.core = core
	}
	r.changes = r.changes || is == making || is == undoing
	r.undoes = r.undoes || is == undoing
}

// readWord reads a word in an alphabet, or a courtesy of several, and returns its size.
func (r *reader) readWord(rest []byte) int {
	word := rest[:wordAt(rest)]
	e, root := r.lexicon.spelled(word)
	if size := courtesyAt(rest, e.phrases); size > 0 {
		return size
	}
	if e.role == courtesy {
		return len(word)
	}
	r.note(word, e.role)
	share := r.share
	if e.role == content {
		share *= 1 + perLetter*float32(min(len(word), mostLetters)-usualLetters)
		r.add(extend(1, root[:min(len(root), 4)]), share*wordStartWeight) // "configure" meets "config"
	}
	r.add(e.meaning, share*e.role.weight())
	if r.previous != 0 {
		r.add(r.previous*31+e.meaning, share*wordPairWeight)
	}
	r.previous, r.named = e.meaning, r.named || e.role == content || e.role == subject
	if r.named && opensDetail(word) {
		r.share = detailShare
	}
	return len(word)
}

func opensDetail(word []byte) bool {
	switch string(word) {
	case "in", "at", "from", "for", "on", "with":
		return true
	}
	return false
}

// readJapanese reads a known word, a word in katakana, or one other letter, and returns its size.
func (r *reader) readJapanese(first rune, rest []byte) int {
	e, size := r.lexicon.longest(first, rest)
	// A known word with one more letter is another word.
	if run := katakanaAt(rest); run > 0 && (size == 0 || run == size+japaneseSize) {
		r.readLoanword(rest[:run])
		return run
	}
	if size == 0 {
		r.readLetter(first, rest)
		return japaneseSize
	}
	if e.role != courtesy {
		r.note(rest[:size], e.role)
		r.add(e.meaning, e.role.weight())
		r.asks = r.asks || e.role == asking || e.role == looking
	}
	return size
}

// readLetter stands in for a dictionary: a kanji means something alone, and kana only in pairs.
func (r *reader) readLetter(first rune, rest []byte) {
	next := japaneseAt(rest[japaneseSize:])
	if phrase.IsKanji(first) {
		r.note(rest[:japaneseSize], content)
		r.add(keyOf(rest[:japaneseSize]), kanjiWeight)
		if phrase.IsKanji(next) {
			r.add(keyOf(rest[:2*japaneseSize]), kanjiPairWeight)
		}
		return
	}
	r.note(rest[:japaneseSize], grammar)
	if !phrase.IsHiragana(next) {
		return
	}
	if _, known := r.lexicon.longest(next, rest[japaneseSize:]); known == 0 {
		r.add(keyOf(rest[:2*japaneseSize]), hiraganaWeight)
	}
}

// readLoanword shares a word's weight among its pairs of letters. A long one is a compound, and weighs more.
func (r *reader) readLoanword(word []byte) {
	const usualPairs = 4
	r.note(word, content)
	pairs := max(1, len(word)/japaneseSize-1)
	weight := katakanaWeight / float32(math.Sqrt(float64(min(pairs, usualPairs))))
	for i := range pairs {
		r.add(keyOf(word[i*japaneseSize:min(len(word), (i+2)*japaneseSize)]), weight)
	}
}

// japaneseAt is the kana or kanji with which folded text starts, or 0. Such text is valid, so it needs no checking.
func japaneseAt(s []byte) rune {
	if len(s) < japaneseSize || s[0]&0xF0 != 0xE0 {
		return 0
	}
	if r := rune(s[0]&0x0F)<<12 | rune(s[1]&0x3F)<<6 | rune(s[2]&0x3F); phrase.IsJapanese(r) {
		return r
	}
	return 0
}

// wordAt is the size of the word in an alphabet with which s starts.
func wordAt(s []byte) int {
	for i, c := range s {
		if c == ' ' || c >= utf8.RuneSelf && japaneseAt(s[i:]) != 0 {
			return i
		}
	}
	return len(s)
}

func katakanaAt(s []byte) (size int) {
	for phrase.IsKatakana(japaneseAt(s[size:])) {
		size += japaneseSize
	}
	return size
}
