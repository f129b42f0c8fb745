// Package phrase compares short requests in English and Japanese, whatever their width, case and punctuation.
package phrase

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Fold is s in lower case and one width, with a space for each run of punctuation.
func Fold(s string) string { return string(AppendFold(nil, s)) }

// AppendFold is [Fold] into a buffer.
func AppendFold(out []byte, s string) []byte {
	folded, plain := appendLetters(out, s)
	if !plain {
		folded, _ = appendLetters(out, norm.NFKC.String(s))
	}
	return folded
}

// appendLetters also reports whether s was so plain that it needs no normalising.
func appendLetters(out []byte, s string) (_ []byte, plain bool) {
	start, gap, plain := len(out), false, true
	for _, r := range s {
		if 'a' <= r && r <= 'z' && !gap { // by far the most
			out = append(out, byte(r))
			continue
		}
		if '！' <= r && r <= '～' {
			r -= '！' - '!'
		}
		switch {
		case 'a' <= r && r <= 'z', '0' <= r && r <= '9', IsJapanese(r):
		case 'A' <= r && r <= 'Z':
			r += 'a' - 'A'
		case r == '\'' || r == '’':
			continue
		case r < utf8.RuneSelf || isCommonMark(r):
			gap = len(out) > start
			continue
		case spells(r): // few requests come this far, which keeps Unicode's tables out of a hook's memory
			r, plain = unicode.ToLower(r), false
		default:
			gap, plain = len(out) > start, false
			continue
		}
		if gap {
			out, gap = append(out, ' '), false
		}
		out = utf8.AppendRune(out, r)
	}
	return out, plain
}

func spells(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Number, unicode.Mn, unicode.Mc) && !unicode.Is(unicode.Variation_Selector, r)
}

// IsJapanese reports whether a folded letter is a kana or a kanji.
func IsJapanese(r rune) bool { return IsHiragana(r) || IsKatakana(r) || IsKanji(r) }

func isCommonMark(r rune) bool {
	return '　' <= r && r <= '。' || '「' <= r && r <= '】' || r == '…' || r == '・'
}

// IsHiragana reports whether a folded letter is hiragana.
func IsHiragana(r rune) bool { return 'ぁ' <= r && r <= 'ゖ' }

// IsKatakana reports whether a folded letter is katakana.
func IsKatakana(r rune) bool { return 'ァ' <= r && r <= 'ヺ' || r == 'ー' }

// IsKanji reports whether a folded letter is a kanji.
func IsKanji(r rune) bool { return '一' <= r && r <= '鿿' || r == '々' }
