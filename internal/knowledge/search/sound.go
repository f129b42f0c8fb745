package search

import (
	"slices"
	"strings"

	"ringi/internal/base/words"
)

// Most loanwords are not in the glossary. But Japanese keeps an English word's consonants, so ゲスト and "guest" are matched
// by their sound: the consonants alone, with those merged that Japanese does not tell apart.
const (
	soundMark     = "~"
	minConsonants = 3 // consonants; fewer are shared by too many words
	soundWeight   = 0.7
)

// kanaSounds lists the katakana of each consonant. The rest are vowels, or as good as vowels.
var kanaSounds = [...]struct {
	consonant byte
	letters   string
}{
	{'k', "カキクケコ"}, {'g', "ガギグゲゴジヂ"}, {'s', "サシスセソザズゼゾヅ"}, {'t', "タチツテト"}, {'d', "ダデド"}, {'n', "ナニヌネノン"},
	{'h', "ハヒフヘホ"}, {'b', "バビブベボヴ"}, {'p', "パピプペポ"}, {'m', "マミムメモ"}, {'r', "ラリルレロ"},
}

// spellings are the English letters that do not sound as they stand. The first that fits counts.
var spellings = [...]struct{ from, to string }{
	{"tch", "t"}, {"sch", "sk"}, {"tio", "s"}, {"tia", "s"}, {"ght", "t"}, {"chr", "kr"}, {"ch", "t"}, {"sh", "s"}, {"th", "s"},
	{"ph", "h"}, {"wh", ""}, {"dg", "g"}, {"ce", "s"}, {"ci", "s"}, {"cy", "s"}, {"mb", "nb"}, {"mp", "np"},
	{"c", "k"}, {"q", "k"}, {"x", "ks"}, {"j", "g"}, {"z", "s"}, {"f", "h"}, {"v", "b"}, {"l", "r"},
}

// sounds adds the sound of each stretch of a katakana word that the glossary did not know,
// and that of the whole, in case it knew only a part, as ボックス is of サンドボックス.
func (a *analyzer) sounds(part []rune, shares []float64) {
	for from, to := 0, 0; from < len(part); from = to {
		for to < len(part) && shares[to] == shares[from] {
			to++
		}
		if shares[from] == 1 {
			a.sound(part[from:to])
			a.sound(part)
		}
	}
}

func (a *analyzer) sound(katakana []rune) {
	var consonants []byte
	for _, letter := range katakana {
		for _, s := range kanaSounds {
			if strings.ContainsRune(s.letters, letter) {
				consonants = append(consonants, s.consonant)
			}
		}
	}
	if sound := soundOf(consonants); sound != "" {
		a.add(sound, soundWeight)
	}
}

// soundOfEnglish is the sound of a lower-case word, or "".
func soundOfEnglish(word string) string {
	if strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return ""
	}
	var consonants []byte
	for word = words.Singular(word); word != ""; {
		spelt, sound := word[:1], word[:1]
		for _, s := range spellings {
			if s.from[0] == word[0] && strings.HasPrefix(word, s.from) {
				spelt, sound = s.from, s.to
				break
			}
		}
		word = word[len(spelt):]
		// An r is pronounced only before a pronounced vowel: "cart" is カート, and "store" is ストア.
		silentR := spelt == "r" && (word == "" || word == "e" || !strings.ContainsAny(word[:1], "aeiouy"))
		if !silentR && !strings.ContainsAny(sound, "aeiouyw") {
			consonants = append(consonants, sound...)
		}
	}
	return soundOf(consonants)
}

func soundOf(consonants []byte) string {
	if consonants = slices.Compact(consonants); len(consonants) < minConsonants {
		return ""
	}
	return soundMark + string(consonants)
}
