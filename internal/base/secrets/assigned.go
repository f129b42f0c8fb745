package secrets

import (
	"strings"
	"unicode/utf8"
)

const (
	// publicNames, before "key" or "token", make the name of something that is no secret.
	publicNames wordList = "page|next|prev|cursor|continuation|sync|resume|idempotency|idempotence|public|^pub$|publishable|site|cache|primary|foreign|sort|partition|row|" +
		"object|^s3$|file|issue|project|space|thread|dedup|doc|node|record|item|entity|resource|lock|hot|mon$|ssh-|gpg|host|^by$|^com$"
	// aboutSecrets, after a label, make the name of a fact about the secret.
	aboutSecrets wordList = "id$|ids$|name|path|file|dir$|url|uri$|arn$|ref$|type|kind|len|size|count|limit|min|max|expir|ttl|hash|digest|fingerprint|address|" +
		"policy|field|label|hint|prompt|regex|pattern|reset|changed|updated|required|enabled|version|format|header|env$|stdin|error|message|strength|confirm|" +
		"board|word$|words$|izer|ary$|or$|ors$|ored|port|ed$|ing$|enger|ive$|less|frame"
	// everydayWords follow "password:" in a sentence, a form or a declaration.
	everydayWords wordList = "a|an|the|this|that|it|i|we|you|my|our|your|their|is|are|was|be|will|can|has|have|not|no|yes|none|null|nil|undefined|true|false|n/a|tbd|" +
		"and|or|to|in|on|at|by|for|from|of|with|as|if|via|per|see|ask|use|same|sent|set|reset|check|please|must|should|enter|type|choose|click|contact|call|" +
		"wrong|invalid|incorrect|empty|blank|missing|optional|unknown|hidden|below|above|here|new|old|weak|strong|minimum|forgot|forgotten|flag|option|" +
		"string|str|text|varchar|char|bytes|int|number|bool|boolean|any|object|secretstr|value|input|await|self|lambda|function|ok|done|change|update|expires"
	// meetings give out a passcode with each invitation.
	meetings      wordList = "zoom.us|meeting id|meeting number|meeting password|teams.microsoft|meet.google|webex.com|webinar id|^dial|ミーティング|会議 id|会議id|ウェビナー"
	meetingLabels wordList = "passcode|password|pwd|pin|パスコード|パスワード"
)

// findAssigned judges the value that a name is given: NAME=value, "name": "value", --name value, <name>value.
func (t *scan) findAssigned(l label) {
	v := t.linkedValue(t.afterType(l.end+len(l.suffix)), true)
	if v.text == "value" && strings.HasPrefix(v.rest, `"`) || strings.HasPrefix(v.text, "value=") || v.text == "value" && strings.HasPrefix(v.rest, ":") {
		v = t.linkedValue(v.start+len("value"), true) // key="NAME" value="…"
	}
	if wordList("@|b|r|u|f").has(v.text) && strings.IndexAny(v.rest, `"'`) == 0 { // b"…"
		link := v.link
		v = valueAt(t.s, v.end())
		v.link = link
	}
	if v.text == "" || v.link == "" || placeholder(v.text) {
		return
	}
	flag := strings.HasPrefix(l.prefix+l.word, "-") && v.link == " "
	if !flag && !wordList(":|=|>|<-|,|】|→|⇒|は|is ").in(v.link) && !strings.ContainsAny(v.link, "|\t") && (!v.quoted || v.link != " ") || t.harmless(l) {
		return
	}
	if l.strength == passwordLabel {
		v = t.wholePassword(v)
		t.add(Password, judgePassword(l, v, flag), v.start, v.end())
	} else if certainty := judgeKey(l, v); certainty != none {
		t.add(l.detector(), certainty, v.start, v.start+len(v.bare()))
	}
}

// afterType skips the type in a declaration, such as `token: string = "…"` and `var token string = "…"`.
func (t *scan) afterType(at int) int {
	near := after(t.lower, at, 24)
	if equals := strings.IndexByte(near, '='); equals > 0 && wordList("string|str|&str|string?|[]").has(strings.Trim(near[:equals], ": ")) {
		return at + equals
	}
	return at
}

// harmless reports whether the name, or the text before it, says that the value is no secret.
func (t *scan) harmless(l label) bool {
	if aboutSecrets.in(l.suffix) {
		return true
	}
	if l.strength == passwordLabel {
		return l.prefix == "" && meetingLabels.has(l.word) && meetings.in(before(t.lower, l.start, 300)) || l.word == "pwd" && l.prefix == "old"
	}
	previous := l.prefix
	if previous == "" { // "the public key"
		previous = strings.TrimSuffix(before(t.lower, l.start, 16), " ")
	}
	previous = strings.TrimRight(previous, "_-.")
	return previous != "" && wordList("key|_key|token|pass").has(l.word) && publicNames.lastEnd(previous) == len(previous) &&
		(l.word != "token" || !wordList("project|space|site|doc|node|host|file").in(previous))
}

func judgeKey(l label, v value) Certainty {
	word := v.bare()
	switch {
	case len(word) < passwordLength, !isASCII(word), strings.Contains(word, " "), standsIn(word), !v.quoted && isCode(word),
		isPath(word) && (strings.Contains(word, "://") || strings.Contains(word, ".") && turns(word) < 12 || !looksRandom(word)),
		wordList("sha256:|sha512-|sha256-|pk_|ssh-|0x").starts(lowerASCII(after(word, 0, 8))) && len(word) != 66, isDate(word):
		return none
	case l.detector() == Password:
		if turns(word) > 0 && (l.prefix != "" || l.word == "パス" || strings.ContainsAny(v.link, ":=")) && !strings.ContainsAny(word, "/-.") {
			return Sure
		}
		return none
	case l.strength == weakLabel && (wordList("sig|cookie|login|log in|sign in|ログイン").has(l.word) || l.prefix == "" && strings.Count(word, "-") == 4):
		if len(word) >= randomLength && generated(word) {
			return Doubtful
		}
		return none
	case generated(word) && (len(word) >= keyLength || l.strength == keyLabel && len(word) >= 10):
		return Sure
	case l.strength == keyLabel && looksLikePassword(word) && !strings.ContainsAny(word, "_-."),
		l.strength == keyLabel && l.word != "_key" && len(word) >= 12 && (turns(word) >= 4 || turns(word) >= 2 && !strings.ContainsAny(word, "_-.:") && countOf(upperCase, word) == 0):
		return Sure
	case l.strength == keyLabel && l.word != "_key" && len(word) >= 12 && turns(word) > 0 && !strings.ContainsAny(word, "_-.:"):
		return Doubtful
	}
	return none
}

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

// describesPassword recognises what is said about passwords and has a digit: 12-character, 1Password, a date.
func describesPassword(word string) bool {
	rest := lowerASCII(strings.TrimLeft(word, digits))
	return isDate(word) || isAlgorithm(word) || len(rest) < len(word) && wordList("-|+|password|char|digit|day|fa|bit|th").starts(rest) && turns(rest) == 0
}

func judgePassword(l label, v value, flag bool) Certainty {
	word := v.bare()
	written := strings.ContainsAny(v.link, ":=】") && !strings.Contains(v.link, "is") // and not said in a sentence
	switch {
	case len(word) < 4, standsIn(word), !v.quoted && isCode(word), describesPassword(word), namesItself(lowerASCII(word)),
		isPath(word) && (strings.Contains(word, "/") || !looksLikePassword(word)):
		return none
	case !isASCII(word):
		if v.quoted && l.word[0] >= utf8.RuneSelf && utf8.RuneCountInString(word) <= 12 && endsSentence(v.rest) && !wordList("別|変更|設定|管理|必須").in(word) {
			return Doubtful
		}
		return none
	case strings.Contains(v.link, "\n") && !looksLikePassword(word):
		return none
	case v.quoted:
		return judgeQuoted(word)
	case notAWord(word):
		if strings.Trim(word, digits) == "" && wordList("年|文字|桁|件|回|円| char| time| user").starts(v.rest) || !written && !flag && strings.ContainsAny(word, "-#") && !looksLikePassword(word) {
			return none
		}
		return Sure
	case isSentence(word), word != v.text && written:
		return none
	case len(word) >= passwordLength && countOf(upperCase, word) >= 3 && lettersInWords(word) < len(word)*2/3 && runOf(word, "") == len(word):
		return Sure
	case v.link == "=", flag, !written && classOf(word[0]) == upperCase && len(word) >= 10 && countOf(upperCase, word) >= 3 && countOf(upperCase, word) < len(word)/2:
		return Sure
	case (written && !strings.Contains(v.link, "=") || v.link == "は") && endsSentence(v.rest) && !strings.Contains(word, "_") && countOf(upperCase, word[1:]) == 0:
		return Doubtful
	}
	return none
}

// judgeQuoted tells a password in quotation marks from a message about one, and from the name of a variable.
func judgeQuoted(text string) Certainty {
	phrase := len(strings.Fields(text)) >= 4 && text == lowerASCII(text) && !wordList("must|should|is$|please").in(text)
	if isSentence(text) && !phrase || strings.Trim(text, capitals+"_") == "" && strings.Contains(text, "_") {
		return faint
	}
	return Sure
}

func countOf(c class, s string) (n int) {
	for i := range len(s) {
		if classOf(s[i]) == c {
			n++
		}
	}
	return n
}

// isDate recognises the start of 2026-01-02, 1/2/2026 and the like.
func isDate(s string) bool {
	s = s[:len(s)-len(strings.TrimLeft(s, digits+"-/."))]
	return len(s) >= 8 && len(s) <= 10 && wordList("19|20").in(s) && (strings.Count(s, "-") == 2 || strings.Count(s, "/") == 2 || strings.Count(s, ".") == 2)
}
