package repeats

import (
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
)

// Start answers SessionStart with the digest.
func Start(call hookio.Invocation) (host.Reply, error) {
	var reply host.Reply
	w, readErr := openFor(call)
	err := changeState(call.Session(), func(s *state) {
		s.Headless, s.LastDigest = call.ClientSession().Headless, call.Home.Now().Unix()
		s.Stopped = s.Stopped || call.Start == host.Resumed
		if w != nil && len(w.requests) > 0 {
			reply.Context, s.Shown = w.digest(startHeading, reminder(w.postponed(true)), func(int) bool { return true }), w.lineMarks()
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
	return host.Reply{}, err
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
	if words, ok := notes.RequestText(message); ok && message.Command() == "" {
		now := call.Home.Now()
		request := notes.Request{Day: workday.Of(now), Time: now, Session: notes.TagOf(call.SessionID), Text: words, Continues: midTurn}
		said = append(said, w.lookAlikes(request))
		err = errors.Join(err, w.recent.AddPending(request))
	}
	if atPause {
		said = append(said, w.update(s))
	}
	return strings.TrimSpace(strings.Join(said, "\n\n")), err
}

// update is other sessions' new requests, at most hourly, and the offers that were put off.
func (w *Window) update(s *state) string {
	now, postponed := w.home.Now(), reminder(w.postponed(false))
	if now.Sub(time.Unix(s.LastDigest, 0)).Abs() >= updateEvery {
		if update := w.digest(updateHeading, postponed, w.unshown(s.Shown)); update != "" {
			s.LastDigest, s.Shown = now.Unix(), w.lineMarks()
			return update
		}
	}
	if postponed == "" {
		return ""
	}
	return "ringi: " + strings.TrimSpace(postponed) + "\nUse the skill ringi:agent-learning for it."
}

// lookAlikes quotes the earlier requests that most resemble a new one. It is "" if none does.
func (w *Window) lookAlikes(request notes.Request) string {
	if len(w.requests) == 0 {
		return ""
	}
	matches := w.search().Like(request.Text)
	if request.Continues { // the current task is not an earlier occasion
		currentTask := w.turn(len(w.requests) - 1)
		matches = slices.DeleteFunc(matches, func(m lookalike.Match) bool {
			return m.Index >= currentTask && w.requests[m.Index].Session == request.Session
		})
	}
	var latest []int
	times := map[string]int{}
	for _, m := range matches {
		words := w.requests[m.Index].Text
		if times[words]++; times[words] == 1 && len(latest) < maxLookAlikes {
			latest = append(latest, m.Index)
		}
	}
	if latest == nil {
		return ""
	}
	var said strings.Builder
	said.WriteString(lookAlikeHeading + w.noAgents())
	for _, i := range latest {
		said.WriteString(w.lineHead(i) + w.shown(i))
		if n := times[w.requests[i].Text]; n > 1 {
			fmt.Fprintf(&said, " (×%d)", n)
		}
		if domain := w.domainOf(i); domain != "" {
			said.WriteString(" (labelled " + domain + ")")
		}
	}
	return said.String()
}
