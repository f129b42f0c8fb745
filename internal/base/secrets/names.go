package secrets

import "strings"

const (
	// publicNames, before "key" or "token", make the name of something that is no secret.
	publicNames wordList = "page|nextpage|next|prev|previous|cursor|continuation|sync|resume|idempotency|idempotence|public|pub|publishable|cache|foreign|sort|partition|row|" +
		"object|s3|issue|thread|dedup|record|item|entity|resource|lock|ssh|gpg|recv"
	// publicKeys do that only before "key".
	publicKeys wordList = "project|space|site|doc|node|host|file|primary|hot|mon|tur|hoc"
	// otherPasses come before a "pass" that is no password.
	otherPasses wordList = "by|com|first|second|final|conference|event|boarding|parking|day|season|rail|bus"
	// aboutSecrets, after a label, make the name of a fact about the secret.
	aboutSecrets wordList = "^id$|^ids$|name$|names$|path$|^file|^dir$|url$|^uri$|^arn$|^ref$|^type|^kind$|^len$|length|^size$|^count$|^limit|^min$|^minimum|^max|" +
		"expir|^ttl$|hash|digest|fingerprint|address|policy|^field|^label|^hint|prompt|regex|pattern|^reset|changed|updated|created|required|enabled|" +
		"version|^format|^header|^env$|stdin|^error|^message|strength|^confirm|^manager|^issue$|^problem|^usage|^used$"
	// wordEndings make another word of a label: keyboard, secretary, tokenizer.
	wordEndings wordList = "board|word|izer|ary$|or$|ors$|port|ed$|ing$|enger|ive$|less|frame|note"
	// sharedLinks have a key in them so that they can be passed on.
	sharedLinks wordList = "dropbox.com/|onedrive.live.com/|unsubscribe"
	// meetings give out a passcode with each invitation.
	meetings      wordList = "zoom.us|meeting id|meeting number|meeting password|teams.microsoft|meet.google|webex.com|webinar id|^dial|ミーティング|会議 id|会議id|ウェビナー"
	meetingLabels wordList = "passcode|password|pwd|pin|パスコード|パスワード"
)

// harmless reports whether the name, or the text before it, says that the value is no secret.
func (t *scan) harmless(l label, v value) bool {
	suffix := spaced(t.s[l.end-1 : l.end+len(l.suffix)])[1:]
	if aboutSecrets.in(suffix) || wordEndings.in(suffix[:runOf(suffix, "")]) {
		return true
	}
	if l.strength == passwordLabel {
		return l.prefix == "" && meetingLabels.has(l.word) && meetings.in(before(t.lower, l.start, 300)) || l.word == "pwd" && l.prefix == "old"
	}
	if link := before(t.lower, l.start, runBefore(before(t.lower, l.start, 300), "/.?&=%!_-")); sharedLinks.in(link) {
		return true
	}
	switch previous := t.wordBefore(l); l.word {
	case "key", "_key":
		isAzures := previous == "primary" && strings.HasSuffix(v.text, "=")
		return publicNames.has(previous) || publicKeys.has(previous) && !isAzures
	case "token":
		return publicNames.has(previous)
	case "pass":
		return otherPasses.has(previous)
	}
	return false
}

// wordBefore is the word before a label, in its name or in the sentence: the public of publicKey and of "the public key".
func (t *scan) wordBefore(l label) string {
	words := spaced(before(t.s, l.start, 24))
	if !partOfWord(words, len(words)-1) && l.word[0] != '_' {
		words = strings.TrimRight(words, "_-")
		words = strings.TrimSuffix(words, " ")
	}
	return words[len(words)-runBefore(words, ""):]
}

// spaced puts a name in lower case, with a space where a capital starts a word.
func spaced(name string) string {
	var out strings.Builder
	for i := range len(name) {
		if i > 0 && classOf(name[i]) == upperCase && classOf(name[i-1]) == lowerCase {
			out.WriteByte(' ')
		}
		out.WriteByte(name[i])
	}
	return lowerASCII(out.String())
}
