package approval

import (
	"slices"
	"strings"
	"time"

	"ringi/internal/base/lang"
	"ringi/internal/item"
)

// evidenceCooldown is how long the evidence of a rejected proposal cannot support another proposal.
const evidenceCooldown = 30 * 24 * time.Hour

// Rejections lists the entries in which a person rejected or erased a text.
func (l *Ledger) Rejections() []Entry { return l.rejections }

// CheckNotRejected refuses an agent's proposal if a person rejected the same text under any id, or if all its evidence
// comes from a recently rejected proposal.
func (l *Ledger) CheckNotRejected(it item.Item, evidence []string, now time.Time) error {
	cited := Fingerprints(evidence)
	for _, rejection := range slices.Backward(l.rejections) {
		if v := l.Record(rejection.Item).Version(rejection.Digest); v != nil && v.State != Rejected && v.EverApproved {
			continue // the person has changed their mind since
		}
		day := rejection.Time.In(now.Location()).Format(time.DateOnly)
		if rejection.Digest == it.Digest {
			return lang.Errorf("a person rejected this very text on %s, as %s%s", day, rejection.Item, quoted(rejection.Reason)).
				WithHint("do not propose it again")
		}
		// Agents have a cooldown of their own.
		if it.Kind != item.Agent && rejection.Kind != item.Agent && now.Sub(rejection.Time) < evidenceCooldown && CoveredBy(cited, rejection.Evidence) {
			return lang.Errorf("a person rejected %s on %s, which rested on the same evidence%s", rejection.Item, day, quoted(rejection.Reason)).
				WithHint("wait 30 days from then, or bring new evidence")
		}
	}
	return nil
}

// Fingerprints hashes each piece of evidence, so that a rejection can recognise it later without storing it.
func Fingerprints(evidence []string) []string {
	var fingerprints []string
	for _, source := range evidence {
		source = strings.TrimPrefix(strings.ReplaceAll(strings.TrimSpace(source), `\`, "/"), "./")
		fingerprints = append(fingerprints, item.DigestOf(strings.ToLower(source)).Short())
	}
	return fingerprints
}

// CoveredBy reports whether cited is not empty, and all of it is in known.
func CoveredBy(cited, known []string) bool {
	return len(cited) > 0 && !slices.ContainsFunc(cited, func(source string) bool { return !slices.Contains(known, source) })
}

func quoted(reason string) lang.Translatable {
	if reason == "" {
		return lang.Message{}
	}
	return lang.Msg(": %q", reason)
}
