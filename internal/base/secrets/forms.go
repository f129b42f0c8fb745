package secrets

import "strings"

// formAt is the length of the key that s starts with, for those that have several parts or a fixed length.
func formAt(s string) int {
	word := s[:runOf(s, "")]
	rest := after(s, len(word), longestQuote)
	switch {
	case len(word) >= 20 && wordList("AKIA|ASIA|ABIA|ACCA|A3T").starts(word) && strings.Trim(word[:20], capitals+digits) == "" && (len(word) == 20 || word[1] == 'K'): // AWS
		return len(word)
	case len(word) > 10 && strings.HasPrefix(word, "eyJ") && !strings.HasPrefix(word, "eyJrIjoi"): // a JSON web token
		token := s[:runOf(after(s, 0, longestQuote), "_-=.")]
		if parts := strings.SplitN(token, ".", 4); len(parts) >= 3 && len(parts[1]) > 1 {
			return len(strings.TrimRight(s[:runOf(s, "_-=.")], "."))
		}
	case len(word) == 34 && strings.HasPrefix(word, "SK") && isHex(word[2:]): // Twilio
		return len(word)
	case len(word) == 32 && strings.HasPrefix(rest, "-us") && isHex(word): // Mailchimp
		return len(word) + runOf(rest, "-")
	case len(word) >= 5 && strings.HasPrefix(rest, ":A") && strings.Trim(strings.TrimPrefix(word, "bot"), digits) == "": // Telegram
		return partsAt(word, rest, 1, 34, "_-")
	case len(word) == 14 && strings.HasPrefix(rest, ".atlasv1."): // Terraform Cloud
		return partsAt(word, rest, len(".atlasv1."), 50, "_-=")
	case len(word) == 17 && strings.HasPrefix(word, "pat") && strings.HasPrefix(rest, "."): // Airtable
		return partsAt(word, rest, 1, 64, "")
	case len(word) >= 24 && len(word) <= 28 && strings.IndexByte("MNO", word[0]) >= 0 && len(rest) > 8 && rest[0] == '.' && rest[7] == '.': // Discord
		return partsAt(word, rest, 8, 27, "_-")
	case len(s) > 6 && s[4:6] == "Q~" && classOf(s[3]) == numeral: // Microsoft Entra
		return partsAt(s[:6], after(s, 6, longRun), 0, 31, "_-.~")
	case word == "A3" && strings.Count(after(rest, 0, 38), "-") >= 5 && strings.Trim(after(rest, 0, 38), capitals+digits+"-") == "": // 1Password
		return partsAt(word, rest, 1, 36, "-")
	case word == "re" && len(rest) > 10 && rest[0] == '_' && rest[9] == '_' && generated(rest[:runOf(rest, "_")]): // Resend
		return partsAt(word, rest, 10, 24, "")
	case len(word) >= 76 && word[52:58] == "JQQJ99": // Azure
		return len(word)
	case len(word) == 15 && strings.HasPrefix(word, "00D") && strings.HasPrefix(rest, "!"): // a Salesforce session
		return partsAt(word, rest, 1, 60, "._-")
	case len(word) >= 15 && len(word) <= 17 && strings.HasPrefix(rest, "|") && strings.Trim(word, digits) == "" && generated(after(rest, 1, runOf(rest[1:], "_-"))): // a Meta app
		return partsAt(word, rest, 1, 27, "_-")
	case word == "s" && strings.HasPrefix(rest, ".") && runOf(rest[1:], "") == 24 && letterDigitBorders(rest[:25]) >= 2 && lettersInWords(rest[1:25]) < 16: // Vault before 1.10
		return partsAt(word, rest, 1, 24, "")
	case len(word) == 32 && runOf(rest, "-") == 18 && rest[0] == '-' && rest[9] == '-' && isHex(word+rest[1:9]+rest[10:18]): // Mailgun
		return len(word) + 18
	case isEncodedPrivateKey(s):
		return runOf(s, "+/=")
	}
	return 0
}

// partsAt is the length of a key whose last part, after a separator of some bytes, is long enough. It is otherwise 0.
func partsAt(first, rest string, separator, least int, signs string) int {
	if last := runOf(rest[separator:], signs); last >= least {
		return len(first) + separator + last
	}
	return 0
}

func isHex(s string) bool { return strings.Trim(s, digits+"abcdefABCDEF") == "" }
