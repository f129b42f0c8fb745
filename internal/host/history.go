package host

import (
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/session"
)

// A History is a [Client] that can list its earlier conversations, and tell where the person stopped the agent in them.
type History interface {
	// Conversations lists those that have changed since a time, and started in or below one of the folders.
	// It may list others too.
	Conversations(h home.Home, folders []string, since time.Time) []Conversation
	// ReadRemarks is like [Transcripts.ReadPrompts], for all that the person said or did.
	ReadRemarks(path string, offset int64, visit func(Remark)) (int64, error)
}

// A Conversation is one session's transcript.
type Conversation struct {
	ID       session.ID
	Path     string
	StartDir string
	Modified time.Time
}

// Act is the way in which a person made a remark.
type Act uint8

// The acts.
const (
	Prompted    Act = iota
	Refused         // said no to a call; the text, if any, is what they typed in that dialog
	Interrupted     // stopped the agent at work; there is no text
	Answered        // answered the agent's question in their own words
)

// A Remark is one thing that a person said or did in a conversation.
type Remark struct {
	Prompt
	Act      Act
	Call     Call   // what was refused or interrupted, if that is known
	Question string // what was answered
}
