package search

import (
	"slices"
	"strings"

	"ringi/internal/base/words"
)

// Japanese has no spaces, and a dictionary would take a hook too long to load. So it is cut into overlapping pieces,
// weighted so that the pieces of a word together count about as much as an English word.
const (
	kanjiPairWeight    = 0.6
	kanjiWeight        = 0.3
	loneKanjiWeight    = 0.45 // a noun of one character, or the stem of a verb
	okuriganaWeight    = 0.25
	hiraganaWeight     = 0.15
	translationWeight  = 0.8
	translatedShare    = 0.35
	kanaGram           = 3
	longestGlossaryKey = 10
)

// particles follow a noun, and are not the ending of the kanji before them.
const particles = "のをにはがでともへやかだしすさ"

// grammar holds the hiragana that say nothing of a topic. A piece that occurs in it is dropped.
const grammar = "してください しておいて してほしいです したいのですが しています していない しました しません しましょう されている されていない されます " +
	"させる できるように できない できます するときは するには するために することが ことができ ようにして ようにする ないように ないでください " +
	"なければならない について における によって として という といった ですか でしょうか ではなく ではない があります がありません " +
	"になっている になります になる になった ありがとうございます ください もらえますか いただけますか おねがいします よろしく " +
	"これを それを あれを この その どの どうして どうやって どうすれば どこで どこに なぜ ですが ですね ますか ますが ったら っている ってください " +
	"ので のは のを のに からの までに だけ ながら ところ ちょっと すべて ための ものは られる られない をしたい をして をする にしたい にして にする はどう"

// scriptOf treats hangul and rare kanji as kanji, since all are searched by pairs of characters.
func scriptOf(r rune) words.Script {
	if script := words.ScriptOf(r); script != words.OtherCJK {
		return script
	}
	return words.Kanji
}

// japanese adds the terms of a run of kanji and kana.
func (a *analyzer) japanese(run string) {
	letters := []rune(run)
	shares := a.translations(letters)
	for start, end := 0, 0; start < len(letters); start = end {
		kind := scriptOf(letters[start])
		for end < len(letters) && scriptOf(letters[end]) == kind {
			end++
		}
		switch part := letters[start:end]; kind {
		case words.Kanji:
			a.kanji(part, letters[end:], shares[start:end])
		case words.Katakana:
			a.katakana(part, slices.Max(shares[start:end]))
			if a.isQuery {
				a.sounds(part, shares[start:end])
			}
		default:
			a.hiragana(part)
		}
	}
}

// translations adds the English of each word in the glossary, so that either language finds the other. It returns a factor
// for each letter's weight, so that a translated word does not count twice.
func (a *analyzer) translations(letters []rune) []float64 {
	shares := slices.Repeat([]float64{1}, len(letters))
	for i := 0; i < len(letters); {
		english, length := longestEntry(letters[i:min(i+longestGlossaryKey, len(letters))])
		if length == 0 || splitsLoanword(letters, i, i+length) {
			a.previous = ""
			i++
			continue
		}
		from := len(a.terms)
		for word := range strings.FieldsSeq(english) {
			a.word(word)
		}
		for j := from; j < len(a.terms); j++ {
			a.terms[j].weight *= translationWeight
		}
		for end := i + length; i < end; i++ {
			shares[i] = translatedShare
		}
	}
	return shares
}

// splitsLoanword reports whether a short entry is only a piece of a longer word, as ログ is of カタログ.
func splitsLoanword(letters []rune, from, to int) bool {
	if to-from > kanaGram || scriptOf(letters[from]) != words.Katakana {
		return false
	}
	endsKnown := to == len(letters) || scriptOf(letters[to]) != words.Katakana || letters[to] == 'ー' && to-from == kanaGram || startsEntry(letters[to:])
	return !endsKnown || from > 0 && scriptOf(letters[from-1]) == words.Katakana && !endsEntry(letters[:from])
}

func startsEntry(letters []rune) bool {
	_, length := longestEntry(letters[:min(longestGlossaryKey, len(letters))])
	return length > 0
}

func endsEntry(letters []rune) bool {
	for from := max(0, len(letters)-longestGlossaryKey); from < len(letters); from++ {
		if _, ok := lookUp(strings.TrimSuffix(string(letters[from:]), "ー")); ok {
			return true
		}
	}
	return false
}

func (a *analyzer) kanji(part, after []rune, shares []float64) {
	if len(part) == 1 {
		a.add(string(part), loneKanjiWeight*shares[0])
		if len(after) > 0 && scriptOf(after[0]) == words.Hiragana && !strings.ContainsRune(particles, after[0]) {
			a.add(string(part)+string(after[0]), okuriganaWeight)
		}
		return
	}
	for i := range part {
		a.add(string(part[i]), kanjiWeight*shares[i]*specificity(part, i))
		if i > 0 {
			a.add(string(part[i-1:i+1]), kanjiPairWeight*max(shares[i-1], shares[i])*min(specificity(part, i-1), specificity(part, i)))
		}
	}
}

// specificity discounts a kanji that is part of a vague word.
func specificity(part []rune, i int) float64 {
	if i > 0 && isVague(string(part[i-1:i+1])) || i+1 < len(part) && isVague(string(part[i:i+2])) {
		return vagueWeight
	}
	return 1
}

// katakana drops long vowels, which people write or leave out as they please (サーバー, サーバ).
func (a *analyzer) katakana(part []rune, weight float64) {
	word := strings.ReplaceAll(string(part), "ー", "")
	if isVague(word) {
		weight *= vagueWeight
	}
	letters := []rune(word)
	if len(letters) <= kanaGram {
		if word != "" {
			a.add(word, weight*kanjiPairWeight)
		}
		return
	}
	pieces := len(letters) - kanaGram + 1
	for i := range pieces {
		a.add(string(letters[i:i+kanaGram]), weight*max(0.8/float64(pieces), 0.25))
	}
}

func (a *analyzer) hiragana(part []rune) {
	for i := 0; i+kanaGram <= len(part); i++ {
		if piece := string(part[i : i+kanaGram]); !strings.Contains(grammar, piece) {
			a.add(piece, hiraganaWeight)
		}
	}
}
