// Package secrets finds credentials and personal data in text. The guard judges what is
// sent by these detectors, and the same ones mask all that ringi stores or shares.
//
// They know a secret by its shape or by the words around it. A password with neither, such as a plain
// word in a sentence, is not found. They do no work at start-up, and take time in proportion to the text.
package secrets

import (
	"cmp"
	"slices"
	"strings"

	"ringi/internal/base/lang"
)

// Masked is what stands in place of a secret.
const Masked = "[masked]"

// A Detector finds one kind of thing. Its value is its name in a rule.
type Detector string

// The detectors.
const (
	Key         Detector = "key"
	Password    Detector = "password"
	Card        Detector = "card"
	MyNumber    Detector = "my-number"
	AddressList Detector = "address-list"
	People      Detector = "people"
	Label       Detector = "label"
)

// Detectors lists them all.
func Detectors() []Detector {
	return []Detector{Key, Password, Card, MyNumber, AddressList, People, Label}
}

// Finds names what the detector finds.
func (d Detector) Finds() lang.Message {
	switch d {
	case Key:
		return lang.Msg("a key or token")
	case Password:
		return lang.Msg("a password")
	case Card:
		return lang.Msg("a card number")
	case MyNumber:
		return lang.Msg("a My Number")
	case AddressList:
		return lang.Msg("a list of e-mail addresses")
	case People:
		return lang.Msg("a table of people's addresses, phone numbers or birthdays")
	default:
		return lang.Msg("text marked confidential")
	}
}

// Certainty is how likely a match is to be what its detector looks for.
type Certainty uint8

// The certainties. Masking a word by mistake costs little, and refusing a message costs much.
const (
	none     Certainty = iota
	faint              // enough to mask, but not to object
	Doubtful           // enough to ask a person
	Sure
)

// A Match is the bytes of a text that a detector found.
type Match struct {
	Detector   Detector
	Certainty  Certainty
	Start, End int
}

// Find lists the sure and the doubtful matches of some detectors, in the order of the text.
func Find(s string, detectors ...Detector) []Match { return find(s, Doubtful, detectors) }

// Mask replaces each secret and each list of people in s with [Masked]. Masking twice changes nothing more.
func Mask(s string) string { return mask(s, faint, Key, Password, Card, MyNumber, AddressList, People) }

// MaskLikely is like [Mask], but leaves what [Find] would not report. It is for text that must keep
// its meaning, in which a mere look-alike, such as the id of a document, may be the point.
func MaskLikely(s string) string {
	return mask(s, Doubtful, Key, Password, Card, MyNumber, AddressList, People)
}

// MaskSure masks only the credentials and numbers that are sure. It is for text that a person approved.
func MaskSure(s string) string { return mask(s, Sure, Key, Password, Card, MyNumber) }

// MaskPart masks a piece of a text. All of it is masked if it is part of a secret that only the words around it give away.
func MaskPart(part, whole string) string {
	at := strings.Index(whole, part)
	if masked := Mask(part); masked != part || at < 0 || part == "" {
		return masked
	}
	const around = 300
	left := before(whole, at, around)
	for _, m := range find(left+after(whole, at, len(part)+around), faint, []Detector{Key, Password, Card, MyNumber}) {
		if m.Start < len(left)+len(part) && len(left) < m.End {
			return Masked
		}
	}
	return part
}

func mask(s string, least Certainty, detectors ...Detector) string {
	found := find(s, least, detectors)
	if len(found) == 0 {
		return s
	}
	var out strings.Builder
	done := 0
	for i, secret := range found {
		if i == 0 || secret.Start > done {
			out.WriteString(s[done:secret.Start] + Masked)
		}
		done = max(done, secret.End)
	}
	// What is masked is shorter, which may bring another word within reach of a label.
	if masked := out.String() + s[done:]; masked != s {
		return mask(masked, least, detectors...)
	}
	return s
}

// A scan is one search of one text.
type scan struct {
	s, lower string // with full-width letters made narrow; the offsets of the two agree
	sieve    *sieve // of lower
	least    Certainty
	wanted   []Detector
	found    []Match
}

func find(original string, least Certainty, wanted []Detector) []Match {
	s, shifts := narrow(original)
	t := scan{s: s, lower: lowerASCII(s), least: least, wanted: wanted}
	t.sieve = sieveOf(t.lower)
	if t.wants(Key, Password) {
		t.findPrefixed()
		t.findPrivateKeys()
		t.findShapes()
		t.findLabelled()
	}
	if t.wants(Key) && least == faint {
		t.findRandom()
	}
	if t.wants(Card, MyNumber) {
		t.findNumbers()
	}
	if t.wants(AddressList) {
		t.findAddresses()
	}
	if t.wants(People) {
		t.findPeople()
	}
	if t.wants(Label) {
		t.findMarks()
	}
	for i, m := range t.found {
		t.found[i].Start, t.found[i].End = shifts.original(m.Start), shifts.original(m.End)
	}
	slices.SortStableFunc(t.found, func(a, b Match) int { return cmp.Compare(a.Start, b.Start) })
	return t.found
}

func (t *scan) wants(detectors ...Detector) bool {
	return slices.ContainsFunc(detectors, func(d Detector) bool { return slices.Contains(t.wanted, d) })
}

func (t *scan) add(d Detector, c Certainty, start, end int) {
	if c >= t.least && start < end && t.wants(d) {
		t.found = append(t.found, Match{d, c, start, end})
	}
}
