package repeats

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"ringi/internal/base/workday"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/host/prompts"
	"ringi/internal/learning/lookalike"
	"ringi/internal/notes"
)

const (
	updateEvery   = time.Hour
	maxLookAlikes = 3
	// minEarlierScore is how closely a request from before the last five business days must resemble a new one.
	minEarlierScore = 0.45
)

// Start answers SessionStart with the digest.
func Start(call hookio.Invocation) (host.Reply, error) {
	var reply host.Reply
	w, readErr := openFor(call)
	err := changeState(call.Session(), func(s *state) {
		s.Headless, s.LastDigest = call.ClientSession().Headless, call.Home.Now().Unix()
		s.Stopped = s.Stopped || call.Start == host.Resumed
		if w != nil && len(w.requests) > 0 {
			lately, _ := w.split()
			due := reminder(w.due(true))
			reply.Context = cmp.Or(lately.digest(startHeading, due, func(int) bool { return true }), onItsOwn(due))
			s.Shown = lately.lineMarks()
		}
	})
	return reply, errors.Join(readErr, err, prompts.RememberTranscript(call.Home, call.SessionID, call.TranscriptPath))
}

// openFor is nil where nothing is learned: with nobody there, or with notes off.
func openFor(call hookio.Invocation) (*Window, error) {
	if call.ClientSession().Headless {
		return nil, nil
	}
	p, err := call.Project()
	if err != nil {
		return nil, err
	}
	w, err := Open(call.Home, p, call.SessionID, call.TranscriptPath)
	if !w.config.Notes {
		return nil, nil
	}
	return w, err
}

// Stop notes that a pause has begun, and which prompts will come from a schedule: their events look like a person's.
// It also tells the person how to allow the tools of an offer that was kept.
func Stop(call hookio.Invocation) (host.Reply, error) {
	if call.ClientSession().Headless {
		return host.Reply{}, nil
	}
	err := changeState(call.Session(), func(s *state) {
		s.Stopped = true
		for _, prompt := range call.Scheduled {
			s.schedule(prompt)
		}
	})
	config, _ := call.Home.Config() // the recorder runs now too, and reports these problems
	if p, projectErr := call.Project(); projectErr == nil {
		err = errors.Join(err, notes.PrunePending(call.Home, config, p, call.SessionID, call.TranscriptPath))
	}
	notice, _ := noticeFile.Take(call.Session())
	return host.Reply{Notice: notice}, err
}

// Prompt answers UserPromptSubmit with look-alikes and, at a pause, with what has happened elsewhere.
func Prompt(call hookio.Invocation) (host.Reply, error) {
	message, byPerson := call.Client().ParseMessage(call.Prompt)
	if !byPerson || call.Automatic || call.ClientSession().Headless {
		return host.Reply{}, nil
	}
	var reply host.Reply
	var answerErr error
	err := changeState(call.Session(), func(s *state) {
		if !s.isScheduled(call.Prompt) {
			reply.Context, answerErr = answer(call, message, s)
		}
	})
	return reply, errors.Join(answerErr, err)
}

func answer(call hookio.Invocation, message host.Message, s *state) (string, error) {
	midTurn := !s.Stopped && call.PromptID != "" && call.PromptID == s.Turn
	atPause := s.Stopped
	if s.Stopped, s.Turn, s.Headless = false, call.PromptID, false; atPause {
		s.Pauses++
	}
	w, err := openFor(call)
	if w == nil || strings.HasPrefix(message.Command(), "ringi:") {
		return "", err
	}
	var said []string
	lately, earlier := w.split()
	if words, ok := notes.RequestText(message); ok && message.Command() == "" {
		now := call.Home.Now()
		request := notes.Request{Day: workday.Of(now), Time: now, Session: notes.TagOf(call.SessionID), Text: words, Continues: midTurn}
		said = append(said, lately.lookAlikes(request, earlier))
		err = errors.Join(err, w.recent.AddPending(request))
	}
	if atPause {
		said = append(said, lately.update(s, reminder(w.due(false))))
	}
	return strings.TrimSpace(strings.Join(said, "\n\n")), err
}

// update is other sessions' new requests, at most hourly, and the reminder of the offers that were put off.
func (w *Window) update(s *state, due string) string {
	now := w.home.Now()
	if now.Sub(time.Unix(s.LastDigest, 0)).Abs() >= updateEvery {
		if update := w.digest(updateHeading, due, w.unshown(s.Shown)); update != "" {
			s.LastDigest, s.Shown = now.Unix(), w.lineMarks()
			return update
		}
	}
	return onItsOwn(due)
}

// onItsOwn is a reminder for a reply that has no digest.
func onItsOwn(due string) string {
	if due == "" {
		return ""
	}
	return "ringi: " + strings.TrimSpace(due) + "\nUse the skill ringi:agent-learning for it."
}

// lookAlikes quotes the requests that most resemble a new one, and those of an earlier window that are nearly the same.
// It is "" if there are none.
func (w *Window) lookAlikes(request notes.Request, earlier *Window) string {
	matches := w.like(request)
	if request.Continues { // the current task is not an earlier occasion
		currentTask := w.turn(len(w.requests) - 1)
		matches = slices.DeleteFunc(matches, func(m lookalike.Match) bool {
			return m.Index >= currentTask && w.requests[m.Index].Session == request.Session
		})
	}
	repeated := slices.DeleteFunc(earlier.like(request), func(m lookalike.Match) bool { return !m.Same && m.Score < minEarlierScore })
	// Chance resemblances of this week must not crowd out last month's request.
	older := earlier.quote(repeated, maxLookAlikes)
	quoted := w.quote(matches, maxLookAlikes-min(len(older), 1))
	if quoted = append(quoted, older...); len(quoted) == 0 {
		return ""
	}
	return lookAlikeHeading + w.noAgents() + strings.Join(quoted[:min(len(quoted), maxLookAlikes)], "")
}

func (w *Window) like(request notes.Request) []lookalike.Match {
	if len(w.requests) == 0 {
		return nil
	}
	return w.search().Like(request.Text)
}

// quote gives a line for each different text among the matches, up to a limit.
func (w *Window) quote(matches []lookalike.Match, limit int) (lines []string) {
	var latest []int
	times := map[string]int{}
	for _, m := range matches {
		words := w.requests[m.Index].Text
		if times[words]++; times[words] == 1 && len(latest) < limit {
			latest = append(latest, m.Index)
		}
	}
	for _, i := range latest {
		line := w.lineHead(i) + w.shown(i)
		if n := times[w.requests[i].Text]; n > 1 {
			line += fmt.Sprintf(" (×%d)", n)
		}
		if domain := w.domainOf(i); domain != "" {
			line += " (labelled " + domain + ")"
		}
		lines = append(lines, line)
	}
	return lines
}
