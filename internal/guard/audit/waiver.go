package audit

import (
	"path/filepath"
	"slices"
	"time"

	"ringi/internal/base/project"
	"ringi/internal/host/hookio"
)

// A Waiver says that a `path` constraint allows whatever one call writes in a project, as its `unless` names the command.
type Waiver struct {
	Root       string
	Constraint string // as in a [Hit]
}

// A period is the time for which a waiver's call ran, by the disk's clock. An audit may come
// several calls late, so only the time of a change tells which of them made it.
type period struct {
	Waiver
	Call, Agent string
	From, Until int64 // Until is 0 while the call may be running
}

func (p period) isOpen() bool { return p.Until == 0 }

// waive starts a period for each waiver.
func (t *turn) waive(call hookio.Invocation, waivers []Waiver) {
	const most = 200
	for _, w := range waivers {
		t.Periods = append(t.Periods[max(0, len(t.Periods)-most):], period{Waiver: w, Call: call.Tool.ID, Agent: call.AgentID, From: diskTime(call)})
	}
}

// endPeriods ends the open periods of the calls that are known to be over.
func (t *turn) endPeriods(call hookio.Invocation, isOver func(period) bool) {
	for i, p := range t.Periods {
		if p.isOpen() && isOver(p) {
			t.Periods[i].Until = diskTime(call)
			awaitTick(call, t.Periods[i].Until)
		}
	}
}

// awaitTick waits briefly for the disk's clock to pass a time. It moves in steps of
// some milliseconds, so what the next call writes could otherwise bear that same time.
func awaitTick(call hookio.Invocation, since int64) {
	const tries = 20
	for range tries {
		if diskTime(call) > since {
			return
		}
		time.Sleep(time.Millisecond)
	}
}

// unwaived leaves out the hits of the constraints that allowed the call which last changed a file.
func (s *scan) unwaived(ch *change, hits []Hit) []Hit {
	changed := ch.stamp
	for folder := ch.file; changed == (stamp{}) && project.Within(s.worktree.Root, filepath.Dir(folder)); changed = stampOf(folder) {
		folder = filepath.Dir(folder) // deleting a file changes its folder
	}
	return slices.DeleteFunc(hits, func(h Hit) bool {
		return slices.ContainsFunc(s.turn.Periods, func(p period) bool {
			return p.Constraint == h.Constraint && project.Within(p.Root, ch.file) &&
				p.From <= changed.Touched && (p.isOpen() || changed.Touched <= p.Until)
		})
	})
}
