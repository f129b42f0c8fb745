// Package checkdigit tells card numbers and Japanese My Numbers from other runs of digits.
package checkdigit

import "slices"

// Digits holds the value of each digit of a number, from 0 to 9.
type Digits []byte

// Of collects the ASCII and full-width digits in s, and ignores whatever stands between them.
func Of(s string) Digits {
	digits := make(Digits, 0, len(s))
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

// Luhn reports whether the last digit is the Luhn check digit of the others, as in a card number.
func Luhn(digits Digits) bool {
	sum := 0
	for i, d := range digits {
		if (len(digits)-i)%2 == 0 {
			d = d*2%10 + d*2/10
		}
		sum += int(d)
	}
	return sum%10 == 0 && !allZeros(digits)
}

// MyNumber reports whether the digits are a Japanese Individual Number: eleven digits and their check digit.
func MyNumber(digits Digits) bool {
	weights := [...]int{6, 5, 4, 3, 2, 7, 6, 5, 4, 3, 2}
	if len(digits) != len(weights)+1 || allZeros(digits) {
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

// allZeros finds a placeholder such as 0000 0000 0000, which would otherwise pass both checks.
func allZeros(digits Digits) bool {
	return !slices.ContainsFunc(digits, func(d byte) bool { return d != 0 })
}
