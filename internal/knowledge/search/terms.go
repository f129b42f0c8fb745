package search

import (
	"strings"
	"unicode/utf8"

	"ringi/internal/base/words"
)

// A term is a unit of matching. Its weight is how much it counts; an ordinary word has 1.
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
	pairWeight   = 0.35 // two adjacent words, in addition to their own weights
	vagueWeight  = 0.45 // a word that any request might hold
	wholeWeight  = 0.8  // a name with capitals inside, on top of its parts
	longestWord  = 48   // anything longer is a hash or a blob
	smallNumbers = 2    // a number of at most this many digits is vague
)

// An analyzer turns text into terms.
type analyzer struct {
	terms      []term
	vocabulary map[string]term // while an index is built, so that each word is read once
	isQuery    bool            // the text is a query, whose loanwords are also sought by their sound
	previous   string          // the stem of the word before, if only a space or a joiner lies between
}

// termsOf cuts text into terms, with width, case and inflection folded away.
func termsOf(text string) []term { return new(analyzer).analyze(text) }

// analyze lists the terms of a text. It reuses the memory of its last result.
func (a *analyzer) analyze(text string) []term {
	a.terms, a.previous = a.terms[:0], ""
	for text = words.Normalize(text); text != ""; {
		run, script := words.Next(text)
		switch {
		case script == words.Alphabet:
			a.identifier(run)
		case script.IsCJK():
			run = words.NextCJK(text)
			a.japanese(run)
		case len(run) > 1 || !strings.ContainsAny(run, " _-./"):
			a.previous = ""
		}
		text = text[len(run):]
	}
	return a.terms
}

func (a *analyzer) add(text string, weight float64) {
	a.terms = append(a.terms, term{text: text, weight: weight})
}

// identifier adds the words of a run of letters, so that parseHTTPHeader is "parse http header".
func (a *analyzer) identifier(run string) {
	if len(run) > longestWord {
		return
	}
	first := true
	for part := range words.Parts(run) {
		if first && part != run {
			a.whole(run)
		}
		a.word(strings.ToLower(part))
		first = false
	}
}

// whole adds a name as one word too, since people write YouTube as youtube.
func (a *analyzer) whole(name string) {
	if t := a.read(strings.ToLower(name)); t.weight > 0 {
		a.add(t.text, wholeWeight*t.weight)
	}
}

// word adds a lower-case word, and its pair with the word before. A pair is spelt as one word, so "web hook", "web_hook"
// and "webhook" match.
func (a *analyzer) word(word string) {
	t := a.read(word)
	if t.weight == 0 {
		if a.previous != "" && isParticle(word) {
			a.add(a.previous+word, pairWeight)
		}
		a.previous = ""
		return
	}
	a.terms = append(a.terms, t)
	if a.previous != "" {
		a.add(a.previous+t.text, pairWeight)
	}
	a.previous = t.text
}

// read is the term of a word. That of a stop word has no weight.
func (a *analyzer) read(word string) term {
	t, known := a.vocabulary[word]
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
	if a.vocabulary != nil {
		t.sound = soundOfEnglish(plain)
		a.vocabulary[word] = t
	}
	return t
}
