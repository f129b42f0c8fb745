// Package words cuts English and Japanese text into words, and reduces them to forms that can be compared.
//
// Both rankers are built on it: the search of approved items, and the search for repeated requests.
// Hooks run it over thousands of requests, so the functions that they call for each word do not allocate.
package words

import (
	"iter"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Text is a string, or bytes in a buffer that the caller reuses.
type Text interface{ string | []byte }

// A Script is a kind of character. A word ends where the script changes.
type Script uint8

// The scripts.
const (
	Separator Script = iota // white space, punctuation and symbols
	Alphabet                // letters and digits of languages that put spaces between words
	OtherCJK                // hangul, and kanji outside Unicode's main block
	Kanji
	Hiragana
	Katakana
)

// IsCJK reports whether a run of the script may hold several words, or part of one.
func (s Script) IsCJK() bool { return s >= OtherCJK }

// ScriptOf is the script of a character in normalized text.
func ScriptOf(r rune) Script {
	switch {
	case r < utf8.RuneSelf:
		if isASCIIAlphabet(byte(r)) {
			return Alphabet
		}
	case IsHiragana(r):
		return Hiragana
	case IsKatakana(r):
		return Katakana
	case IsKanji(r):
		return Kanji
	case isCommonMark(r):
	case r >= firstCJK && unicode.In(r, unicode.Han, unicode.Hangul):
		return OtherCJK
	case unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r):
		return Alphabet
	}
	return Separator
}

// firstCJK is the start of Unicode's blocks for Chinese, Japanese and Korean.
const firstCJK = 0x2E80

func isASCIIAlphabet(c byte) bool { return (c|0x20)-'a' < 26 || c-'0' < 10 }

func isCommonMark(r rune) bool {
	return '　' <= r && r <= '。' || '「' <= r && r <= '】' || r == '…' || r == '・'
}

// IsHiragana reports whether r is hiragana.
func IsHiragana(r rune) bool { return 'ぁ' <= r && r <= 'ゖ' }

// IsKatakana reports whether r is full-width katakana, or the mark of a long vowel.
func IsKatakana(r rune) bool { return 'ァ' <= r && r <= 'ヺ' || r == 'ー' }

// IsKanji reports whether r is a kanji of Unicode's main block, or the mark that repeats one.
func IsKanji(r rune) bool { return '一' <= r && r <= '鿿' || r == '々' }

// IsJapanese reports whether r is a kana or a kanji.
func IsJapanese(r rune) bool { return IsHiragana(r) || IsKatakana(r) || IsKanji(r) }

// JapaneseSize is the size in bytes of a kana or a kanji.
const JapaneseSize = 3

// JapaneseAt is the kana or kanji with which s starts, or 0. It does not check the encoding, so s must come from [AppendFold].
func JapaneseAt(s []byte) rune {
	if len(s) < JapaneseSize || s[0]&0xF0 != 0xE0 {
		return 0
	}
	if r := rune(s[0]&0x0F)<<12 | rune(s[1]&0x3F)<<6 | rune(s[2]&0x3F); IsJapanese(r) {
		return r
	}
	return 0
}

// Normalize gives each character one width and one encoding. It keeps case and punctuation, which [Fold] drops.
func Normalize(s string) string { return norm.NFKC.String(s) }

// Next is the run of characters of one script with which normalized or folded text starts. It is empty only if s is.
func Next[T Text](s T) (run T, script Script) {
	end := 0
	for end < len(s) && isASCIIAlphabet(s[end]) { // most words are only this
		end++
	}
	if end > 0 {
		if script = Alphabet; end == len(s) || s[end] < utf8.RuneSelf {
			return s[:end], script
		}
	}
	for end < len(s) {
		r, size := rune(s[end]), 1
		if r >= utf8.RuneSelf {
			r, size = decode(s[end:])
		}
		if next := ScriptOf(r); end == 0 {
			script = next
		} else if next != script {
			break
		}
		end += size
	}
	return s[:end], script
}

// decode is the first character of s. Kana and kanji, which start with E3 to E9, are decoded here to save a conversion.
func decode[T Text](s T) (r rune, size int) {
	if len(s) >= JapaneseSize && s[0]-0xE3 <= 0xE9-0xE3 && s[1]&0xC0 == 0x80 && s[2]&0xC0 == 0x80 {
		return rune(s[0]&0x0F)<<12 | rune(s[1]&0x3F)<<6 | rune(s[2]&0x3F), JapaneseSize
	}
	return utf8.DecodeRuneInString(string(s[:min(len(s), utf8.UTFMax)]))
}

// NextCJK is the start of s up to the first character that is not CJK. A Japanese word may change script, as 消す does.
func NextCJK(s string) string {
	for i, r := range s {
		if !ScriptOf(r).IsCJK() {
			return s[:i]
		}
	}
	return s
}

// Parts yields the words of a name with capitals inside, so that parseHTTPHeader is "parse", "HTTP" and "Header".
func Parts(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, previous, count := 0, rune(0), 0
		for at, r := range name {
			if unicode.IsUpper(r) && (unicode.IsLower(previous) || count > 1 && continuesWord(name[at+utf8.RuneLen(r):])) {
				if !yield(name[start:at]) {
					return
				}
				start = at
			}
			previous, count = r, count+1
		}
		yield(name[start:])
	}
}

// continuesWord reports whether the rest of a name, after a capital, makes that capital the start of a word. The s of URLs does not.
func continuesWord(rest string) bool {
	next, _ := utf8.DecodeRuneInString(rest)
	return unicode.IsLower(next) && rest != "s"
}
