// Package session stores what hooks remember during one conversation.
//
// Each use declares a [File] or a [Log] with a name and the type that it holds. Hooks may use one at the same
// time. The state is disposable: a file that is damaged, or was written for another type, reads as absent.
package session

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"ringi/internal/base/home"
)

// lifetime is how long the files of a session are kept after their last change.
const lifetime = 30 * 24 * time.Hour

// ID is the host's id of one conversation.
type ID string

// A Session is the folder of one conversation's state.
type Session struct {
	ID   ID
	Dir  string
	home home.Home
}

// Of names the folder of a conversation. It touches no file.
func Of(h home.Home, id ID) Session {
	return Session{ID: id, Dir: h.Path("sessions", home.FileName(string(id))), home: h}
}

// Calls is a folder that all conversations share, for a reader that knows the id of a tool call but not its session.
func Calls(h home.Home) Session { return Session{Dir: h.Path("calls"), home: h} }

// Runs is a folder that all conversations share, for the required commands that have succeeded.
func Runs(h home.Home) Session { return Session{Dir: h.Path("runs"), home: h} }

// All lists the conversations that have state.
func All(h home.Home) ([]Session, error) {
	entries, err := os.ReadDir(h.Path("sessions"))
	if os.IsNotExist(err) {
		return nil, nil
	}
	sessions := make([]Session, len(entries))
	for i, entry := range entries {
		sessions[i] = Of(h, ID(entry.Name()))
	}
	return sessions, err
}

// DeleteExpired deletes the state of conversations that have not been used for 30 days.
func DeleteExpired(h home.Home) error {
	sessions, err := All(h)
	cutoff := h.ConfirmedNow().Add(-lifetime)
	for _, s := range sessions {
		if s.unusedSince(cutoff) {
			err = errors.Join(err, os.RemoveAll(s.Dir))
		}
	}
	return err
}

// unusedSince looks at the files as well as the folder, whose time does not change when a file is overwritten.
func (s Session) unusedSince(cutoff time.Time) bool {
	old := func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.ModTime().Before(cutoff)
	}
	if !old(s.Dir) {
		return false
	}
	entries, _ := os.ReadDir(s.Dir) // what cannot be listed is of no use to a hook either
	for _, entry := range entries {
		if !old(filepath.Join(s.Dir, entry.Name())) {
			return false
		}
	}
	return true
}

// Path names one of the session's files.
func (s Session) Path(name string) string { return filepath.Join(s.Dir, home.FileName(name)) }

// FirstTime is [home.Home.FirstTime] within this session.
func (s Session) FirstTime(name string) bool { return s.home.Claim(s.Path("told-" + name)) }
