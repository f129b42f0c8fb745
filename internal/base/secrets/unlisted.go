package secrets

import "strings"

const (
	// idPrefixes start the ids that services give to things, digests, and keys that are meant to be public.
	idPrefixes wordList = "id|req|resp|msg|rs|fc|ws|vs|call|toolu|srvtoolu|chatcmpl|cmpl|run|job|task|batch|thread|conv|file|img|doc|trace|span|evt|event|user|org|" +
		"order|txn|cs|pi|price|acct|pk|pub|pubkey|public|phc|flwpubk|sha|sha1|sha256|sha384|sha512|md5|h1|commit|tmp|cache"
	// keyPrefixes are the parts of a prefix that say what follows, so that a shorter random part is enough.
	keyPrefixes wordList = "^sk$|^pat$|^sat$|^key$|^apikey$|^token$|^tkn$|^secret$|^live$|^prod$"
	// idLabels say so of the word after them.
	idLabels wordList = "id$|^ids$|^sha|hash|commit|digest|etag|^tag$|key$|token$|cursor|branch|image|version"
)

// unlistedKeyAt is the length of a word that is built as vendors build their keys: a short prefix, and then a long
// random part. It is 0 for one that is part of a path or an address, or that is said to be something else.
func (t *scan) unlistedKeyAt(at int) int {
	if at > 0 && (partOfWord(t.s, at-1) || strings.IndexByte(`/\-_.#@+%~`, t.s[at-1]) >= 0) || classOf(t.s[at]) == numeral {
		return 0
	}
	word := after(t.s, at, runOf(after(t.s, at, 2*longRun), "_-"))
	prefix := word[:runOf(word, "")]
	if len(word) <= keyLength || prefix == word || len(prefix) > 10 || countOf(upperCase, prefix) > 0 && countOf(lowerCase, prefix) > 0 {
		return 0
	}
	if rest := t.s[at+len(word):]; strings.IndexAny(after(rest, 0, 1), "./@") == 0 && partOfWord(rest, 1) {
		return 0
	}
	if !hasRandomPart(word, prefix) || idPrefixes.has(lowerASCII(prefix)) || idLabels.in(lastLine(before(t.lower, at, 24))) || standsIn(word) {
		return 0
	}
	return len(word)
}

// hasRandomPart does not take the hash of a commit after a hyphen, which is how builds are named.
func hasRandomPart(word, prefix string) bool {
	const commitLength = 40
	body, least := word[len(prefix):], 28
	if keyPrefixes.in(after(word, 0, 12)) {
		least = keyLength
	}
	for part := range strings.FieldsFuncSeq(body, func(r rune) bool { return r == '_' || r == '-' }) {
		namesBuild := body[0] == '-' && isHex(part) && len(part) <= commitLength
		if len(part) >= least && letterDigitBorders(part) >= 3 && lettersInWords(part) < len(part)*3/4 && !namesBuild {
			return true
		}
	}
	return len(body) >= 40 && looksRandom(body) && 2*lettersInWords(body) < len(body)
}
