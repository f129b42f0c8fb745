package approval

import (
	"slices"
	"strings"
	"time"

	"ringi/internal/base/lang"
	"ringi/internal/item"
)

// evidenceRest is how long the evidence of a rejected proposal supports no other.
const evidenceRest = 30 * 24 * time.Hour

// Rejections lists the entries in which a person said no.
func (l *Ledger) Rejections() []Entry { return l.rejections }

// Admits refuses an agent's proposal that repeats a rejected text, under any id,
// or that rests only on evidence from which one was lately rejected.
func (l *Ledger) Admits(it item.Item, evidence []string, now time.Time) error {
	cited := Fingerprints(evidence)
	for _, no := range slices.Backward(l.rejections) {
		if v := l.Record(no.Item).Version(no.Digest); v != nil && v.State != Rejected && v.EverApproved {
			continue // the person has changed their mind since
		}
		day := no.Time.In(now.Location()).Format(time.DateOnly)
		if no.Digest == it.Digest {
			return lang.Errorf("a person rejected this very text on %s, as %s%s", day, no.Item, quoted(no.Reason)).
				WithHint("do not propose it again")
		}
		// Agents have a cooldown of their own.
		if it.Kind != item.Agent && no.Kind != item.Agent && now.Sub(no.Time) < evidenceRest && CoveredBy(cited, no.Evidence) {
			return lang.Errorf("a person rejected %s on %s, which rested on the same evidence%s", no.Item, day, quoted(no.Reason)).
				WithHint("wait 30 days from then, or bring new evidence")
		}
	}
	return nil
}

// Fingerprints stand for evidence in a rejection, so that it can be known again without being kept.
func Fingerprints(evidence []string) []string {
	var prints []string
	for _, piece := range evidence {
		piece = strings.TrimPrefix(strings.ReplaceAll(strings.TrimSpace(piece), `\`, "/"), "./")
		prints = append(prints, item.DigestOf(strings.ToLower(piece)).Short())
	}
	return prints
}

// CoveredBy reports whether some evidence is cited, and none of it is new.
func CoveredBy(cited, known []string) bool {
	return len(cited) > 0 && !slices.ContainsFunc(cited, func(piece string) bool { return !slices.Contains(known, piece) })
}

func quoted(reason string) lang.Translatable {
	if reason == "" {
		return lang.Message{}
	}
	return lang.Msg(": %q", reason)
}
