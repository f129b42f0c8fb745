// Package refresh keeps the tasks that ask for an approved item to be looked at again.
//
// A task changes nothing: it is dismissed, or answered with a proposal, and
// the approved text stands until a person approves another.
package refresh

import (
	"slices"
	"strings"
	"time"

	"ringi/internal/approval"
	"ringi/internal/approval/journal"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/item"
)

// Cause is why an item may no longer be right.
type Cause string

// The causes. ringi notices the last three by itself.
const (
	Outdated      Cause = "outdated"
	Incorrect     Cause = "incorrect"
	Unclear       Cause = "unclear"
	Conflict      Cause = "conflict"
	ScopeEmpty    Cause = "scope-empty"
	EvidenceGone  Cause = "evidence-gone"
	SourceChanged Cause = "source-changed"
)

// ParseCause reads the name of a cause, in any letter case. None is [Outdated].
func ParseCause(name string) (Cause, error) {
	cause := Cause(strings.ToLower(strings.TrimSpace(name)))
	switch cause {
	case "":
		return Outdated, nil
	case Outdated, Incorrect, Unclear, Conflict, ScopeEmpty, EvidenceGone, SourceChanged:
		return cause, nil
	}
	return "", lang.Errorf("%q is not a cause", name).
		WithHint("write outdated, incorrect, unclear, conflict, scope-empty or evidence-gone, and put the detail in the note")
}

// State is how far a task has come.
type State string

// The states.
const (
	Open      State = "open"
	Answered  State = "answered" // by a proposal that waits for a person
	Resolved  State = "resolved" // the item was changed or retired since
	Dismissed State = "dismissed"
)

// In names the state in l.
func (s State) In(l lang.Language) string {
	return l.Term("task", string(s))
}

// ID names a task.
type ID string

// A Request is what someone asks for.
type Request struct {
	Item  item.ID `json:"item"`
	Cause Cause   `json:"cause"`
	Note  string  `json:"note"`
	Patch string  `json:"patch,omitempty"` // a unified diff of the item's text; nobody has approved it
}

// A Task is a request, and what became of it.
type Task struct {
	ID ID
	Request
	Base  item.Digest // the version that it is about
	By    approval.Actor
	At    time.Time
	State State

	Dismissal string // the reason, if one was given
	dropped   bool   // ringi dropped it, since the cause had passed
	since     int
	key       project.Key
}

// Personal reports whether the item is in the personal ledger.
func (t Task) Personal() bool { return t.key == project.Personal }

// Unfinished reports whether the task is open, or its answer still waits.
func (t Task) Unfinished() bool { return t.State == Open || t.State == Answered }

// A change is one change to a task.
type change struct {
	Task    ID          `json:"task"`
	Verb    verb        `json:"verb"`
	Request Request     `json:"request,omitzero"`
	Base    item.Digest `json:"base,omitempty"`
	Since   int         `json:"since,omitempty"` // how many entries the item's history had
	Reason  string      `json:"reason,omitempty"`
}

type verb string

const (
	request verb = "request"
	answer  verb = "answer"
	dismiss verb = "dismiss"
	drop    verb = "lapse"
)

type entry = journal.Entry[change]

// replay computes the tasks from their journal and from the ledger, so a decision on an item needs to write nothing here.
func (s taskList) replay(history []entry) []Task {
	var tasks []Task
	at := map[ID]int{}
	for _, e := range history {
		a := e.Act
		i, known := at[a.Task]
		switch {
		case a.Verb == request:
			at[a.Task] = len(tasks)
			tasks = append(tasks, Task{ID: a.Task, Request: a.Request, Base: a.Base, By: e.By, At: e.At, State: Open, since: a.Since, key: s.key})
		case known && a.Verb == answer:
			tasks[i].State, tasks[i].since = Answered, a.Since
		case known:
			tasks[i].State, tasks[i].Dismissal, tasks[i].dropped = Dismissed, a.Reason, a.Verb == drop
		}
	}
	for i, t := range tasks {
		tasks[i].State = t.stateGiven(s.ledger.Record(t.Item))
	}
	return tasks
}

// stateGiven applies the item's later history to a task. The task opens again if its proposal was rejected, withdrawn or
// expired. An approval resolves it only if it had been answered.
func (t Task) stateGiven(r *approval.Record) State {
	if t.State == Dismissed {
		return Dismissed
	}
	if r == nil {
		return Resolved
	}
	state := t.State
	for _, e := range r.History[min(t.since, len(r.History)):] {
		switch {
		case e.Act == approval.Retire || e.Act == approval.Erase || e.Act == approval.Approve && state == Answered:
			return Resolved
		case slices.Contains([]approval.Act{approval.Reject, approval.Expire, approval.Withdraw}, e.Act):
			state = Open
		}
	}
	return state
}
