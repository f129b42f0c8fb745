package secrets

import (
	"strings"
	"unicode/utf8"
)

// narrow turns full-width letters, digits, signs and spaces into ASCII. It says where each byte came from, if any moved.
func narrow(s string) (_ string, offsets []int) {
	if !strings.ContainsFunc(s, func(r rune) bool { return narrowed(r) != r }) {
		return s, nil
	}
	out := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		offsets = append(offsets, i)
		if r, size := utf8.DecodeRuneInString(s[i:]); narrowed(r) != r {
			out, i = utf8.AppendRune(out, narrowed(r)), i+size-1
		} else {
			out = append(out, s[i])
		}
	}
	return string(out), append(offsets, len(s))
}

func narrowed(r rune) rune {
	switch {
	case '！' <= r && r <= '～':
		return r - ('！' - '!')
	case r == '　' || r == '\u00a0':
		return ' '
	case '‐' <= r && r <= '―' || r == '−':
		return '-'
	}
	return r
}

// lowerASCII keeps every byte at its offset, which [strings.ToLower] may not.
func lowerASCII(s string) string {
	lower := []byte(s)
	for i, c := range lower {
		if classOf(c) == upperCase {
			lower[i] += 'a' - 'A'
		}
	}
	return string(lower)
}
