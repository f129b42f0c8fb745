package claude

import (
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/session"
	"ringi/internal/host"
	"ringi/internal/host/claude/transcript"
)

// ParseMessage implements [host.Transcripts].
func (Client) ParseMessage(raw string) (host.Message, bool) { return transcript.Parse(raw) }

// ReadPrompts implements [host.Transcripts].
func (Client) ReadPrompts(path string, offset int64, visit func(host.Prompt)) (int64, error) {
	return transcript.Read(path, offset, visit)
}

// FindTranscript implements [host.Transcripts].
func (Client) FindTranscript(h home.Home, id session.ID) (string, bool) {
	return transcript.Find(h, id)
}

// IsUsualTranscript implements [host.Transcripts].
func (Client) IsUsualTranscript(h home.Home, id session.ID, path string) bool {
	return transcript.IsUsual(h, id, path)
}

// FindAnswer implements [host.Transcripts].
func (Client) FindAnswer(path string, offset int64, callID string) (answered, byHook bool) {
	return transcript.FindAnswer(path, offset, callID)
}

// Conversations implements [host.History].
func (Client) Conversations(h home.Home, folders []string, since time.Time) []host.Conversation {
	return transcript.List(h, folders, since)
}

// ReadRemarks implements [host.History].
func (c Client) ReadRemarks(path string, offset int64, visit func(host.Remark)) (int64, error) {
	return transcript.ReadRemarks(path, offset, c.DecodeCall, visit)
}
