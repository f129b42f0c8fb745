package checkdigit_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"ringi/internal/base/checkdigit"
)

func TestLuhn(t *testing.T) {
	for number, want := range map[string]bool{
		"4111 1111 1111 1111": true, "３７８２-８２２４６３-１０００５": true, "79927398713": true,
		"4111 1111 1111 1112": false, "79927398731": false, "0000 0000": false, "no digits": false,
	} {
		assert.Equal(t, want, checkdigit.Luhn(checkdigit.Of(number)), number)
	}
}

func TestMyNumber(t *testing.T) {
	for number, want := range map[string]bool{
		"123456789018": true, "１２３４ ５６７８ ９０１８": true, "000000000060": true, "000000000019": true,
		"123456789012": false, "1234567890180": false, "12345678901": false, "000000000000": false,
	} {
		assert.Equal(t, want, checkdigit.MyNumber(checkdigit.Of(number)), number)
	}
}
