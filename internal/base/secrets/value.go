package secrets

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	digits         = "0123456789"
	signs          = "!@#$%^&*+"
	smallLetters   = "abcdefghijklmnopqrstuvwxyz"
	capitals       = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	keyLength      = 16 // the least
	passwordLength = 8  // the least length of a password that is recognised by its form
	longestQuote   = 4096
)

// A value is a word, a run of Japanese, or what stands in quotation marks.
type value struct {
	link, text, rest string
	start            int
	quoted           bool
}

func valueAt(s string, at int) value {
	near := s[at:]
	for _, marks := range [...][2]string{{`"""`, `"""`}, {`\"`, `\"`}, {`"`, `"`}, {"'", "'"}, {"`", "`"}, {"「", "」"}, {"『", "』"}, {"“", "”"}, {"‘", "’"}} {
		if inside, opened := strings.CutPrefix(near, marks[0]); opened {
			start := at + len(marks[0])
			if text, _, closed := strings.Cut(inside[:min(len(inside), longestQuote)], marks[1]); closed && !strings.Contains(text, "\n") {
				return value{text: text, rest: s[start+len(text)+len(marks[1]):], start: start, quoted: true}
			}
			at, near = start, inside
			break
		}
	}
	end := wordLength(near)
	return value{text: near[:end], rest: s[at+end:], start: at}
}

func wordLength(s string) int {
	for i, r := range s {
		switch {
		case i == 0:
		case i > longRun && r >= utf8.RuneSelf: // Japanese has no spaces to end a word
			return i
		case r <= ' ', (r < utf8.RuneSelf) != (s[0] < utf8.RuneSelf), strings.ContainsRune("\"'`、。「『", r),
			strings.HasPrefix(s[i:], "</"), strings.HasPrefix(s[i:], `\n`), strings.HasPrefix(s[i:], `\"`),
			(r == '&' || r == ';') && (i+1 == len(s) || s[i+1] <= ' ' || startsSetting(s[i+1:])):
			return i
		case r == '=' && s[0] == '_', r == ':' && (s[i-1] == ')' || strings.HasPrefix(s[i:], ": ")): // a longer label ends
			return i
		}
	}
	return len(s)
}

// startsSetting reports whether s starts like the next pair of a URL or a connection string.
func startsSetting(s string) bool {
	rest := strings.TrimLeft(s, smallLetters+capitals+"_")
	return rest != s && strings.HasPrefix(rest, "=")
}

// notAWord tells "the password is hunter2" from "the password is wrong".
func notAWord(value string) bool {
	value = strings.TrimRight(value, ".,:;!?)")
	return len(value) >= 4 && strings.ContainsAny(value, digits+signs)
}

// isCount recognises numbers such as 4096, 128k and 200,000.
func isCount(value string) bool {
	value = strings.TrimRight(value, ".,kKM")
	return len(value) < 8 && strings.Trim(value, digits+",") == ""
}

// isAlgorithm recognises the name of an algorithm where a secret could be: "the password is sha256".
func isAlgorithm(value string) bool {
	name := strings.ToLower(strings.TrimRight(value, digits+".,-"))
	return slices.Contains([]string{"sha", "md", "aes", "rsa", "hs", "rs", "es", "ed", "argon", "argon2id", "pbkdf", "base", "utf", "oauth"}, name)
}

// isPath also accepts a URL or an email address.
func isPath(value string) bool {
	extension := strings.TrimPrefix(path.Ext(value), ".")
	return extension != "" && len(extension) <= 4 && strings.Trim(extension, smallLetters) == "" ||
		strings.Contains(value, "://") || strings.IndexAny(value, "/~.") == 0 || strings.Count(value, "/")+strings.Count(value, `\`) > 1
}

// looksLikeKey reports whether letters and digits alternate more often than they do in a name.
func looksLikeKey(word string) bool { return len(word) >= keyLength && letterDigitBorders(word) >= 5 }

// looksLikePassword accepts Summer2024, Tr0ub4dor and p@ssw0rd, but not OAuth2Client or user1234.
func looksLikePassword(word string) bool {
	if len(word) < passwordLength || !strings.ContainsAny(word, digits) || !strings.ContainsAny(word, smallLetters) || strings.Contains(word, "=") {
		return false
	}
	last := strings.LastIndexAny(word, digits)
	year := last > 2 && strings.Trim(word[last-2:], digits) == ""
	inWord := last+1 < len(word) && classOf(word[last+1]) == lowerCase
	return strings.ContainsAny(strings.TrimRight(word, "!"), "!@$%^&*") || strings.ContainsAny(word, capitals) && (year || inWord || strings.HasSuffix(word, "!"))
}

func (v value) end() int { return v.start + len(v.text) }

// bare is the value without the punctuation of the sentence or the code around it.
func (v value) bare() string {
	if v.quoted {
		return v.text
	}
	return strings.TrimRight(v.text, ".,;)}]")
}

// isDate recognises the start of 2026-01-02, 1/2/2026 and the like.
func isDate(s string) bool {
	s = s[:len(s)-len(strings.TrimLeft(s, digits+"-/."))]
	return len(s) >= 8 && len(s) <= 10 && wordList("19|20").in(s) && (strings.Count(s, "-") == 2 || strings.Count(s, "/") == 2 || strings.Count(s, ".") == 2)
}
