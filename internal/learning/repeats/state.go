package repeats

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ringi/internal/base/session"
	"ringi/internal/notes"
)

var stateFile = session.NewFile[state]("repeats")

// state is what repeat-detector remembers of a conversation. No other hook writes it.
type state struct {
	Headless   bool
	Stopped    bool   // the model has finished since the person last asked
	Pauses     int    // how many prompts came after the model had finished a turn
	LastDigest int64  // when the model was last given other sessions' requests
	Turn       string // the host's id of the latest prompt
	Scheduled  string // the hashes of the prompts that the model has scheduled
	Shown      string // for each line of the notes, the last request that the model was given
}

// changeState writes the state only if it has changed, since writing takes most of a hook's time.
// It calls change even if nothing can be stored, so that the prompt still gets its answer.
func changeState(in session.Session, change func(*state)) error {
	before, _ := stateFile.Read(in)
	s := before
	if change(&s); s == before {
		return nil
	}
	return stateFile.Write(in, s)
}

func scheduleMark(prompt string) string {
	return fmt.Sprintf("%016x ", hash(strings.TrimSpace(prompt)))
}

// schedule remembers a prompt even after the host has dropped it from its list, which it may do before it fires.
func (s *state) schedule(prompt string) {
	const most = 50
	if mark := scheduleMark(prompt); !strings.Contains(s.Scheduled, mark) {
		s.Scheduled = s.Scheduled[max(0, len(s.Scheduled)-most*len(mark)):] + mark
	}
}

func (s *state) isScheduled(prompt string) bool {
	return s.Scheduled != "" && strings.Contains(s.Scheduled, scheduleMark(prompt))
}

// lineMarks names, for each line of the notes, the last request on it.
func (w *Window) lineMarks() string {
	var marks []byte
	for i := range w.requests {
		if i+1 == len(w.requests) || !w.onOneLine(i, i+1) {
			marks = append(strconv.AppendUint(marks, w.mark(i), 36), ' ')
		}
	}
	return string(marks)
}

func (w *Window) onOneLine(i, j int) bool {
	return w.requests[i].Session == w.requests[j].Session && w.requests[i].Day == w.requests[j].Day
}

// mark identifies a request, so that the same words asked later count as another one.
func (w *Window) mark(i int) uint64 {
	r := &w.requests[i]
	if r.Unmasked { // its time comes from its line in the notes, and changes when the line grows
		return w.id(i).sum
	}
	return w.id(i).sum + uint64(r.Time.Unix())
}

// unshown reports which requests other sessions have made since the [Window.lineMarks] were taken.
func (w *Window) unshown(marks string) func(i int) bool {
	marked := map[string]bool{}
	for mark := range strings.FieldsSeq(marks) {
		marked[mark] = true
	}
	own, seen := notes.TagOf(w.session.ID), make([]bool, len(w.requests))
	for i := range slices.Backward(w.requests) {
		followed := i+1 < len(seen) && seen[i+1] && w.onOneLine(i, i+1)
		seen[i] = followed || w.requests[i].Session == own || marked[strconv.FormatUint(w.mark(i), 36)]
	}
	return func(i int) bool { return !seen[i] }
}
