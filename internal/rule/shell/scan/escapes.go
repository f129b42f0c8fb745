package scan

import (
	"strconv"
	"strings"
)

// SplitOutsideQuotes splits s at each separator that is not in quotes. closed is false if a quote is left open.
func SplitOutsideQuotes(s, separators string) (pieces []string, closed bool) {
	start, quote := 0, byte(0)
	for i := range len(s) {
		switch c := s[i]; {
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case c == quote:
			quote = 0
		case quote == 0 && strings.IndexByte(separators, c) >= 0:
			pieces, start = append(pieces, s[start:i]), i+1
		}
	}
	return append(pieces, s[start:]), quote == 0
}

// DropQuotes removes the single and double quotes from s, and keeps what they enclose.
func DropQuotes(s string) string {
	var plain strings.Builder
	for {
		open := strings.IndexAny(s, `"'`)
		if open < 0 {
			return plain.String() + s
		}
		inside, rest, _ := strings.Cut(s[open+1:], s[open:open+1])
		plain.WriteString(s[:open] + inside)
		s = rest
	}
}

// Unescape drops each backslash that stands before one of the special characters.
func Unescape(text, special string) string {
	return RewriteEscapes(text, func(rest string) (string, int) {
		switch {
		case rest[0] == '\n':
			return "", 1
		case strings.IndexByte(special, rest[0]) >= 0:
			return rest[:1], 1
		}
		return `\`, 0
	})
}

// UnescapeC decodes the backslash escapes of $'…', echo -e and printf.
func UnescapeC(text string) string {
	return RewriteEscapes(text, func(rest string) (string, int) {
		if i := strings.IndexByte(`abefnrtv\'"`, rest[0]); i >= 0 {
			return "\a\b\x1b\f\n\r\t\v\\'\""[i : i+1], 1
		}
		const hex = Digits + "abcdefABCDEF"
		var most int
		skip, base, allowed := 1, 16, hex
		switch rest[0] {
		case 'x':
			most = 2
		case 'u':
			most = 4
		case 'U':
			most = 8
		default:
			skip, most, base, allowed = 0, 3, 8, Digits[:8]
		}
		number := rest[skip:min(len(rest), skip+most)]
		number = number[:len(number)-len(strings.TrimLeft(number, allowed))]
		code, err := strconv.ParseInt(number, base, 32)
		switch {
		case err != nil:
			return `\`, 0
		case most > 3:
			return string(rune(code)), skip + len(number)
		}
		return string([]byte{byte(code)}), skip + len(number)
	})
}

// RewriteEscapes replaces each escape in text. read gets what follows the backslash, and returns the escape's
// meaning and how many bytes it used.
func RewriteEscapes(text string, read func(rest string) (meaning string, used int)) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var out strings.Builder
	for {
		plain, rest, _ := strings.Cut(text, `\`)
		if rest == "" {
			return out.String() + text
		}
		meaning, used := read(rest)
		out.WriteString(plain)
		out.WriteString(meaning)
		text = rest[used:]
	}
}
