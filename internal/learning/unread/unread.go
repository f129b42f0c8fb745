// Package unread tells a person, at most once a week, that /ringi:learn has much to read.
//
// It counts the requests in the notes, since reading the transcripts would delay the start of a session.
package unread

import (
	"strings"
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/base/workday"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/notes"
)

const (
	// Recent is how far /ringi:learn looks back.
	Recent = 30 * 24 * time.Hour

	week   = 7 * 24 * time.Hour
	enough = 30 // requests
)

// Mention answers SessionStart.
func Mention(call hookio.Invocation) (host.Reply, error) {
	h := call.Home
	now, mentioned := h.Now(), h.Path("told", "learn")
	if _, can := call.Client().(host.History); !can || call.ClientSession().Headless || call.Start == host.Compacted ||
		now.Sub(readTime(mentioned)).Abs() < week {
		return host.Reply{}, nil
	}
	// The digest of the notes is made for the same event, and reports their problems.
	config, _ := h.Config()
	p, _ := call.Project()
	if !config.Notes || !p.Exists() {
		return host.Reply{}, nil
	}
	since := readTime(lastReadPath(h, p)).In(now.Location())
	if now.Sub(since).Abs() > Recent {
		since = now.Add(-Recent)
	}
	requests, _ := notes.Read(h, config, p, workday.Of(since))
	count := 0
	for i := range requests {
		if r := &requests[i]; !r.Headless && !r.Unmasked && r.Time.After(since) {
			count++
		}
	}
	if count < enough {
		return host.Reply{}, nil
	}
	if err := writeTime(h, mentioned); err != nil {
		return host.Reply{}, err
	}
	return host.Reply{Notice: "ringi: " + config.Language.Sprintf(
		"%d of your recent requests here may hold decisions worth keeping. Type /ringi:learn to look back.", count)}, nil
}

// Restart counts a project's requests from now on.
func Restart(h home.Home, p project.Project) error { return writeTime(h, lastReadPath(h, p)) }

func lastReadPath(h home.Home, p project.Project) string {
	return h.Path("told", "learned-"+text.Digest(p.Folder())[:16])
}

// readTime is zero if the file is missing or damaged.
func readTime(path string) time.Time {
	data, _ := safefile.ReadIfExists(path)
	at, _ := time.Parse(time.RFC3339, strings.TrimSpace(string(data)))
	return at
}

func writeTime(h home.Home, path string) error {
	if err := h.Ensure(); err != nil {
		return err
	}
	return safefile.WriteDerived(path, []byte(h.Now().Format(time.RFC3339)+"\n"))
}
