package secrets

import (
	"strings"

	"ringi/internal/base/checkdigit"
)

// findNumbers finds card numbers and My Numbers: digits, perhaps in groups, whose check digit holds.
func findNumbers(found []span, s string) []span {
	for start := 0; start < len(s); start++ {
		if classOf(s[start]) == numeral && !partOfWord(s, start-1) {
			if end := numberAt(s, start); end > 0 {
				found, start = append(found, span{start, end}), end
			}
		}
	}
	return found
}

// numberAt is the end of the longest such number that starts at an offset, or 0.
func numberAt(s string, start int) (end int) {
	number := make(checkdigit.Digits, 0, 20)
	group := 0
	for at := start; len(number) < cap(number); at++ {
		if at < len(s) && classOf(s[at]) == numeral {
			number, group = append(number, s[at]-'0'), group+1
			continue
		}
		if group > 0 && !partOfWord(s, at) && (isCard(number) || checkdigit.MyNumber(number)) {
			end = at
		}
		switch {
		case group < 4 || at == len(s):
			return end
		case strings.HasPrefix(s[at:], "ー"): // what the hyphen's key types in Japanese
			at += len("ー") - 1
		case s[at] != ' ' && s[at] != '-':
			return end
		}
		group = 0
	}
	return end
}

func partOfWord(s string, at int) bool { return at >= 0 && at < len(s) && classOf(s[at]) != other }

// isCard leaves out numbers that no card starts with, among them times in milliseconds.
func isCard(number checkdigit.Digits) bool {
	if len(number) < 14 || len(number) > 19 || number[0] < 2 || number[0] > 6 || number[0] == 2 && number[1] < 2 {
		return false
	}
	return checkdigit.Luhn(number)
}
