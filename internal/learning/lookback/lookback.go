// Package lookback is /ringi:learn. It hands the model what a person said in a project's recent conversations, a page at
// a time, and proposes what the model drafts from that once each quote is verified.
package lookback

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/secrets"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/base/workday"
	"ringi/internal/host"
	"ringi/internal/host/clients"
	"ringi/internal/host/prompts"
	"ringi/internal/learning/unread"
	"ringi/internal/notes"
	"ringi/internal/review"
)

// cursorFile is kept in the state of the conversation that it points into. That lasts as long as the conversation is recent.
var cursorFile = session.NewFile[prompts.Cursor]("learn-cursor")

// A History is the recent conversations of one project.
type History struct {
	OnlyCurrent bool  // notes are off, so no other conversation is read
	Unreadable  error // the transcripts that could not be read so far

	workspace     *review.Workspace
	conversations []*conversation // the latest first
	since         time.Time
	erased        func(said string, at time.Time) bool
}

type conversation struct {
	host.Conversation
	read    func(path string, offset int64, visit func(host.Remark)) (int64, error)
	remarks []host.Remark // nil until they are read
}

// Open lists the conversations of the workspace's project. transcript is that of the current one, if it is known.
func Open(w *review.Workspace, transcript string) (*History, error) {
	if !w.Project.Exists() {
		return nil, lang.Errorf("your home directory and the folders above it are not a project").WithHint("start the session in a project's folder")
	}
	config, _ := w.Home.Config() // notes are off if it cannot be read, and the hooks say why
	h := &History{OnlyCurrent: !config.Notes, workspace: w, since: w.Home.Now().Add(-unread.Recent), erased: notes.Erased(w.Home)}
	if config.Notes {
		h.addListed()
		h.addNoted(config)
		slices.SortStableFunc(h.conversations, func(a, b *conversation) int { return b.Modified.Compare(a.Modified) })
	}
	if transcript == "" {
		transcript, _ = prompts.Transcript(w.Home, w.Session)
	}
	if transcript != "" {
		h.conversations = slices.DeleteFunc(h.conversations, func(c *conversation) bool { return c.ID == w.Session })
		current := conversationAt(clients.Running(w.Home.Env), host.Conversation{ID: w.Session, Path: transcript})
		h.conversations = slices.Insert(h.conversations, 0, current)
	}
	return h, nil
}

// addListed adds the conversations of each client that can list them.
func (h *History) addListed() {
	w, ours := h.workspace, map[string]bool{"": false}
	for _, client := range clients.All() {
		history, ok := client.(host.History)
		if !ok {
			continue
		}
		for _, c := range history.Conversations(w.Home, w.Project.Worktrees(), h.since) {
			if _, known := ours[c.StartDir]; !known {
				p, err := project.Find(w.Home, c.StartDir)
				ours[c.StartDir] = err == nil && p.Folder() == w.Project.Folder()
			}
			if ours[c.StartDir] {
				h.conversations = append(h.conversations, conversationAt(client, c))
			}
		}
	}
}

// addNoted adds those that the notes tell of, if the running client cannot list its own.
func (h *History) addNoted(config home.Config) {
	w, client := h.workspace, clients.Running(h.workspace.Home.Env)
	if _, lists := client.(host.History); lists {
		return
	}
	requests, notesErr := notes.Read(w.Home, config, w.Project, workday.Of(h.since))
	latest := map[notes.Tag]time.Time{}
	for i := range requests {
		if r := &requests[i]; !r.Unmasked { // a line that ringi did not write may be of any project
			latest[r.Session] = r.Time
		}
	}
	sessions, err := session.All(w.Home)
	h.Unreadable = errors.Join(notesErr, err)
	for _, s := range sessions {
		at, noted := latest[notes.TagOf(s.ID)]
		if !noted || slices.ContainsFunc(h.conversations, func(c *conversation) bool { return c.ID == s.ID }) {
			continue
		}
		if path, ok := prompts.Transcript(w.Home, s.ID); ok {
			h.conversations = append(h.conversations, conversationAt(client, host.Conversation{ID: s.ID, Path: path, Modified: at}))
		}
	}
}

// conversationAt reads all remarks if the client can tell them, and otherwise the prompts.
func conversationAt(client host.Client, at host.Conversation) *conversation {
	c := &conversation{Conversation: at}
	if history, ok := client.(host.History); ok {
		c.read = history.ReadRemarks
		return c
	}
	c.read = func(path string, offset int64, visit func(host.Remark)) (int64, error) {
		return client.ReadPrompts(path, offset, func(p host.Prompt) { visit(host.Remark{Prompt: p}) })
	}
	return c
}

// remarksOf lists a conversation's recent remarks, with their texts as the model may see them.
func (h *History) remarksOf(c *conversation) []host.Remark {
	if c.remarks != nil {
		return c.remarks
	}
	c.remarks = []host.Remark{}
	_, err := c.read(c.Path, 0, func(r host.Remark) {
		r.Time = cmp.Or(r.Time, c.Modified, h.workspace.Home.Now())
		// An agent can start a headless session with any words that it likes.
		if r.Headless || r.Time.Before(h.since) || strings.HasPrefix(r.Command(), "ringi:") || r.Act == host.Prompted && r.Text == "" {
			return
		}
		if r.Text, r.Pasted = text.Visible(secrets.Mask(text.Normalize(r.Text))), ""; !h.erased(r.Text, r.Time) {
			c.remarks = append(c.remarks, r)
		}
	})
	h.Unreadable = errors.Join(h.Unreadable, err)
	return c.remarks
}
