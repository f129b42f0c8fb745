package objection

import (
	"os"
	"slices"
	"strings"
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
)

// GrantLife is how long an unused grant lasts.
const GrantLife = time.Hour

// A Fingerprint identifies one exact call in one project, without revealing its content.
type Fingerprint string

// FingerprintOf makes a fingerprint from the parts that decide what a call does.
func FingerprintOf(key project.Key, parts ...string) Fingerprint {
	digests := []string{text.Digest(key)}
	for _, part := range parts {
		digests = append(digests, text.Digest(part))
	}
	return Fingerprint(text.Digest(strings.Join(digests, ""))[:32])
}

// LastRefused is the call that a person may let through: the last that was refused in
// a project, and in that session if one is named. The error says why there is none.
func LastRefused(h home.Home, p project.Project, session session.ID) (Entry, error) {
	entries, err := In(h, p)
	if err != nil {
		return Entry{}, err
	}
	for _, e := range slices.Backward(entries) {
		if e.Outcome != Warned && (e.Outcome != Reported || len(e.Exceptions) > 0) && (session == "" || e.Session == session) {
			return e, e.grantable()
		}
	}
	return Entry{}, lang.Errorf("the guard has refused no call here")
}

func (e Entry) grantable() error {
	switch {
	case e.Outcome == Allowed:
		return lang.Errorf("the last refused call has been let through already")
	case e.Cause == SelfProtection || e.Cause == Unapproved:
		return lang.Errorf("the last refused call would bypass an approval, and that cannot be allowed: %s", text.VisibleLine(e.Reason)).
			WithHint("if it must be done, do it yourself")
	case e.Outcome == Reported: // the call has run, so only its exceptions are left to grant
	case e.Fingerprint == "" || strings.Trim(string(e.Fingerprint), "0123456789abcdef") != "":
		return lang.Errorf("the guard could not read the last call, so it could not recognise it again")
	}
	return nil
}

func grantPath(h home.Home, f Fingerprint) string { return h.Path("objections", "grants", string(f)) }

// Grant lets that very call through once, unless its exceptions already do.
// Call it only after a person has seen the entry and agreed, and its exceptions are in force.
func Grant(h home.Home, e Entry) error {
	if err := e.grantable(); err != nil {
		return err
	}
	if e.ExceptionsSuffice || e.Outcome == Reported {
		// No grant is left behind, since it would let the same line be added twice, and would outlast a revocation.
		e.Outcome, e.Exceptions, e.ExceptionsSuffice = Allowed, nil, false
		return Record(h, e)
	}
	return safefile.WriteDerived(grantPath(h, e.Fingerprint), []byte(h.Now().Add(GrantLife).Format(time.RFC3339)))
}

// Spend uses up the grant for a call, if there is one. If two calls come at once, only one gets it.
func Spend(h home.Home, f Fingerprint) bool {
	data, err := os.ReadFile(grantPath(h, f))
	if err != nil || os.Remove(grantPath(h, f)) != nil {
		return false
	}
	until, err := time.Parse(time.RFC3339, string(data))
	left := until.Sub(h.Now())
	return err == nil && 0 < left && left <= GrantLife // it is longer only if the clock was set back
}
