package search

import (
	"strings"
	"unicode/utf8"

	"ringi/internal/base/words"
)

// A term is a unit of matching. Its weight is how much it says, where a plain word says 1.
type term struct {
	text   string
	weight float64
	sound  string // of an English word in a document: see [soundOfEnglish]
}

// isPiece reports whether a term was cut from text that has no spaces.
func (t term) isPiece() bool {
	first, _ := utf8.DecodeRuneInString(t.text)
	return words.ScriptOf(first).IsCJK() || strings.HasPrefix(t.text, soundMark)
}

const (
	pairWeight   = 0.35 // two words side by side, on top of what each says
	vagueWeight  = 0.45 // a word that any request might hold
	wholeWeight  = 0.8  // a name with capitals inside, on top of its parts
	longestWord  = 48   // anything longer is a hash or a blob
	smallNumbers = 2    // a number of at most this many digits is vague
)

// A cutter turns text into terms.
type cutter struct {
	terms      []term
	vocabulary map[string]term // while an index is built, so that each word is read once
	asking     bool            // the text is a query, whose loanwords are also sought by their sound
	previous   string          // the stem of the word before, if only a space or a joiner lies between
}

// termsOf cuts text into terms, with width, case and inflection folded away.
func termsOf(text string) []term { return new(cutter).cut(text) }

// cut reuses the memory of its last result.
func (c *cutter) cut(text string) []term {
	c.terms, c.previous = c.terms[:0], ""
	for text = words.Normalize(text); text != ""; {
		run, script := words.Next(text)
		switch {
		case script == words.Alphabet:
			c.identifier(run)
		case script.IsCJK():
			run = words.NextCJK(text)
			c.japanese(run)
		case len(run) > 1 || !strings.ContainsAny(run, " _-./"):
			c.previous = ""
		}
		text = text[len(run):]
	}
	return c.terms
}

func (c *cutter) add(text string, weight float64) {
	c.terms = append(c.terms, term{text: text, weight: weight})
}

// identifier adds the words of a run of letters, so that parseHTTPHeader is "parse http header".
func (c *cutter) identifier(run string) {
	if len(run) > longestWord {
		return
	}
	first := true
	for part := range words.Parts(run) {
		if first && part != run {
			c.whole(run)
		}
		c.word(strings.ToLower(part))
		first = false
	}
}

// whole adds a name as one word too, since people write YouTube as youtube.
func (c *cutter) whole(name string) {
	if t := c.read(strings.ToLower(name)); t.weight > 0 {
		c.add(t.text, wholeWeight*t.weight)
	}
}

// word adds a lower-case word, and its pair with the one before.
// A pair is spelt as one word, so "web hook", "web_hook" and "webhook" meet.
func (c *cutter) word(word string) {
	t := c.read(word)
	if t.weight == 0 {
		if c.previous != "" && isParticle(word) {
			c.add(c.previous+word, pairWeight)
		}
		c.previous = ""
		return
	}
	c.terms = append(c.terms, t)
	if c.previous != "" {
		c.add(c.previous+t.text, pairWeight)
	}
	c.previous = t.text
}

// read is the term of a word. That of a stop word has no weight.
func (c *cutter) read(word string) term {
	t, known := c.vocabulary[word]
	if known {
		return t
	}
	plain, ok := lookUp(word)
	if !ok {
		plain = word
	}
	if !isStopWord(plain) {
		t = term{text: words.Stem(plain), weight: 1}
		if isVague(t.text) || len(t.text) <= smallNumbers && t.text[0] <= '9' || len(t.text) == 1 {
			t.weight = vagueWeight
		}
	}
	if c.vocabulary != nil {
		t.sound = soundOfEnglish(plain)
		c.vocabulary[word] = t
	}
	return t
}
