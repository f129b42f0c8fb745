package regex

import (
	"slices"

	"ringi/internal/rule"
)

// passes reports whether the digits of a match, whatever stands between them, meet a checksum.
func passes(check rule.Check, match string) bool {
	switch check {
	case rule.Luhn:
		return luhn(digitsOf(match))
	case rule.MyNumber:
		return myNumber(digitsOf(match))
	}
	return true
}

// digitsOf lists the values of the ASCII and full-width digits in s.
func digitsOf(s string) []byte {
	digits := make([]byte, 0, len(s))
	for _, r := range s {
		switch {
		case '0' <= r && r <= '9':
			digits = append(digits, byte(r-'0'))
		case '０' <= r && r <= '９':
			digits = append(digits, byte(r-'０'))
		}
	}
	return digits
}

// blank reports whether digits are all zeros: a placeholder, though it meets both checksums.
func blank(digits []byte) bool {
	return !slices.ContainsFunc(digits, func(d byte) bool { return d != 0 })
}

func luhn(digits []byte) bool {
	sum := 0
	for i, d := range slices.Backward(digits) {
		if (len(digits)-i)%2 == 0 {
			d = d*2%10 + d*2/10
		}
		sum += int(d)
	}
	return sum%10 == 0 && !blank(digits)
}

// myNumber checks a Japanese Individual Number: eleven digits and a check digit.
func myNumber(digits []byte) bool {
	weights := [...]int{6, 5, 4, 3, 2, 7, 6, 5, 4, 3, 2}
	if len(digits) != len(weights)+1 || blank(digits) {
		return false
	}
	sum := 0
	for i, weight := range weights {
		sum += weight * int(digits[i])
	}
	want := 0
	if remainder := sum % 11; remainder > 1 {
		want = 11 - remainder
	}
	return int(digits[len(weights)]) == want
}
