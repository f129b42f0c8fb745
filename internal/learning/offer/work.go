package offer

import (
	"errors"
	"path"
	"slices"
	"strings"
	"time"

	"ringi/internal/agents"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/base/workday"
	"ringi/internal/item"
	"ringi/internal/learning/lookalike"
	"ringi/internal/learning/repeats"
	"ringi/internal/notes"
)

// work is one kind of request, with the occasions on which it was asked for.
type work struct {
	slug, domain, description string
	occasions                 []occasion
	requested                 bool   // the person asked for the agent
	quote                     string // the sentence in which they did, if that was in this conversation
}

// An occasion that a file cites has only its day.
type occasion struct{ notes.Request }

func occasionsOf(requests []notes.Request) []occasion {
	occasions := make([]occasion, len(requests))
	for i, request := range requests {
		occasions[i] = occasion{request}
	}
	return occasions
}

// mark identifies the occasion without storing its words.
func (o occasion) mark() string {
	if o.Text == "" {
		return o.Source()
	}
	return o.Source() + "#" + item.DigestOf(string(o.Session) + " " + o.Text).Short()[:8]
}

// wording identifies the request's words on any day and in any session. It is "" for an occasion that a file cites.
func (o occasion) wording() string {
	if o.Text == "" {
		return ""
	}
	return agents.WordingOf(o.Text)
}

// timesIn counts the marks that may be this occasion's.
func (o occasion) timesIn(marks []string) (times int) {
	for _, mark := range marks {
		if strings.HasPrefix(mark, o.mark()) || mark == o.Source() {
			times++
		}
	}
	return times
}

func (w work) each(part func(occasion) string) []string {
	parts := make([]string, len(w.occasions))
	for i, o := range w.occasions {
		parts[i] = part(o)
	}
	return parts
}

func (w work) marks() []string { return w.each(occasion.mark) }

func (w work) sources() []string { return w.each(occasion.Source) }

func (w work) words() []string { return w.each(func(o occasion) string { return o.Text }) }

func (w work) reason() lang.Message {
	if w.quote != "" {
		return lang.Msg("You said: %s", w.quote)
	}
	return lang.Msg("You asked for %s on %d occasions.", w.domain, len(w.occasions))
}

// resembles reports whether one of the requests is close to a description, or most look like it. One alone may do that by chance.
func (w work) resembles(description string) bool {
	alike := 0
	for _, o := range w.occasions {
		// An agent's file quotes no request, so its description is compared instead.
		if o.Text == "" {
			o.Text = w.description
		}
		if groups := lookalike.New([]string{description, o.Text}).Groups(); groups[0] == groups[1] && description != "" {
			return true
		}
		if repeats.Resembles(o.Text, description) {
			alike++
		}
	}
	return 2*alike > len(w.occasions)
}

// askedSince reports whether the work came up again after an offer, which cited those marks, was rejected on that day.
func (w work) askedSince(day workday.Day, offered time.Time, cited []string) bool {
	return slices.ContainsFunc(w.occasions, func(o occasion) bool {
		if o.Day != day || len(cited) == 0 {
			return o.Day.After(day)
		}
		older := !o.Time.IsZero() && o.Time.Before(offered.Truncate(time.Minute))
		return !older && o.timesIn(w.marks()) > o.timesIn(cited)
	})
}

// occasionsInNotes checks that the notes hold a request of this project for each of a file's source_notes.
func (m *Maker) occasionsInNotes(it item.Item) (occasions []occasion, _ error) {
	config, _ := m.home.Config() // the roster has checked it
	since := notes.OldestKept(m.home.Now(), config)
	recent, err := notes.ReadRecent(m.home, config, m.workspace.Project, m.from.Session, m.from.Transcript, since)
	requests := slices.Clone(recent.Requests)
	for _, source := range it.SourceNotes {
		day, _ := workday.Parse(strings.TrimSuffix(path.Base(source), ".md")) // the workspace has checked its form
		i := slices.IndexFunc(requests, func(r notes.Request) bool { return r.Day == day && !r.Headless && !r.Continues })
		if i < 0 {
			return nil, errors.Join(err, &lang.FileError{
				File: it.File, Line: text.LineAt(it.Text, max(strings.LastIndex(it.Text, source), 0)),
				Problem: lang.Msg("%q holds fewer of this project's requests than are cited from it", source),
				Hint:    lang.Msg("cite one note for each occasion; %s agents candidates lists them", m.home.Command()),
			})
		}
		occasions, requests = append(occasions, occasion{notes.Request{Day: day}}), slices.Delete(requests, i, i+1)
	}
	return occasions, nil
}
