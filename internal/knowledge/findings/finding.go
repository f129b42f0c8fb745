// Package findings keeps what agents concluded from a project's code, with the files that prove it.
//
// A finding needs no approval, so it is only ever advice, and is kept apart from
// the ledger: it becomes a memory or a rule by an ordinary proposal alone.
package findings

import (
	"io/fs"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/secrets"
	"ringi/internal/base/text"
	"ringi/internal/knowledge/evidence"
)

const (
	// MostAtOnce is how many findings one delivery may hold.
	MostAtOnce = 3

	longestClaim   = 500
	longestSubject = 100
	mostCitations  = 20
)

// ID names a finding, in every copy of it.
type ID string

// A Finding is one claim. It never changes: a better one replaces it.
type Finding struct {
	ID       ID                  `json:"id"`
	Subject  string              `json:"subject"`
	Claim    string              `json:"claim"`
	Evidence []evidence.Citation `json:"evidence"`
	Link
	By approval.Actor `json:"by"`
	At time.Time      `json:"at"`
}

// Shared reports whether a teammate's signature brought the finding here.
func (f Finding) Shared() bool { return f.By.Channel == approval.Signature }

// A Link is what a finding says of an earlier one on its subject. At most one field is set.
type Link struct {
	Confirms    ID `json:"confirms,omitempty"`
	Replaces    ID `json:"replaces,omitempty"`
	Contradicts ID `json:"contradicts,omitempty"`
}

// target is the earlier finding, or "".
func (l Link) target() ID { return l.Confirms + l.Replaces + l.Contradicts }

func (l Link) check() error {
	if target := l.target(); target != l.Confirms && target != l.Replaces && target != l.Contradicts {
		return lang.Errorf("a finding confirms, replaces or contradicts another, but does only one of the three")
	}
	return nil
}

// check tests all that can be known without the disk or the other findings.
func (f Finding) check() error {
	switch length := utf8.RuneCountInString(f.Claim); {
	case f.Subject == "" || utf8.RuneCountInString(f.Subject) > longestSubject:
		return lang.Errorf("a finding needs a subject of at most %d characters", longestSubject).
			WithHint("give a short key, such as auth-token-refresh")
	case length == 0:
		return lang.Errorf("a finding needs a claim")
	case length > longestClaim:
		return lang.Errorf("the claim has %d characters, and the limit is %d", length, longestClaim).
			WithHint("state one conclusion, and let the evidence hold the detail")
	case len(f.Evidence) == 0 || len(f.Evidence) > mostCitations:
		return lang.Errorf("a finding needs 1 to %d pieces of evidence", mostCitations).
			WithHint("cite what proves it, as FILE or FILE:FROM-TO")
	}
	for _, c := range f.Evidence {
		if !fs.ValidPath(c.Path) || c.Digest == "" {
			return lang.Errorf("%q is not a verified file of the project", c.Path)
		}
	}
	return f.Link.check()
}

// normalized masks secrets, and puts the subject and the claim on one line each, so that they cannot imitate the lines of a delivery.
func (f Finding) normalized() Finding {
	f.Subject, f.Claim = oneLine(secrets.MaskLikely(f.Subject)), oneLine(secrets.MaskLikely(f.Claim))
	return f
}

// oneLine keeps a full-width space, which is part of the words.
func oneLine(s string) string {
	parts := strings.Split(strings.TrimSpace(s), "\u3000")
	for i, part := range parts {
		parts[i] = text.OneLine(part)
	}
	return strings.Join(parts, "\u3000")
}

// subjectKey is equal for subjects that differ only in case, width or what stands between the words.
func subjectKey(subject string) string {
	words := strings.FieldsFunc(strings.ToLower(norm.NFKC.String(subject)), func(r rune) bool {
		return r == ' ' || r == '-' || r == '_'
	})
	return strings.Join(words, "-")
}
