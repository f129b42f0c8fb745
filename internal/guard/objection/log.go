// Package objection keeps the guard's log, and lets a person allow a refused call once.
//
// The log is bounded, holds no secret, and is no part of any approval: deleting it loses only history.
package objection

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/base/secrets"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/rule"
)

const (
	format = 1

	maxLogSize = 1 << 20 // past it, the older half is dropped and only counted
	maxText    = 2000    // characters of any one field

	lockPatience = time.Second // a verdict waits for its entry
)

// An Entry is one call that the guard had something to say about.
type Entry struct {
	Format  int         `json:"v"`
	Time    time.Time   `json:"time"`
	Project project.Key `json:"project"` // the session's; "" outside any
	Session session.ID  `json:"session"`
	Agent   string      `json:"agent,omitempty"`

	Tool string `json:"tool"`
	// Call is the command or the file. It is left out if a secret constraint objected.
	Call        string      `json:"call,omitempty"`
	Fingerprint Fingerprint `json:"fingerprint,omitempty"`

	Outcome Outcome `json:"outcome"`
	Cause   Cause   `json:"cause"`
	Reason  string  `json:"reason,omitempty"` // where the cause is not a rule
	Hits    []Hit   `json:"hits"`
}

// Outcome is what became of a call.
type Outcome string

// The outcomes.
const (
	Denied   Outcome = "deny"
	Asked    Outcome = "ask"
	Warned   Outcome = "warn"
	Allowed  Outcome = "allowed-once"
	Reported Outcome = "reported" // after the call had run
)

// Cause is why the guard spoke.
type Cause string

// The causes.
const (
	Constraint     Cause = "rule"
	Audit          Cause = "audit"
	CannotJudge    Cause = "cannot-judge"
	SelfProtection Cause = "self-protection"
	Unapproved     Cause = "unapproved" // a generated agent or skill left what was approved
)

// A Hit is one constraint's part in an entry.
type Hit struct {
	Ledger     project.Key `json:"ledger"`
	Rule       string      `json:"rule"`
	Constraint string      `json:"constraint"` // its [Mark]
	Action     string      `json:"action"`
	Path       string      `json:"path,omitempty"`
	Line       int         `json:"line,omitempty"`
	Match      string      `json:"match,omitempty"`
}

// Mark identifies a constraint by what it forbids, so that its count survives a change of wording or of line.
func Mark(c rule.Constraint) string {
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(c.Identity())))
}

func logPath(h home.Home) string { return h.Path("objections", "log.jsonl") }

func locked(h home.Home, work func() error) error {
	if err := h.Ensure(); err != nil {
		return err
	}
	return safefile.LockedWithin(lockPatience, h.Path("objections", ".lock"), work)
}

// Record adds an entry to the log, at the present time and with secrets masked.
func Record(h home.Home, e Entry) error {
	e.Format, e.Time, e.Call, e.Reason = format, h.Now(), safe(e.Call), safe(e.Reason)
	e.Hits = append([]Hit{}, e.Hits...)
	for i := range e.Hits {
		e.Hits[i].Match = safe(e.Hits[i].Match)
	}
	line, err := json.Marshal(e)
	if err != nil {
		return err
	}
	return locked(h, func() error {
		file, err := os.OpenFile(logPath(h), os.O_CREATE|os.O_APPEND|os.O_WRONLY, safefile.Private)
		if err != nil {
			return err
		}
		_, err = file.Write(append(line, '\n'))
		info, statErr := file.Stat()
		if err = errors.Join(err, statErr, file.Close()); err != nil || info.Size() <= maxLogSize {
			return err
		}
		return trim(h)
	})
}

// safe masks before it cuts, since half a secret would not be known for one.
func safe(s string) string { return text.Clip(secrets.Mask(text.Clip(s, 4*maxText)), maxText) }

// trim drops the older half of the log, and keeps its counts.
func trim(h home.Home) error {
	data, err := os.ReadFile(logPath(h))
	if err != nil {
		return err
	}
	cut := len(data)/2 + bytes.IndexByte(data[len(data)/2:], '\n') + 1
	counts := earlierCounts(h)
	counts.add(parse(data[:cut]))
	return errors.Join(counts.store(h), safefile.WriteDerived(logPath(h), data[cut:]))
}

// Log is every entry that is still kept, oldest first.
func Log(h home.Home) ([]Entry, error) {
	data, err := safefile.ReadIfExists(logPath(h))
	return parse(data), err
}

// In lists the entries that concern a project.
func In(h home.Home, p project.Project) ([]Entry, error) {
	entries, err := Log(h)
	return slices.DeleteFunc(entries, func(e Entry) bool { return !e.Concerns(p) }), err
}

// Concerns reports whether the call was made in a session of the project, or broke one of its rules.
func (e Entry) Concerns(p project.Project) bool {
	return e.Project == p.Key || slices.ContainsFunc(e.Hits, func(hit Hit) bool { return hit.Ledger == p.Key })
}

// parse skips a line that a crash cut short: nothing depends on it.
func parse(data []byte) []Entry {
	entries := []Entry{}
	for line := range bytes.Lines(data) {
		var e Entry
		if json.Unmarshal(line, &e) == nil && e.Format == format {
			entries = append(entries, e)
		}
	}
	return entries
}
