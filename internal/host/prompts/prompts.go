// Package prompts finds a session's transcript, keeps a place in it, and checks quotes against it, for any client.
package prompts

import (
	"os"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/clients"
)

var pathFile = session.NewFile[string]("transcript-path")

// RememberTranscript stores the path of a session's transcript, since hooks are told it and commands
// are not. It stores nothing if [Transcript] would find the file anyway.
func RememberTranscript(h home.Home, id session.ID, path string) error {
	s := session.Of(h, id)
	known, _ := pathFile.Read(s)
	if known == path || known == "" && clients.Running(h.Env).IsUsualTranscript(h, id, path) {
		return nil
	}
	return pathFile.Write(s, path)
}

// Transcript is the path of a session's transcript: the one that a hook was told, or else the one in the client's folder.
func Transcript(h home.Home, id session.ID) (path string, ok bool) {
	if told, _ := pathFile.Read(session.Of(h, id)); isFile(told) {
		return told, true
	}
	return clients.Running(h.Env).FindTranscript(h, id)
}

// Quoted finds the latest prompt in which the person typed the quote. Pasted text does not count, since others may
// have written it.
func Quoted(client host.Transcripts, path, quote string) (found host.Prompt, ok bool, err error) {
	_, err = client.ReadPrompts(path, 0, func(p host.Prompt) {
		if HasQuote(p.Text, quote) {
			found, ok = p, true
		}
	})
	return found, ok, err
}

// HasQuote reports whether a text has the words of a quote. Letter case and spacing may differ.
func HasQuote(typed, quote string) bool {
	plain := func(s string) string { return strings.ToLower(text.OneLine(s)) }
	return plain(quote) != "" && strings.Contains(plain(typed), plain(quote))
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
