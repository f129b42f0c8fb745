package repeats

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/slate"
	"ringi/internal/notes"
)

const (
	stateFile   = "repeats"
	stateFormat = "1 %t %t %d %d %q %q"
)

// state is where a conversation stands. Only repeat-detector writes it.
type state struct {
	headless  bool
	stopped   bool   // the model has finished since the person last asked
	pauses    int    // how often they have asked after that
	briefed   int64  // when the model was last given other sessions' requests
	turn      string // the host's id of the latest prompt
	scheduled string // the hashes of the prompts that the model has scheduled
	shown     string // how much of each line of the notes the model has had
}

func readState(session home.Session) state {
	head, shown, _ := strings.Cut(slate.Read(session, stateFile), "\n")
	s := state{shown: shown}
	if _, err := fmt.Sscanf(head, stateFormat, &s.headless, &s.stopped, &s.pauses, &s.briefed, &s.turn, &s.scheduled); err != nil {
		return state{}
	}
	return s
}

// changeState writes only a change, since most of a hook's time goes on writing.
func changeState(session home.Session, change func(*state)) error {
	before := readState(session)
	s := before
	if change(&s); s == before {
		return nil
	}
	head := fmt.Sprintf(stateFormat, s.headless, s.stopped, s.pauses, s.briefed, s.turn, s.scheduled)
	return slate.Write(session, stateFile, []byte(head+"\n"+s.shown))
}

func scheduleMark(prompt string) string {
	return fmt.Sprintf("%016x ", hash(strings.TrimSpace(prompt)))
}

// schedule remembers a prompt even after the host has dropped it from its list, which it may do before it fires.
func (s *state) schedule(prompt string) {
	const most = 50
	if mark := scheduleMark(prompt); !strings.Contains(s.scheduled, mark) {
		s.scheduled = s.scheduled[max(0, len(s.scheduled)-most*len(mark)):] + mark
	}
}

func (s *state) isScheduled(prompt string) bool {
	return s.scheduled != "" && strings.Contains(s.scheduled, scheduleMark(prompt))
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

// mark tells a request from the same words asked again.
func (w *Window) mark(i int) uint64 {
	r := &w.requests[i]
	if r.Unmasked { // its time is its line's, and moves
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
