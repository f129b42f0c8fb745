// Package notes keeps the daily record of what a person asked for: one line per session, in files shared with people.
//
// The notes hold the text of each request. An index in ringi's home holds the rest: which lines ringi
// wrote, and for which project. The index has only digests of the text, so deleting a line really forgets it.
package notes

import (
	"strings"
	"time"

	"ringi/internal/base/secrets"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/base/words"
	"ringi/internal/base/workday"
	"ringi/internal/host"
)

const (
	maxRequest = 200  // characters
	maxMasked  = 4000 // characters searched for secrets: enough for one that starts within maxRequest
	tagLength  = 8
)

// A Tag is the short name of a session in the notes.
type Tag string

// TagOf is the start of a session's id, with any character that could break the line's format replaced.
func TagOf(id session.ID) Tag {
	safe := strings.Map(func(r rune) rune {
		if r == '.' || r == '-' || '0' <= r && r <= '9' || 'a' <= r|0x20 && r|0x20 <= 'z' {
			return r
		}
		return '_'
	}, string(id))
	if safe == "" {
		return "unknown"
	}
	return Tag(safe[:min(len(safe), tagLength)])
}

// A Request is one thing that a person asked for.
type Request struct {
	Day     workday.Day
	Time    time.Time // the line's time, if ringi did not record the request
	Session Tag
	Text    string

	Headless  bool // given on the command line, with nobody at the session
	Continues bool // typed while the model worked, or in place of a cancelled prompt
	Unmasked  bool // ringi did not write these words, so they may hold a secret
}

// Source names the notes file in which the request belongs.
func (r Request) Source() string { return "notes/" + fileName(r.Day) }

func fileName(day workday.Day) string { return day.String() + ".md" }

// RequestText turns a message into the text to note: one short line, with secrets masked.
// It is false for a message that asks for no work, such as "ok".
func RequestText(m host.Message) (string, bool) {
	said := m.Text
	if m.Pasted != "" && words.IsAcknowledgement(said) {
		said = m.Pasted
	}
	if strings.HasPrefix(m.Command(), "ringi:") || words.IsAcknowledgement(said) {
		return "", false
	}
	fields := strings.Fields(text.Visible(secrets.Mask(text.Clip(text.Normalize(said), maxMasked))))
	for i, word := range fields {
		if word == "/" {
			fields[i] = "／"
		}
	}
	// Without the copy, a short request would keep its whole transcript line in memory.
	return strings.Clone(text.Clip(strings.Join(fields, " "), maxRequest)), len(fields) > 0
}
