package secrets

import (
	"strings"
	"unicode/utf8"
)

// A strength says how likely a label is to be followed by a secret.
type strength uint8

const (
	weakLabel     strength = iota // the word has everyday uses
	keyLabel                      // what follows may also be a count or a name
	passwordLabel                 // what follows may be any word
)

// labels are the words that announce a secret. One with capitals must be written so; one after ^ must start a word.
var labels = [...]string{
	weakLabel: "^key|^pass|^sig|^cookie|^login|^log in|^sign in|パス|キー|ログイン",
	keyLabel: "secret|token|credential|credentials|^creds|pwd|_pass|.pass|-pass|_key|apikey|api key|api-key|accesskey|access key|access-key|" +
		"secretkey|secret key|secret-key|privatekey|private key|private-key|accountkey|account key|licensekey|license key|" +
		"トークン|シークレット|apiキー|api キー|アクセスキー|ライセンスキー|シークレットキー|秘密鍵",
	passwordLabel: "password|passwd|passphrase|passcode|^pw|^PIN|identified by|パスワード|ﾊﾟｽﾜｰﾄﾞ|パスフレーズ|パスコード|暗証番号",
}

const (
	// links may stand between a label and its value.
	links = " ¦\t¦\n¦:¦=¦>¦-¦|¦*¦)¦]¦】¦→¦⇒¦、¦は¦が¦を¦'s ¦is ¦is:¦was ¦to ¦now ¦should be ¦will be "
	// reach is the number of words after a label among which one that looks like a secret is taken for it.
	reach   = 6
	longRun = 128 // bytes
)

// findLabelled finds the values that a word such as "password" announces.
func findLabelled(found []span, s, lower string) []span {
	for p, words := range labels {
		for word := range strings.SplitSeq(words, "|") {
			word, startsWord := strings.CutPrefix(word, "^")
			in := lower
			if classOf(word[0]) == upperCase {
				in = s
			}
			for end := 0; ; {
				gap := strings.Index(in[end:], word)
				if gap < 0 {
					break
				}
				start := end + gap
				end = start + len(word)
				if startsWord && partOfWord(s, start-1) || word[len(word)-1] < utf8.RuneSelf && partOfWord(s, end) {
					continue
				}
				found = strength(p).findAfter(found, s, word, end)
				// A long run that holds many labels would cost the square of its length.
				if run := wordLength(s[end:]); run > longRun && s[end] < utf8.RuneSelf {
					end += run
				}
			}
		}
	}
	return found
}

// findAfter judges the value that is linked to a label, and then the next few words.
func (p strength) findAfter(found []span, s, label string, at int) []span {
	for n := range reach {
		link := linkAt(s[at:], n == 0)
		v := valueAt(s, at+len(link))
		v.link = strings.ToLower(link)
		if !placeholder(v.text) && (n == 0 && p.announces(label, v) || p.suggests(v)) {
			found = append(found, span{v.start, v.start + len(v.text)})
		}
		if at = len(s) - len(v.rest); v.rest == "" {
			break
		}
	}
	return found
}

// linkAt is the start of s that leads to a value. Straight after a label, a quotation mark closes the label.
func linkAt(s string, afterLabel bool) string {
	end := 0
	if afterLabel && s != "" && strings.IndexByte("\"'`", s[0]) >= 0 && !strings.HasPrefix(s, "'s ") {
		end++
	}
	for before := -1; before < end; {
		before = end
		for link := range strings.SplitSeq(links, "¦") {
			if len(s)-end >= len(link) && strings.EqualFold(s[end:end+len(link)], link) {
				end += len(link)
			}
		}
	}
	return s[:end]
}

// announces reports whether the value that is linked to a label is its secret.
func (p strength) announces(label string, v value) bool {
	assigned := strings.ContainsAny(v.link, ":=") && strings.Trim(v.link, ":=>*\"'` \t\n") == ""
	switch {
	case v.text == "":
		return false
	case p == weakLabel:
		return (label == "pass" || label == "パス" && !isPath(v.text)) && (v.link == "=" || assigned && notAWord(v.text))
	case v.quoted:
		return assigned || notAWord(v.text) || p == passwordLabel && strings.Trim(v.link, "\"'`") == v.link
	case v.text[0] >= utf8.RuneSelf:
		return p == passwordLabel && assigned && label[0] >= utf8.RuneSelf
	case strings.HasPrefix(v.link, "="), p == passwordLabel && assigned:
		return true
	case isAlgorithm(v.text):
		return false
	case p == keyLabel:
		return notAWord(v.text) && !isCount(v.text) || assigned && len(v.text) >= keyLength && !isPath(v.text)
	}
	return notAWord(v.text) || strings.Contains(v.link, "は") && endsSentence(v.rest)
}

// suggests reports whether a word near a label is a secret by its look: "the password for staging is hunter2".
func (p strength) suggests(v value) bool {
	word := strings.TrimRight(v.text, ".,;)")
	if isPath(word) || isAlgorithm(word) || strings.ContainsFunc(word, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return false
	}
	stated := strings.ContainsAny(v.link, ":=") || strings.Contains(v.link, "is ")
	return looksLikeKey(word) || looksLikePassword(word) || p == passwordLabel && stated && notAWord(word) && !isCount(word)
}

func endsSentence(rest string) bool {
	rest = strings.TrimLeft(rest, " ")
	return rest == "" || strings.HasPrefix(rest, "です") || strings.HasPrefix(rest, "だ") || strings.HasPrefix(rest, "、") || strings.HasPrefix(rest, "。")
}
