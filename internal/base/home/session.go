package home

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"ringi/internal/base/safefile"
)

// sessionLife is how long the files of a session outlive their last change.
const sessionLife = 30 * 24 * time.Hour

// SessionID is Claude Code's id of one conversation.
type SessionID string

// Session is the folder of disposable files that belong to one conversation.
// Hooks run in parallel, so each writes only files of its own.
type Session struct {
	ID   SessionID
	Dir  string
	home Home
}

// Session names the folder of a conversation. It touches no file.
func (h Home) Session(id SessionID) Session {
	return Session{ID: id, Dir: h.Path("sessions", fileName(string(id))), home: h}
}

// Sessions lists the conversations that have files.
func (h Home) Sessions() ([]Session, error) {
	entries, err := os.ReadDir(h.Path("sessions"))
	if os.IsNotExist(err) {
		return nil, nil
	}
	sessions := make([]Session, len(entries))
	for i, entry := range entries {
		sessions[i] = h.Session(SessionID(entry.Name()))
	}
	return sessions, err
}

// SweepSessions deletes the files of conversations that have long been silent.
func (h Home) SweepSessions() error {
	sessions, err := h.Sessions()
	for _, s := range sessions {
		if info, statErr := os.Stat(s.Dir); statErr == nil && h.Now().Sub(info.ModTime()) > sessionLife {
			err = errors.Join(err, os.RemoveAll(s.Dir))
		}
	}
	return err
}

// Path names one of the session's files.
func (s Session) Path(name string) string { return filepath.Join(s.Dir, fileName(name)) }

// Read is the content of one of the session's files, or nil if there is none.
func (s Session) Read(name string) ([]byte, error) { return safefile.ReadIfExists(s.Path(name)) }

// Write replaces one of the session's files in one step.
func (s Session) Write(name string, data []byte) error {
	if err := s.home.Ensure(); err != nil {
		return err
	}
	return safefile.WriteDerived(s.Path(name), data)
}

// FirstTime is [Home.FirstTime] within this session.
func (s Session) FirstTime(name string) bool { return s.home.claim(s.Path("told-" + name)) }
