package audit

import (
	"os"
	"slices"
	"strings"

	"ringi/internal/base/project"
	"ringi/internal/base/session"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
)

// A turn is what the audit knows of the work since the person's last prompt. It is small, since each call reads it.
type turn struct {
	// Since is when the first call that may write began, or 0. It goes by the disk's clock, as the files' times do.
	Since     int64
	Worktrees []visited
	Due       []string // the ids of the calls after which an audit is due
	AuditedAt int64    // when the last complete audit began

	Sources []source // where the turn's git commands have taken text from
	Stashed bool     // it has put changes aside, which may come back
	Credits []credit
	Periods []period

	Untold []Finding // what the model may not have been told
	Gaps   []string  // why some files were not judged, for the user

	Held       bool // the agent has been sent back
	Ended      bool // all was judged, and the agent was let go
	Background bool // a job may outlive its turn; this lasts for the session
}

// A visited is a worktree in which the turn may have written.
type visited struct {
	Root    string
	Log     string // the file of HEAD's reflog
	LogSize int64  // before the turn's first call there
	Head    string // the commit before that call, if there is no reflog
}

// A credit is a breach that the guard saw coming and let through, with a warning or a person's consent.
type credit struct {
	Path       string // of a file or a folder
	Constraint string
	Count      int
	Agent      string
	Stamp      stamp // of the file before the call; zero for a folder
	Folder     bool
}

// isUsed reports whether the call has run. The person may have said no to it.
func (c credit) isUsed() bool { return c.Folder || stampOf(c.Path) != c.Stamp }

var (
	turnFile = session.NewFile[turn]("turn")
	// clockFile is written to read the disk's clock.
	clockFile = session.NewFile[bool]("clock")
)

func updateTurn(call hookio.Invocation, change func(*turn)) error {
	return turnFile.Update(call.Session(), func(t turn) turn {
		change(&t)
		return t
	})
}

// A Passed is an objection of the guard's that did not stop a call.
type Passed struct {
	File       toolcall.File
	Constraint string // as in a [Hit]
	Count      int    // of its matches
}

// Begin notes, at PreToolUse, a call that the guard has not refused. It looks at no file of the worktrees.
func Begin(call hookio.Invocation, planned toolcall.Analysis, worktrees []project.Project, passed []Passed, waivers []Waiver) error {
	writes := mayWrite(planned)
	if !writes && len(passed) == 0 {
		if t, _ := turnFile.Read(call.Session()); len(t.Untold)+len(t.Credits) == 0 {
			return nil
		}
	}
	return updateTurn(call, func(t *turn) {
		// The client gives the model a background hook's reply together with the result of its next call.
		t.Untold = slices.DeleteFunc(t.Untold, func(f Finding) bool { return call.AgentID == "" && f.Agent == "" && !f.HeldOnce })
		t.Credits = slices.DeleteFunc(t.Credits, func(c credit) bool { return c.Agent == call.AgentID && !c.isUsed() })
		for _, p := range passed {
			t.Credits = append(t.Credits, credit{p.File.Path, p.Constraint, p.Count, call.AgentID, stampOf(p.File.Path), p.File.Folder})
		}
		if writes {
			// Without a background hook, only the next command shows that the last is over. A read may run beside it.
			t.endPeriods(call, func(p period) bool { return p.Agent == call.AgentID })
			t.open(call, worktrees)
			t.waive(call, waivers)
			t.noteGit(planned.Script, worktrees)
			t.Background = t.Background || startsJob(planned.Command)
		}
	})
}

// mayWrite reports whether a call can change files in a way that the guard has not judged in full.
func mayWrite(planned toolcall.Analysis) bool {
	if planned.Runs() {
		return planned.Script.Unforeseen || slices.ContainsFunc(planned.Files, func(f toolcall.File) bool { return f.Act != rule.Read })
	}
	return planned.Skill != "" || planned.IsMCP() && !planned.IsOwn() // a skill's text may hold commands
}

// startsJob reports whether a command may go on after its call. A wrong yes costs only an audit in each turn.
func startsJob(c host.Command) bool {
	return c.Background || strings.Contains(strings.NewReplacer("&&", "", ">&", "", "&>", "", "|&", "").Replace(c.Line), "&")
}

// Folders lists where a call starts, and the other folders in which it runs something.
func Folders(planned toolcall.Analysis) []string {
	const most = 16
	folders := []string{planned.Cwd}
	for _, c := range planned.Script.Commands {
		if dir := c.WorkDir(); dir != "" && len(folders) < most && !slices.Contains(folders, dir) {
			folders = append(folders, dir)
		}
	}
	return folders
}

// open notes that a call is about to write in some worktrees.
func (t *turn) open(call hookio.Invocation, worktrees []project.Project) {
	if t.Ended && !t.Background {
		t.restart(call)
	}
	if t.Ended = false; t.Since == 0 {
		t.Since = diskTime(call)
	}
	for _, w := range worktrees {
		if !slices.ContainsFunc(t.Worktrees, func(v visited) bool { return v.Root == w.Root }) {
			t.Worktrees = append(t.Worktrees, visit(call, w.Root, headLog(w)))
		}
	}
	const mostDue = 32 // a client without background hooks takes none away
	if !slices.Contains(t.Due, call.Tool.ID) {
		t.Due = append(t.Due[max(0, len(t.Due)-mostDue):], call.Tool.ID)
	}
}

// NewTurn answers UserPromptSubmit. What changed since the last turn ended is a person's work, and is not judged.
func NewTurn(call hookio.Invocation) (host.Reply, error) {
	if t, _ := turnFile.Read(call.Session()); !t.Ended && !t.Held || call.TaskReport {
		return host.Reply{}, nil
	}
	return host.Reply{}, updateTurn(call, func(t *turn) {
		if t.Held = false; t.Ended {
			t.restart(call)
		}
	})
}

// restart forgets a turn that has ended. While a job may be running, the next is audited from its start.
func (t *turn) restart(call hookio.Invocation) {
	next := turn{Credits: t.Credits, Untold: t.Untold, Gaps: t.Gaps, Background: t.Background}
	if t.Background {
		next.Since = diskTime(call)
		for _, v := range t.Worktrees {
			next.Worktrees = append(next.Worktrees, visit(call, v.Root, v.Log))
		}
	}
	*t = next
}

// diskTime is the time that a file written now would get. The system's clock may be ahead of that.
func diskTime(call hookio.Invocation) int64 {
	_ = clockFile.Write(call.Session(), true) // the turn cannot be stored either, and that is reported
	now, _ := clockFile.Modified(call.Session())
	return now.UnixNano()
}

// add stores the result of an audit. spent are the credits of the changes that it has seen.
func (t *turn) add(found result, spent []credit, began int64) {
	t.Untold = append(t.Untold, found.findings...)
	for _, gap := range found.gaps {
		if t.Since != 0 && !slices.Contains(t.Gaps, gap) {
			t.Gaps = append(t.Gaps, gap)
		}
	}
	if found.complete {
		t.AuditedAt = began
		t.Credits = slices.DeleteFunc(t.Credits, func(c credit) bool { return slices.Contains(spent, c) })
	}
}

// stop notes that the agent is held or let go. busy says that the client still runs a job for it.
func (t *turn) stop(hold, complete, busy bool) {
	t.Held, t.Ended, t.Gaps, t.Background = hold, complete && !hold, nil, t.Background || busy
	if !hold {
		t.Untold = nil
	}
	for i := range t.Untold {
		t.Untold[i].HeldOnce = true
	}
}

// A stamp changes whenever a file does. It is zero if there is no file.
type stamp struct{ Size, Modified, Touched int64 }

func stampOf(file string) stamp {
	info, err := os.Lstat(file)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano(), lastTouched(file, info).UnixNano()}
}
