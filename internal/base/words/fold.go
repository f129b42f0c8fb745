package words

import (
	"unicode"
	"unicode/utf8"
)

// Fold is s in lower case and one width, with a space for each run of punctuation.
// Digests of folded text are stored, so its result for a given text must never change.
func Fold(s string) string { return string(AppendFold(nil, s)) }

// AppendFold is [Fold] into a buffer.
func AppendFold(out []byte, s string) []byte {
	folded, plain := appendLetters(out, s)
	if !plain {
		folded, _ = appendLetters(out, Normalize(s))
	}
	return folded
}

// appendLetters also reports whether s has only characters that need no normalizing.
func appendLetters(out []byte, s string) (_ []byte, plain bool) {
	start, gap, plain := len(out), false, true
	for _, r := range s {
		if 'a' <= r && r <= 'z' { // this and the space are the most common cases
			if gap {
				out, gap = append(out, ' '), false
			}
			out = append(out, byte(r))
			continue
		}
		if r == ' ' {
			gap = len(out) > start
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
		case isWordCharacter(r): // few requests get here, which keeps Unicode's tables out of a hook's memory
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

func isWordCharacter(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Number, unicode.Mn, unicode.Mc) && !unicode.Is(unicode.Variation_Selector, r)
}
