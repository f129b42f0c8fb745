package lookalike

import (
	"math"

	"ringi/internal/base/words"
)

// A key is the hash of a word, or of a part of one.
type key uint32

// noKey is the key of no letters.
const noKey key = 2166136261

func keyOf[T string | []byte](s T) key { return extend(noKey, s) }

func (k key) with(c byte) key { return (k ^ key(c)) * 16777619 }

// extend adds more bytes to an FNV-1a hash. Package hash/fnv would allocate for each of a request's many parts.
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

// A summary is what is known of a request besides its features.
type summary struct {
	letters key // of all but the courtesies
	core    key // of all but the courtesies and the grammar

	japanese bool
	asks     bool // known for Japanese only: in English, an instruction is often worded as a question
	changes  bool
	undoes   bool
}

// reader turns requests into features.
type reader struct {
	summary
	lexicon  *lexicon
	folded   []byte
	features []feature
	previous key     // the last word, if it was in an alphabet
	named    bool    // such a word has said what the work is
	share    float32 // how much the next one counts
}

// read appends a request's features.
func (r *reader) read(features []feature, request string) ([]feature, summary) {
	r.folded = words.AppendFold(r.folded[:0], request)
	r.features, r.previous, r.named, r.share = features, 0, false, 1
	r.summary = summary{letters: noKey, core: noKey, asks: endsAsQuestion(r.folded)}
	for rest := r.folded; len(rest) > 0; {
		size := 1
		if first := words.JapaneseAt(rest); first != 0 {
			size = r.readJapanese(first, rest)
			r.japanese, r.previous = true, 0
		} else if rest[0] != ' ' {
			size = r.readWord(rest)
		}
		rest = rest[size:]
	}
	return r.features, r.summary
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

// summarize adds a word to the request's summary.
func (r *reader) summarize(word []byte, is role) {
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
	word, script := words.Next(rest)
	if script == words.Separator { // a numeral that is no digit, such as a fraction
		return len(word)
	}
	e, root := r.lexicon.lookUp(word)
	if size := courtesyAt(rest, e.phrases); size > 0 {
		return size
	}
	if e.role == courtesy {
		return len(word)
	}
	r.summarize(word, e.role)
	share := r.share
	if e.role == content {
		share *= 1 + perLetter*float32(min(len(word), mostLetters)-usualLetters)
		r.add(extend(1, root[:min(len(root), 4)]), share*wordStartWeight) // so that "configure" matches "config"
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
	if words.IsKatakana(first) {
		// A known word with one more letter is another word.
		if run, _ := words.Next(rest); size == 0 || len(run) == size+words.JapaneseSize {
			r.readLoanword(run)
			return len(run)
		}
	}
	if size == 0 {
		r.readLetter(first, rest)
		return words.JapaneseSize
	}
	if e.role != courtesy {
		r.summarize(rest[:size], e.role)
		r.add(e.meaning, e.role.weight())
		r.asks = r.asks || e.role == asking || e.role == looking
	}
	return size
}

// readLetter reads a letter of no known word. A kanji is a feature by itself, and hiragana only in pairs.
func (r *reader) readLetter(first rune, rest []byte) {
	next := words.JapaneseAt(rest[words.JapaneseSize:])
	if words.IsKanji(first) {
		r.summarize(rest[:words.JapaneseSize], content)
		r.add(keyOf(rest[:words.JapaneseSize]), kanjiWeight)
		if words.IsKanji(next) {
			r.add(keyOf(rest[:2*words.JapaneseSize]), kanjiPairWeight)
		}
		return
	}
	r.summarize(rest[:words.JapaneseSize], grammar)
	if !words.IsHiragana(next) {
		return
	}
	if _, known := r.lexicon.longest(next, rest[words.JapaneseSize:]); known == 0 {
		r.add(keyOf(rest[:2*words.JapaneseSize]), hiraganaWeight)
	}
}

// readLoanword shares a word's weight among its pairs of letters. A long one is a compound, and weighs more.
func (r *reader) readLoanword(word []byte) {
	const usualPairs = 4
	r.summarize(word, content)
	pairs := max(1, len(word)/words.JapaneseSize-1)
	weight := katakanaWeight / float32(math.Sqrt(float64(min(pairs, usualPairs))))
	for i := range pairs {
		r.add(keyOf(word[i*words.JapaneseSize:min(len(word), (i+2)*words.JapaneseSize)]), weight)
	}
}
