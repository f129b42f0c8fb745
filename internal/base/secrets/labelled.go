package secrets

import (
	"strings"
	"unicode/utf8"

	"ringi/internal/base/text"
)

// A strength says how likely a label is to be followed by a secret.
type strength uint8

const (
	vagueLabel    strength = iota // only a long random value that is assigned to it counts
	weakLabel                     // the word has everyday uses
	keyLabel                      // what follows may also be a count or a name
	passwordLabel                 // what follows may be any word
)

// labels are the words that announce a secret, alone or as part of a name.
var labels = [...]wordList{
	vagueLabel: "^sig$|^cookie|_session$|^salt$|^hmac$|^private$|^access$|^api$",
	weakLabel:  "key|pass|auth|^login|^log in|^sign in|_pat$|_api$|パス|キー|ログイン",
	keyLabel: "secret|token|credential|^creds|_key|apikey|api key|api-key|accesskey|access key|access-key|secret key|secret-key|" +
		"secretkey|privatekey|private key|private-key|accountkey|account key|licensekey|license key|" +
		"トークン|シークレット|apiキー|api キー|アクセスキー|ライセンスキー|シークレットキー|秘密鍵",
	passwordLabel: "password|passwd|passphrase|passcode|pwd|_pass$|.pass$|-pass$|dbpass$|storepass$|keypass$|requirepass$|sshpass$|^pw$|^psk$|^pin$|" +
		"identified by|パスワード|ﾊﾟｽﾜｰﾄﾞ|パスフレーズ|パスコード|暗証番号",
}

// NamesSecret reports whether a name, such as that of an argument or a flag, may say that its value is a secret.
func NamesSecret(name string) bool {
	name = lowerASCII(name)
	return labels[weakLabel].in(name) || labels[keyLabel].in(name) || labels[passwordLabel].in(name)
}

// links may stand between a label and its value.
var links = [...]string{
	" ", "\t", "\r", "\n", ":", "=", "?=", "??=", ".=", "+=", "||=", "<-", ">", "-", "|", "*", ")", "]", "】", "→", "⇒", "、", "は", "が", "を",
	"'s ", "is ", "is:", "was ", "to ", "now ", "should be ", "will be ",
}

const (
	// reach is the number of words after a label among which one that looks like a secret is taken for it.
	reach       = 6
	longRun     = 128 // bytes
	longestName = 64
)

// A label is one occurrence of one of the [labels].
type label struct {
	strength
	word           string
	prefix, suffix string // the rest of the name that it is part of, in lower case
	start, end     int
	inCapitals     bool
}

func (l label) nameEnd() int { return l.end + len(l.suffix) }

// findLabelled finds the values that a word such as "password" announces.
func (t *scan) findLabelled() {
	for p, list := range labels {
		for word := range list.all() {
			t.findLabel(strength(p), word)
		}
	}
}

func (t *scan) findLabel(p strength, word string) {
	done := 0
	for start, end := range t.places(wordList(word)) {
		if start < done || word == "^pin$" && t.s[start:end] != "PIN" {
			continue
		}
		l := label{strength: p, word: t.lower[start:end], start: start, end: end, inCapitals: countOf(lowerCase, t.s[start:end]) == 0}
		if l.word[len(l.word)-1] < utf8.RuneSelf {
			l.prefix = before(t.lower, start, runBefore(before(t.lower, start, longestName), "_-."))
			l.suffix = strings.TrimRight(after(t.lower, end, runOf(after(t.lower, end, longestName), "_-.")), ".-")
		}
		known := len(t.found)
		if t.findAssigned(l); (p >= keyLabel || l.endsInKey()) && len(t.found) == known {
			t.findInCode(l)
		}
		if !partOfWord(t.s, end) || l.word[len(l.word)-1] >= utf8.RuneSelf {
			t.findNear(l)
		}
		// A long run that holds many labels would cost the square of its length.
		if run := wordLength(t.s[end:]); run > longRun && t.s[end] < utf8.RuneSelf {
			done = end + run
		}
	}
}

// findNear judges the next few words after a label: "the password for staging is hunter2".
func (t *scan) findNear(l label) {
	if l.strength == vagueLabel || l.strength == weakLabel && (t.least > faint || l.word == "auth" || partOfWord(t.s, l.start-1) && l.word[0] < utf8.RuneSelf) {
		return
	}
	for n, at := 0, l.end; n < reach && at < len(t.s); n++ {
		v := t.linkedValue(at, n == 0)
		if !placeholder(v.text) && (n == 0 && l.announces(v) || l.suggests(v)) {
			t.add(l.detector(), t.judgeNear(l, v), v.start, v.end())
		}
		at = len(t.s) - len(v.rest)
	}
}

// judgeNear is more than faint only if the same sentence states that the value is the secret.
func (t *scan) judgeNear(l label, v value) Certainty {
	between, word := t.lower[l.end:v.start], v.bare()
	stated := wordList(":|is |は").in(v.link) || strings.HasSuffix(between, " to ") || v.link == "を" || between == " " && l.strength == keyLabel && len(word) >= 20
	switch {
	case l.strength == weakLabel, l.suffix != "", !stated, wordList("\n|. |。|,|;|=|\"|commit|sha|^id$|ticket").in(between), standsIn(word), isCode(word), isPublic(word), t.harmless(l, v):
		return faint
	case strings.HasPrefix(between, " ") && aboutSecrets.in(between) && !strings.HasSuffix(between, " to "), saysWhere.starts(v.rest), t.isPlaceholderTag(l, v):
		return faint
	case l.strength == passwordLabel && looksLikePassword(word) && !describesPassword(word), len(word) >= keyLength && generated(word) && !isHex(word):
		return Sure
	case l.strength == passwordLabel && notAWord(word) && text.IsASCII(word) && !describesPassword(word) && letterDigitBorders(word) > 0 && !strings.Contains(word, "-"), looksLikeKey(word):
		return Doubtful
	}
	return faint
}

func (l label) detector() Detector {
	if l.strength == passwordLabel || l.word == "pass" || l.word == "パス" {
		return Password
	}
	return Key
}

// linkedValue is the value that follows an offset, with what leads to it. Straight after a label, a quotation mark closes the label.
func (t *scan) linkedValue(at int, afterLabel bool) value {
	s, end := t.lower[at:], 0
	if strings.HasPrefix(s, `\"`) && afterLabel {
		end = 2
	} else if afterLabel && s != "" && strings.IndexByte("\"'`", s[0]) >= 0 && !strings.HasPrefix(s, "'s ") {
		end = 1
	}
	if end > 0 && strings.HasPrefix(s[end:], ",") && strings.HasSuffix(strings.TrimRight(before(t.lower, at, longestName), smallLetters+digits+"_.-"), "("+s[:end]) {
		end++ // setenv("NAME", "value")
	}
	for previous := -1; previous < end && end < len(s); {
		previous = end
		for _, link := range links {
			if end < len(s) && s[end] == link[0] && strings.HasPrefix(s[end:], link) {
				end += len(link)
			}
		}
	}
	v := valueAt(t.s, at+end)
	v.link = s[:end]
	return v
}

// announces reports whether the value that is linked to a label may be its secret.
func (l label) announces(v value) bool {
	assigned := strings.ContainsAny(v.link, ":=") && strings.Trim(v.link, ":=>*\"'` \t\n") == ""
	switch {
	case v.text == "":
		return false
	case l.strength == weakLabel:
		return (l.word == "pass" || l.word == "パス" && !isPath(v.text)) && (v.link == "=" || assigned && notAWord(v.text))
	case v.quoted:
		return assigned || notAWord(v.text) || l.strength == passwordLabel && strings.Trim(v.link, "\"'`") == v.link
	case v.text[0] >= utf8.RuneSelf:
		return l.strength == passwordLabel && assigned && l.word[0] >= utf8.RuneSelf
	case strings.HasPrefix(v.link, "="), l.strength == passwordLabel && assigned:
		return true
	case isAlgorithm(v.text):
		return false
	case l.strength == keyLabel:
		return notAWord(v.text) && !isCount(v.text) || assigned && len(v.text) >= keyLength && !isPath(v.text)
	}
	return notAWord(v.text) || strings.Contains(v.link, "は") && endsSentence(v.rest)
}

// suggests reports whether a word near a label is a secret by its look.
func (l label) suggests(v value) bool {
	word := strings.TrimRight(v.text, ".,;)")
	if !strings.ContainsAny(word, digits+signs) || isPath(word) || isAlgorithm(word) || strings.ContainsFunc(word, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return false
	}
	stated := strings.ContainsAny(v.link, ":=") || strings.Contains(v.link, "is ")
	return looksLikeKey(word) || looksLikePassword(word) || l.strength == passwordLabel && stated && notAWord(word) && !isCount(word)
}

func endsSentence(rest string) bool {
	rest = strings.TrimLeft(rest, " ")
	return rest == "" || wordList("です|だ|、|。|\n").starts(rest)
}
