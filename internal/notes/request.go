// Package notes keeps the daily record of what a person asked for: one line per session, in files shared with people.
//
// The notes hold the words. What a line cannot say (whose it is, the project, whether a request
// is already there) is in an index in the home, which holds no words: to delete a line is to forget it.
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

// TagOf is the start of a session's id, in letters that cannot break a line's form.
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
	Time    time.Time // that of its line, if ringi did not record it
	Session Tag
	Text    string

	Headless  bool // given to claude -p
	Continues bool // typed while the model worked, or in place of a cancelled prompt
	Unmasked  bool // ringi did not write these words, so they may hold a secret
}

// Source names the notes file that holds the request, or will.
func (r Request) Source() string { return "notes/" + fileName(r.Day) }

func fileName(day workday.Day) string { return day.String() + ".md" }

// Wording is a message as the notes hold it: one short line, with no secret.
// It is false for a message that asks for no work.
func Wording(m host.Message) (string, bool) {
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
	// A copy, or a short request would keep its whole transcript line in memory.
	return strings.Clone(text.Clip(strings.Join(fields, " "), maxRequest)), len(fields) > 0
}
