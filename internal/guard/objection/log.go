// Package objection keeps the guard's log, and lets a person allow a refused call once.
//
// The log has a size limit, holds no secrets, and plays no part in approvals: deleting it loses only history.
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

	maxLogSize = 1 << 20 // beyond it, the older half is dropped and only its counts are kept
	maxText    = 2000    // characters of any one field

	lockTimeout = time.Second // short, since the guard's reply waits for the entry to be written
)

// An Entry is one call that the guard objected to.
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

	// Exceptions are what allow-once would grant. Unless they suffice, it also lets that very call through once.
	Exceptions        []Grantable `json:"exceptions,omitempty"`
	ExceptionsSuffice bool        `json:"exceptions_suffice,omitempty"`
}

// Outcome is what happened to a call.
type Outcome string

// The outcomes.
const (
	Denied   Outcome = "deny"
	Asked    Outcome = "ask"
	Warned   Outcome = "warn"
	Allowed  Outcome = "allowed-once"
	Reported Outcome = "reported" // after the call had run
)

// Cause is why the guard objected.
type Cause string

// The causes.
const (
	Constraint     Cause = "rule"
	Audit          Cause = "audit"
	CannotJudge    Cause = "cannot-judge"
	SelfProtection Cause = "self-protection"
	Unapproved     Cause = "unapproved" // a generated agent or skill went beyond what was approved
)

// A Hit is one constraint's objection in an entry.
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
	return safefile.LockedWithin(lockTimeout, h.Path("objections", ".lock"), work)
}

// Record adds an entry to the log, at the present time and with secrets masked.
func Record(h home.Home, e Entry) error {
	e.Format, e.Time, e.Call, e.Reason = format, h.Now(), redact(e.Call), redact(e.Reason)
	e.Hits = append([]Hit{}, e.Hits...)
	for i := range e.Hits {
		e.Hits[i].Match, e.Hits[i].Path = redact(e.Hits[i].Match), secrets.MaskSure(e.Hits[i].Path)
	}
	// An exception needs its file's exact name. Without it, allow-once lets that very call through.
	if slices.ContainsFunc(e.Exceptions, func(g Grantable) bool { return secrets.MaskSure(g.File) != g.File }) {
		e.Exceptions, e.ExceptionsSuffice = nil, false
	}
	line, err := json.Marshal(e)
	if err != nil {
		return err
	}
	return locked(h, func() error {
		file, err := os.OpenFile(logPath(h), os.O_CREATE|os.O_APPEND|os.O_RDWR, safefile.Private)
		if err != nil {
			return err
		}
		if endsMidLine(file) {
			line = append([]byte("\n"), line...)
		}
		_, err = file.Write(append(line, '\n'))
		info, statErr := file.Stat()
		if err = errors.Join(err, statErr, file.Close()); err != nil || info.Size() <= maxLogSize {
			return err
		}
		return trim(h)
	})
}

// endsMidLine reports whether a crash or a full disk cut the last entry short. An entry appended to that line
// would be unreadable too, and allow-once would then offer an earlier call in its place.
func endsMidLine(file *os.File) bool {
	info, err := file.Stat()
	if err != nil || info.Size() == 0 {
		return false
	}
	var last [1]byte
	_, err = file.ReadAt(last[:], info.Size()-1)
	return err == nil && last[0] != '\n'
}

// redact masks secrets before the final cut, since half a secret would not be recognised.
func redact(s string) string { return text.Clip(secrets.Mask(text.Clip(s, 4*maxText)), maxText) }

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

// Log lists every entry that is still kept, oldest first.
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

// parse skips a line that it cannot read, such as one that a crash cut short.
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
