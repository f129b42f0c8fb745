package secrets

import (
	"encoding/base64"
	"strings"
)

// findPrivateKeys finds PEM and PuTTY keys. Without an end line, the rest of the text is taken for the key.
func (t *scan) findPrivateKeys() {
	from, done := 0, 0
	for start, end := range t.places("-----begin |---- begin ssh2 |putty-user-key-file-") {
		header := firstLine(after(t.lower, start, 64))
		if from < start && start < done || !wordList("private key|putty").in(header) {
			continue
		}
		from, done = start, len(t.s)
		if gap := strings.Index(t.lower[end:], "-----end "); gap >= 0 {
			done = end + gap + len("-----end ")
			done += runOf(t.s[done:], " ")
			done += len(after(t.s, done, 5)) - len(strings.TrimLeft(after(t.s, done, 5), "-"))
		}
		certainty := Doubtful // it may only be talked about
		if !strings.ContainsAny(strings.Trim(after(t.s, end, 64), capitals+" -"), smallLetters+digits+".…") || hasLongRun(after(t.s[:done], end, 400)) {
			certainty = Sure
		}
		if t.add(Key, certainty, start, done); done == len(t.s) {
			return
		}
	}
}

func hasLongRun(s string) bool {
	for word := range strings.FieldsSeq(s) {
		if runOf(word, "+/") >= keyLength || strings.Contains(word, `\n`) && len(word) > randomLength {
			return true
		}
	}
	return false
}

// isEncodedPrivateKey reports whether s starts like a PEM private key in base64, as a kubeconfig holds it.
func isEncodedPrivateKey(s string) bool {
	if !strings.HasPrefix(s, "LS0tLS1CRUdJTi") {
		return false
	}
	header, _ := base64.StdEncoding.DecodeString(after(s, 0, 44)) // what comes before an error is enough
	return strings.Contains(string(header), "PRIVATE KEY")
}
