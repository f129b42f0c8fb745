package host

import (
	"strings"
	"time"
	"unicode"

	"ringi/internal/base/home"
	"ringi/internal/base/session"
)

// Transcripts is the part of a [Client] that finds what a person typed in its record of a conversation.
type Transcripts interface {
	// ParseMessage reads the text of a prompt. It is false if the client wrote it, or if nothing is left.
	ParseMessage(raw string) (Message, bool)
	// ReadPrompts calls visit for each prompt from a byte offset on, and returns the offset at which
	// to go on later. It leaves a prompt that is still being written for then. A missing file is empty.
	ReadPrompts(path string, offset int64, visit func(Prompt)) (int64, error)
	// FindTranscript looks for a session's transcript in the client's own folder.
	FindTranscript(h home.Home, id session.ID) (path string, ok bool)
	// IsUsualTranscript reports, without reading the disk, whether FindTranscript would find path.
	IsUsualTranscript(h home.Home, id session.ID, path string) bool
	// FindAnswer reports whether the transcript, from an offset on, has the result
	// of a question, and whether a hook gave it in the person's place.
	FindAnswer(path string, offset int64, callID string) (answered, byHook bool)
}

// A Message is the text of a prompt, without what the client put round it.
type Message struct {
	Text   string // all that the person typed; a skill command reads "/name arguments"
	Pasted string
}

// A Prompt is one message that a person sent.
type Prompt struct {
	Message
	ID       string    // the same in a fork's copy; "" if the transcript gives none
	Offset   int64     // where it starts in the transcript
	Time     time.Time // zero if the transcript gives none
	Headless bool      // given on the command line, as with claude -p

	// Continues is set if it was typed while the model worked, or in place of a cancelled prompt.
	Continues bool
	// Forked is set if all prompts before it are copies from another conversation.
	Forked bool
}

// Command is the name of the skill that the message calls, or "".
func (m Message) Command() string {
	name, ok := strings.CutPrefix(m.Text, "/")
	if !ok {
		return ""
	}
	if end := strings.IndexAny(name, " \t\n　"); end >= 0 {
		name = name[:end]
	}
	// This is a path, or a path followed by Japanese with no space between.
	if strings.ContainsFunc(name, func(r rune) bool { return r == '/' || r == '.' || r > unicode.MaxASCII }) {
		return ""
	}
	return name
}

// NoQuestions is embedded by a client in whose conversation ringi asks nothing, and so has no answer to check.
type NoQuestions struct{}

// FindAnswer implements [Transcripts].
func (NoQuestions) FindAnswer(string, int64, string) (answered, byHook bool) { return false, false }

// HookMayAnswer implements [Settings].
func (NoQuestions) HookMayAnswer(home.Home, string) bool { return true }

// NamedTranscripts is embedded by a client whose transcripts are found only by the paths that its events give.
type NamedTranscripts struct{}

// FindTranscript implements [Transcripts].
func (NamedTranscripts) FindTranscript(home.Home, session.ID) (path string, ok bool) {
	return "", false
}

// IsUsualTranscript implements [Transcripts].
func (NamedTranscripts) IsUsualTranscript(home.Home, session.ID, string) bool { return false }
