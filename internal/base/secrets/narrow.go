package secrets

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A shift says that the narrow text, from an offset on, is some bytes ahead of the original.
type shift struct{ from, by int }

type shifts []shift

func (all shifts) original(at int) int {
	if next, _ := slices.BinarySearchFunc(all, at+1, func(s shift, at int) int { return s.from - at }); next > 0 {
		return at + all[next-1].by
	}
	return at
}

// narrow turns full-width letters, digits, signs and spaces into ASCII.
func narrow(s string) (string, shifts) {
	var out strings.Builder
	var moved shifts
	done := 0
	for i, r := range s {
		if r < utf8.RuneSelf || narrowed(r) == r {
			continue
		}
		out.Grow(len(s) - done)
		out.WriteString(s[done:i])
		out.WriteRune(narrowed(r))
		done = i + utf8.RuneLen(r)
		moved = append(moved, shift{out.Len(), done - out.Len()})
	}
	if moved == nil {
		return s, nil
	}
	out.WriteString(s[done:])
	return out.String(), moved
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
	var lower strings.Builder
	lower.Grow(len(s))
	var buffer [512]byte
	for s != "" {
		chunk := buffer[:copy(buffer[:], s)]
		for i, c := range chunk {
			if c-'A' <= 'Z'-'A' {
				chunk[i] += 'a' - 'A'
			}
		}
		lower.Write(chunk)
		s = s[len(chunk):]
	}
	return lower.String()
}
