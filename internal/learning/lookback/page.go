package lookback

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"ringi/internal/base/secrets"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/base/words"
	"ringi/internal/host"
	"ringi/internal/host/prompts"
	"ringi/internal/learning/unread"
	"ringi/internal/notes"
	"ringi/internal/review"
)

const (
	pageSize      = 20_000 // in bytes, well under what a client takes from one tool call
	longestRemark = 3_000  // in characters; a longer one is mostly a log or a document, so its middle is left out
	longestDetail = 120
)

// handedFile holds where the page that a session was last given ends, in each conversation.
var handedFile = session.NewFile[map[string]prompts.Cursor]("learn-page")

// A Page is the next unread remarks.
type Page struct {
	Text string // "" if there are none
	Left int    // how many unread remarks follow
}

// NextPage takes the latest conversations first. It gives the same remarks again until [History.MarkRead] is called.
func (h *History) NextPage() (Page, error) {
	var page Page
	var sections []string
	size, ends := 0, map[string]prompts.Cursor{}
	for _, c := range h.unread() {
		var section strings.Builder
		var day string
		var end int64
		for _, r := range c.remarks {
			if size+section.Len() > pageSize && r.Offset >= end { // the remarks of one line stay together
				page.Left++
				continue
			}
			if of := r.Time.In(h.workspace.Home.Now().Location()).Format(time.DateOnly); of != day {
				day = of
				fmt.Fprintf(&section, "\n%s, conversation %s\n", day, notes.TagOf(c.ID))
			}
			section.WriteString(h.describe(r) + "\n")
			end = r.Offset + 1
		}
		if end > 0 {
			size, sections, ends[string(c.ID)] = size+section.Len(), append(sections, section.String()), prompts.CursorAt(c.Path, end)
		}
	}
	slices.Reverse(sections)
	page.Text = strings.TrimSpace(strings.Join(sections, ""))
	return page, handedFile.Write(h.session(), ends)
}

// unread is the conversations with only the remarks that are worth showing, and have not been read in any of them.
// A fork starts with a copy of another conversation.
func (h *History) unread() (rest []conversation) {
	seen := map[string]bool{}
	key := func(r host.Remark) string { return cmp.Or(r.ID, r.Time.String()) + r.Text }
	for _, c := range h.conversations {
		cursor, _ := cursorFile.Read(session.Of(h.workspace.Home, c.ID))
		offset := prompts.Offset(c.Path, cursor)
		for _, r := range h.remarksOf(c) {
			seen[key(r)] = seen[key(r)] || r.Offset < offset
		}
	}
	for _, c := range h.conversations {
		fresh := conversation{Conversation: c.Conversation}
		for _, r := range c.remarks {
			if !seen[key(r)] && (r.Act != host.Prompted || !words.IsAcknowledgement(r.Text)) {
				fresh.remarks, seen[key(r)] = append(fresh.remarks, r), true
			}
		}
		rest = append(rest, fresh)
	}
	return rest
}

// MarkRead moves on from the page that this session was last given.
func (h *History) MarkRead() (err error) {
	ends, _ := handedFile.Take(h.session())
	if len(ends) == 0 {
		return nil
	}
	for id, end := range ends {
		err = errors.Join(err, cursorFile.Write(session.Of(h.workspace.Home, session.ID(id)), end))
	}
	return errors.Join(err, unread.Restart(h.workspace.Home, h.workspace.Project))
}

func (h *History) session() session.Session { return session.Of(h.workspace.Home, h.workspace.Session) }

// describe quotes a remark, after a mark that says how it was made.
func (h *History) describe(r host.Remark) string {
	mark := "[said]"
	switch call := h.describeCall(r.Call); {
	case r.Act == host.Refused:
		mark = "[refused " + cmp.Or(call, "a call") + "]"
	case r.Act == host.Interrupted:
		mark = "[interrupted " + cmp.Or(call, "the agent") + "]"
	case r.Act == host.Answered:
		mark = "[answered " + detail(r.Question) + "]"
	case r.Continues:
		mark = "[said while the agent worked]"
	}
	if r.Text == "" {
		return mark
	}
	return mark + " " + review.Quote(withoutMiddle(r.Text))
}

func (h *History) describeCall(call host.Call) string {
	target, inside := h.workspace.Project.Rel(call.Target)
	if !inside {
		target = call.Target
	}
	if about := cmp.Or(call.Command.Line, target, call.URL); about != "" {
		return text.VisibleLine(call.Name) + " " + detail(about)
	}
	return text.VisibleLine(call.Name)
}

// detail quotes something that the agent wrote.
func detail(s string) string {
	return fmt.Sprintf("%q", text.Clip(text.VisibleLine(secrets.Mask(s)), longestDetail))
}

func withoutMiddle(s string) string {
	all := []rune(s)
	if len(all) <= longestRemark {
		return s
	}
	return string(all[:longestRemark/2]) + "\n[…]\n" + string(all[len(all)-longestRemark/2:])
}
