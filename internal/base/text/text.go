// Package text decodes text files, and shows text so that no character in it is hidden.
package text

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Lines cuts s after each line end, be it LF, CRLF or CR.
func Lines(s string) (lines []string) {
	for s != "" {
		end := strings.IndexAny(s, "\r\n") + 1
		if end == 0 {
			end = len(s)
		} else if strings.HasPrefix(s[end-1:], "\r\n") {
			end++
		}
		lines, s = append(lines, s[:end]), s[end:]
	}
	return lines
}

// LineEnd returns the CR and LF characters at the end of s.
func LineEnd(s string) string { return s[len(strings.TrimRight(s, "\r\n")):] }

// Normalize drops a BOM and makes every line end LF.
func Normalize(s string) string {
	s = strings.TrimLeft(s, BOM)
	if strings.IndexByte(s, '\r') < 0 {
		return s
	}
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}

// LineAt is the number, from 1, of the line that holds a byte offset.
func LineAt(s string, offset int) int { return 1 + strings.Count(s[:offset], "\n") }

// OneLine turns each run of white space into one space.
func OneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

// Clip shortens s to at most limit characters, the last of which is then an ellipsis.
func Clip(s string, limit int) string {
	count, cut := 0, 0
	for i := range s {
		if count == limit-1 {
			cut = i
		}
		if count++; count > limit {
			return s[:cut] + "…"
		}
	}
	return s
}

// IsASCII reports whether s has no character past the printable ones of ASCII.
func IsASCII(s string) bool { return !strings.ContainsFunc(s, func(r rune) bool { return r > '~' }) }

// MaskInvalidUTF8 replaces each invalid byte with one ?, so that the offsets still hold.
func MaskInvalidUTF8(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	valid := []byte(s)
	for i, r := range s {
		if r == utf8.RuneError && !strings.HasPrefix(s[i:], string(utf8.RuneError)) {
			valid[i] = '?'
		}
	}
	return string(valid)
}

// JoinLines puts a line break between the parts that are not empty.
func JoinLines(parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), "\n")
}
