package secrets

import (
	"strings"

	"ringi/internal/base/text"
)

// judgeKey judges the value that is given to a name with a word such as "token" in it.
func judgeKey(l label, v value) Certainty {
	word := v.bare()
	switch {
	case cannotBeKey(v):
		return none
	case strings.Contains(word, " "):
		return doubtfulIf(l.isSecretSetting() && !isSentence(word))
	case l.detector() == Password: // "pass" has other meanings, so its value must have a digit
		if letterDigitBorders(word) > 0 && (l.prefix != "" || l.word == "パス" || strings.ContainsAny(v.link, ":=")) && !strings.ContainsAny(word, "/-.") {
			return Sure
		}
		return none
	case l.strength == vagueLabel, wordList("login|log in|sign in|ログイン").has(l.word), l.strength == weakLabel && l.prefix == "" && strings.Count(word, "-") == 4:
		return doubtfulIf(len(word) >= randomLength && generated(word))
	case l.strength == weakLabel && !l.endsInKey(): // a reference number has its letters in one or two places
		if len(word) >= keyLength && generated(word) && (letterDigitBorders(word) >= 3 || countOf(lowerCase, word) > 0) {
			return Sure
		}
		return none
	}
	return judgeNamedKey(l, v)
}

// judgeNamedKey is for a name that leaves little doubt, so that a short value or a chosen one counts too.
func judgeNamedKey(l label, v value) Certainty {
	word := v.bare()
	onePiece := !strings.ContainsAny(word, "_-.:")
	switch {
	case len(word) >= 10 && generated(word), looksLikePassword(word) && !strings.ContainsAny(word, "_-."):
		return Sure
	case len(word) < 12:
		return doubtfulIf(onePiece && letterDigitBorders(word) >= 2 && !l.endsInKey())
	case l.endsInKey(): // most such names are of a map or a table
		return doubtfulIf(onePiece && letterDigitBorders(word) >= 2)
	case letterDigitBorders(word) >= 4, letterDigitBorders(word) >= 2 && onePiece && countOf(upperCase, word) == 0:
		return Sure
	}
	literal := v.quoted || v.link == "="
	return doubtfulIf(onePiece && letterDigitBorders(word) > 0 || literal && len(word) >= keyLength && countOf(lowerCase, word) == len(word) || literal && l.isSecretSetting())
}

// cannotBeKey recognises a placeholder, code, a path, a digest, a public key or a date.
func cannotBeKey(v value) bool {
	word := v.bare()
	switch {
	case len(word) < passwordLength, !text.IsASCII(word), standsIn(word), isDate(word):
		return true
	case !v.quoted && (isCode(word) || v.link == " = " && isVariable(word)):
		return true
	case isPath(word):
		return strings.Contains(word, "://") || strings.Contains(word, ".") && letterDigitBorders(word) < 12 || !looksRandom(word)
	}
	return isPublic(word)
}

// isPublic recognises a digest, a public key and the address of a wallet.
func isPublic(word string) bool {
	const privateKeyOfWallet = len("0x") + 64
	return wordList("sha256:|sha512-|sha256-|pk_|ssh-|0x").starts(lowerASCII(after(word, 0, 8))) && len(word) != privateKeyOfWallet
}

// isVariable recognises oauth2AccessToken.
func isVariable(word string) bool {
	return runOf(word, "") == len(word) && classOf(word[0]) == lowerCase && classOf(word[len(word)-1]) == lowerCase &&
		countOf(upperCase, word) >= 2 && 5*lettersInWords(word) >= 4*len(word)
}

// endsInKey recognises acme_key, acme-key and acmeKey.
func (l label) endsInKey() bool { return l.word == "_key" || l.word == "key" && l.prefix != "" }

// isSecretSetting recognises JWT_SECRET and SECRET_KEY, whose values people make up themselves.
func (l label) isSecretSetting() bool {
	return l.inCapitals && l.word == "secret" && (l.suffix == "" && l.prefix != "" || l.suffix == "_key")
}

func doubtfulIf(found bool) Certainty {
	if found {
		return Doubtful
	}
	return none
}
