package scan

import (
	"strings"
)

// InList reports whether word is in a list that is separated by spaces.
func InList(list, word string) bool {
	if !strings.Contains(list, word) { // the usual case, and far quicker than splitting
		return false
	}
	for entry := range strings.SplitSeq(list, " ") {
		if entry == word {
			return word != ""
		}
	}
	return false
}

// Digits are the decimal digits, as a set for [Cursor.Span].
const Digits = "0123456789"

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// IsDigit reports whether c is an ASCII digit.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// IsAlphanumeric reports whether c is an ASCII letter or digit.
func IsAlphanumeric(c byte) bool { return IsLetter(c) || IsDigit(c) }

// ProgramName is the base name of a program on any system.
func ProgramName(path string) string {
	name := path[strings.LastIndexAny(path, `/\`)+1:]
	if dot := len(name) - len(".exe"); dot > 0 && name[dot] == '.' && InList("exe cmd bat", strings.ToLower(name[dot+1:])) {
		return name[:dot]
	}
	return name
}

// NameCharacters are those that a variable's name may have in PowerShell and cmd.
const NameCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_:" + Digits
