package secrets

import (
	"strings"
	"unicode/utf8"

	"ringi/internal/base/text"
)

const (
	// everydayWords follow "password:" in a sentence, a form or a declaration.
	everydayWords wordList = "a|an|the|this|that|it|i|we|you|my|our|your|their|is|are|was|be|will|can|has|have|not|no|yes|none|null|nil|undefined|true|false|n/a|tbd|" +
		"and|or|to|in|on|at|by|for|from|of|with|as|if|via|per|see|ask|use|same|sent|set|reset|check|please|must|should|enter|type|choose|click|contact|call|" +
		"wrong|invalid|incorrect|empty|blank|missing|optional|unknown|hidden|below|above|here|new|old|weak|strong|minimum|forgot|forgotten|flag|option|" +
		"string|str|text|varchar|char|bytes|int|number|bool|boolean|any|object|secretstr|value|input|await|self|lambda|function|ok|done|change|update|expires"
	// products have names that look like passwords.
	products wordList = "office365|microsoft365|m365|o365|windows10|windows11|auth0"
	// saysWhere follows a word that tells where a password is, or what it is the same as.
	saysWhere wordList = "と共通|と同|に送|に記載|に保存|に入|で送|でお|で再|で共有|で確認|から|まで|以降|経由|のメール|のもの"
)

// wholePassword extends a value over its spaces: to the ; of a connection string, or over a line of words that are no sentence.
func (t *scan) wholePassword(v value) value {
	if v.quoted || !strings.HasPrefix(v.rest, " ") {
		return v
	}
	line := firstLine(after(t.s, v.start, longRun))
	if text, _, closed := strings.Cut(line, ";"); v.link == "=" && (closed || strings.Contains(lastLine(before(t.s, v.start, 16)), ";")) && !strings.Contains(text, "=") {
		v.text, v.quoted = text, true
	} else if words := strings.Fields(line); strings.ContainsAny(v.link, ":=") && len(words) >= 3 && len(words) <= 8 && runOf(line, " ") == len(line) && !notAWord(v.text) && !isSentence(line) {
		v.text, v.quoted = strings.TrimSpace(line), true
	}
	v.rest = t.s[v.end():]
	return v
}

func isSentence(s string) bool {
	for word := range strings.FieldsSeq(lowerASCII(s)) {
		if word = strings.Trim(word, ".,!?()"); everydayWords.has(word) || strings.HasPrefix(word, "password") || len(word) > 6 && wordList("ed$|ly$").in(word) {
			return true
		}
	}
	return false
}

// namesItself reports whether a value is only a word for a secret, as in password=db_password.
func namesItself(lower string) bool {
	return !strings.ContainsAny(lower, digits+signs) && wordList("password|passwd|passphrase|pass$|pwd|^pw$|secret$|token$|パスワード").in(lower)
}

// describesPassword recognises what is said about passwords and has a digit: 12-character, 1Password, a date, a time.
func describesPassword(word string) bool {
	rest := lowerASCII(strings.TrimLeft(word, digits))
	counted := len(rest) < len(word) && wordList("-|+|password|char|digit|day|fa|bit|th").starts(rest) && letterDigitBorders(rest) == 0
	isTime := len(word) <= len("10:00") && len(rest) == len(":00") && rest[0] == ':'
	return counted || isTime || isDate(word) || isAlgorithm(word) || products.has(lowerASCII(word))
}

// judgePassword judges the value that a name or a flag is given.
func judgePassword(l label, v value, flag bool) Certainty {
	word := v.bare()
	written := strings.ContainsAny(v.link, ":=】") && !strings.Contains(v.link, "is") // and not said in a sentence
	switch {
	case len(word) < 4, standsIn(word), !v.quoted && isCode(word), describesPassword(word), namesItself(lowerASCII(word)),
		isPath(word) && (strings.Contains(word, "/") || !looksLikePassword(word)):
		return none
	case !text.IsASCII(word):
		return judgeJapanesePassword(l, v)
	case strings.Contains(v.link, "\n") && !looksLikePassword(word):
		return none
	case v.quoted:
		return judgeQuoted(word)
	case notAWord(word):
		counts := strings.Trim(word, digits) == "" && wordList("年|文字|桁|件|回|円| char| time| user").starts(v.rest)
		isTicket := !written && !flag && strings.ContainsAny(word, "-#") && !looksLikePassword(word)
		if counts || isTicket || !written && saysWhere.starts(v.rest) {
			return none
		}
		return Sure
	case isSentence(word), word != v.text && written:
		return none
	case v.link == "=", flag, randomLetters(word), !written && joinedWords(word):
		return Sure
	case (written && !strings.Contains(v.link, "=") || v.link == "は") && endsSentence(v.rest) && !strings.Contains(word, "_") && countOf(upperCase, word[1:]) == 0:
		return Doubtful // one plain word
	}
	return none
}

// judgeJapanesePassword takes only a few characters in brackets, which do not just say where the password is.
func judgeJapanesePassword(l label, v value) Certainty {
	if v.quoted && !text.IsASCII(l.word) && utf8.RuneCountInString(v.text) <= 12 && endsSentence(v.rest) && !wordList("別|変更|設定|管理|必須|いつも|前回|同じ").in(v.text) {
		return Doubtful
	}
	return none
}

// randomLetters recognises xKqTzWpv.
func randomLetters(word string) bool {
	return len(word) >= passwordLength && countOf(upperCase, word) >= 3 && lettersInWords(word) < len(word)*2/3 && runOf(word, "") == len(word)
}

// joinedWords recognises BlueHorseRuns.
func joinedWords(word string) bool {
	words := countOf(upperCase, word)
	return classOf(word[0]) == upperCase && len(word) >= 10 && words >= 3 && words < len(word)/2
}

// judgeQuoted tells a password in quotation marks from a message about one, and from the name of a variable.
func judgeQuoted(text string) Certainty {
	phrase := len(strings.Fields(text)) >= 4 && text == lowerASCII(text) && !wordList("must|should|is$|please").in(text)
	if isSentence(text) && !phrase || strings.Trim(text, capitals+"_") == "" && strings.Contains(text, "_") {
		return faint
	}
	return Sure
}
