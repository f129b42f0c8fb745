package secrets

import "strings"

// findAssigned judges the value that a name is given: NAME=value, "name": "value", --name value, <name>value.
func (t *scan) findAssigned(l label) {
	v := t.linkedValue(t.afterType(l.nameEnd()), true)
	if v.text == "value" && strings.IndexAny(v.rest, `":`) == 0 || strings.HasPrefix(v.text, "value=") {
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
	if !flag && !v.isAssigned() || t.isPlaceholderTag(l, v) || t.harmless(l, v) {
		return
	}
	if l.strength == passwordLabel {
		v = t.wholePassword(v)
		t.add(Password, judgePassword(l, v, flag), v.start, v.end())
	} else {
		t.add(l.detector(), judgeKey(l, v), v.start, v.start+len(v.bare()))
	}
}

// isAssigned is false for a word that merely follows a name in a sentence.
func (v value) isAssigned() bool {
	return wordList(":|=|>|<-|,|】|→|⇒|は|is ").in(v.link) || strings.ContainsAny(v.link, "|\t") || v.quoted && v.link == " "
}

// isPlaceholderTag tells the <password> of a manual from an element, which is closed.
func (t *scan) isPlaceholderTag(l label, v value) bool {
	return strings.HasSuffix(t.s[:l.start-len(l.prefix)], "<") && strings.HasPrefix(v.link, ">") && !strings.Contains(after(t.s, v.start, longestQuote), "</")
}

// afterType skips the type in a declaration, such as `token: string = "…"` and `var token string = "…"`.
func (t *scan) afterType(at int) int {
	near := after(t.lower, at, 24)
	if equals := strings.IndexByte(near, '='); equals > 0 && wordList("string|str|&str|string?|[]").has(strings.Trim(near[:equals], ": ")) {
		return at + equals
	}
	return at
}

// fillers are the words that code may have between a name and its value.
const fillers wordList = "value|default|body|as|string|quot"

// findInCode finds a random value that only punctuation and [fillers] part from its name, whatever the
// language: setToken("…"), TOKEN ?? '…', tokens = ["…"], {"name": "TOKEN", "value": "…"}.
func (t *scan) findInCode(l label) {
	at, filled := l.nameEnd(), false
	for {
		rest := after(t.lower, at, longestName)
		at += len(rest) - len(strings.TrimLeft(rest, "\"'`\\()[]{}<>,.:;=?|&@- \t\r\n\x1e"))
		word := after(t.lower, at, runOf(after(t.lower, at, 8), ""))
		if !fillers.has(word) || at-l.nameEnd() > longestName {
			break
		}
		at, filled = at+len(word), true
	}
	gap := t.s[l.nameEnd():at]
	if gap == "" || !filled && strings.Contains(gap, "\n") && !strings.ContainsAny(firstLine(gap), "([") {
		return
	}
	v := valueAt(t.s, at)
	if strings.ContainsRune("\"'`", lastRune(gap)) {
		v = valueAt(t.s, at-1)
	}
	word := v.bare()
	nextCell := l.prefix != "" && strings.TrimSpace(gap) == ","
	if !v.quoted && !filled && !nextCell || strings.HasPrefix(v.rest, ":") || cannotBeKey(v) || strings.Contains(word, " ") {
		return
	}
	random := generated(word) && (len(word) >= keyLength || l.strength == passwordLabel)
	if (random || l.strength == passwordLabel && (looksLikePassword(word) || randomLetters(word)) && !describesPassword(word)) && !t.harmless(l, v) {
		t.add(l.detector(), Sure, v.start, v.start+len(word))
	}
}
