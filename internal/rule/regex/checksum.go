package regex

import (
	"ringi/internal/base/checkdigit"
	"ringi/internal/rule"
)

// passes reports whether the digits of a match, whatever stands between them, meet a checksum.
func passes(check rule.Check, match string) bool {
	switch check {
	case rule.Luhn:
		return checkdigit.Luhn(checkdigit.Of(match))
	case rule.MyNumber:
		return checkdigit.MyNumber(checkdigit.Of(match))
	}
	return true
}
