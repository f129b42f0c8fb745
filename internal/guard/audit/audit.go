// Package audit judges the changes to files that the guard could not foresee, such as those of a script, a
// background job or an MCP tool.
//
// No call waits for it. Before a call, [Begin] only notes that the turn may write. After the call, [Auditor.Follow]
// runs in a hook that the client does not wait for. At the end of the turn, [Auditor.Finish] judges what is left,
// so a client without such hooks misses nothing.
//
// Git lists the files that differ from HEAD. Each is compared with git's version and with its record from the last
// audit, which holds a digest of the file and one entry for each match, but no text.
package audit

import (
	"context"
	"errors"
	"slices"
	"time"

	"ringi/internal/base/gitrepo"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/rule"
)

const (
	// timeLimit is how long one audit may take. The next one goes on with what is left.
	timeLimit = 100 * time.Second
	// Deadline is the deadline for a hook that audits. The timeouts in hooks.json are longer.
	Deadline = timeLimit + 10*time.Second
)

// Rules applies the rules in force to files, which it knows by their absolute paths.
type Rules interface {
	// Worktrees lists the projects at these folders that have a constraint on files.
	Worktrees(folders []string) []project.Project
	// Version changes whenever the rules do.
	Version() string

	// Watches reports whether any constraint could object to a change of the file.
	Watches(file string) bool
	// Protects reports whether a `path` constraint names the file, or the folder or something in it.
	Protects(path string, folder bool) bool
	// Scopes reports whether the scope of a `content` constraint names the file, or the folder or something in it.
	Scopes(path string, folder bool) bool

	// InText lists what the constraints find in a text, were it a new file.
	InText(file, text string) ([]Hit, error)
	// InIgnoredText is InText for a file that git ignores. Only a `content` constraint with a scope applies to it.
	InIgnoredText(file, text string) ([]Hit, error)
	// OnAct lists the `path` constraints that forbid an act on a file.
	OnAct(file string, act rule.When) ([]Hit, error)
	// Object words the objections for some of the hits of InText and OnAct.
	Object(f Finding, text string) ([]Objection, error)
}

// A Finding is what a change to one file breaks.
type Finding struct {
	File   string
	Act    rule.When // exactly one of Create, Change and Delete
	InText []Hit     // those that the change added
	Kept   []Hit     // the file's other hits, which must not be taken for those once they are gone
	OnAct  []Hit

	// Root and Blob say where the text is, if it was committed and the disk no longer shows it.
	Root, Blob string

	Was      string // the digest of the file before the change
	Agent    string // the subagent after whose call it was found, if any
	Repeated bool   // it has been reported before
	HeldOnce bool   // the end of the turn has been held for it
}

// An Objection is one constraint's objection to a change, in the user's language.
type Objection struct {
	Text  string
	Warns bool // its action is only `warn`
}

// An Auditor answers one event.
type Auditor struct {
	Call  hookio.Invocation
	Rules Rules
}

// Prepare records the files as a session or a turn finds them, so that what a person changed is not taken for the
// agent's work. It also judges what an interrupted turn has left.
func (a Auditor) Prepare() (host.Reply, error) {
	if a.Call.Name == host.SessionStart {
		if err := deleteOldCopies(a.Call.Home); err != nil {
			return host.Reply{}, err
		}
	} else if _, err := NewTurn(a.Call); err != nil { // the hooks of one event run in no fixed order
		return host.Reply{}, err
	}
	return a.inBackground()
}

// Follow judges what has changed, after a call that may have written.
func (a Auditor) Follow() (host.Reply, error) {
	if t, _ := turnFile.Read(a.Call.Session()); !slices.Contains(t.Due, a.Call.Tool.ID) {
		return host.Reply{}, nil
	}
	err := updateTurn(a.Call, func(t *turn) {
		t.Due = slices.DeleteFunc(t.Due, func(id string) bool { return id == a.Call.Tool.ID })
		t.endPeriods(a.Call, func(p period) bool { return p.Call == a.Call.Tool.ID })
	})
	if err != nil {
		return host.Reply{}, err
	}
	return a.inBackground()
}

// inBackground audits, and tells the model. The client may never pass that on, so the findings stay in the turn
// until the agent makes another call. Problems are kept for the end of the turn, where the user can be told.
func (a Auditor) inBackground() (host.Reply, error) {
	if len(a.worktrees()) == 0 {
		return host.Reply{}, nil
	}
	asked := time.Now().UnixNano()
	var found result
	err := a.alone(timeLimit, func(ctx context.Context) (err error) {
		// Of the audits that queue up behind a slow one, the first does the work of all.
		if t, _ := turnFile.Read(a.Call.Session()); t.AuditedAt < asked {
			found, err = a.audit(ctx)
		}
		return err
	})
	if len(found.objections) == 0 {
		return host.Reply{}, err
	}
	return host.Reply{Context: toModel(a.Call, found.objections)}, err
}

// Finish answers Stop. It judges all that is left, and sends the agent back once if it may not have been told of a
// breach that still stands. After that, and of what could not be judged, it tells the user.
func (a Auditor) Finish() (host.Reply, error) { return a.finishWithin(timeLimit) }

func (a Auditor) finishWithin(limit time.Duration) (host.Reply, error) {
	if t, _ := turnFile.Read(a.Call.Session()); t.Since == 0 && len(t.Untold) == 0 {
		return host.Reply{}, nil
	}
	var reply host.Reply
	err := a.alone(limit, func(ctx context.Context) error {
		before, _ := turnFile.Read(a.Call.Session())
		found, auditErr := a.audit(ctx)
		objections, err := a.standing(ctx, before.Untold)
		objections = append(objections, found.objections...)
		hold := !before.Held && slices.ContainsFunc(objections, func(o Objection) bool { return !o.Warns })
		var gaps []string
		saveErr := updateTurn(a.Call, func(t *turn) {
			gaps = t.Gaps
			t.stop(hold, found.complete, a.Call.Busy)
		})
		// Block the stop only once that is stored, or it could be blocked for ever.
		if hold && saveErr == nil {
			reply.Block, objections = toModel(a.Call, objections), nil
		}
		reply.Notice = toUser(a.Call, objections, gaps)
		return errors.Join(auditErr, err, saveErr)
	})
	if err != nil && reply.Block == "" && reply.Notice == "" {
		// The hook's own report of a failure comes only once in a session.
		return host.Reply{Notice: toUser(a.Call, nil, []string{a.Call.Home.Language().Explain(err)})}, nil
	}
	return reply, err
}

// alone runs work while no other audit of the session runs.
func (a Auditor) alone(limit time.Duration, work func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), a.Call.Home.TimeLimit(limit))
	defer cancel()
	if err := a.Call.Home.Ensure(); err != nil {
		return err
	}
	return safefile.LockedWithin(a.Call.Home.TimeLimit(timeLimit), a.Call.Session().Path("auditing.lock"), func() error { return work(ctx) })
}

// worktrees lists the session's own, and those in which the turn has run something.
func (a Auditor) worktrees() []project.Project {
	t, _ := turnFile.Read(a.Call.Session())
	folders := []string{a.Call.Cwd}
	for _, w := range t.Worktrees {
		folders = append(folders, w.Root)
	}
	return a.Rules.Worktrees(folders)
}

// A result is what one audit found.
type result struct {
	findings   []Finding
	objections []Objection
	gaps       []string // why some files were not judged
	complete   bool     // false if another audit may get further
}

// audit scans each worktree and the repositories nested in it, and stores what it found.
func (a Auditor) audit(ctx context.Context) (result, error) {
	began := time.Now().UnixNano()
	t, _ := turnFile.Read(a.Call.Session())
	spent := slices.DeleteFunc(t.Credits, func(c credit) bool { return !c.isUsed() })
	found := result{complete: true}
	var scans []*scan
	for queue := a.worktrees(); len(queue) > 0; queue = queue[1:] {
		if slices.ContainsFunc(scans, func(s *scan) bool { return s.worktree.Root == queue[0].Root }) {
			continue
		}
		s := newScan(a, queue[0], &found)
		if err := s.run(ctx); ctx.Err() != nil {
			found.complete = false
			s.gap(lang.Errorf("it was cut short after %d seconds, and goes on in the next turn", int(timeLimit.Seconds())))
		} else if err != nil {
			s.gap(err)
		}
		scans, queue = append(scans, s), append(queue, s.nested...)
	}
	// The findings are stored first: once a file is in the baseline, it is not judged again.
	err := updateTurn(a.Call, func(t *turn) { t.add(found, spent, began) })
	for _, s := range scans {
		if err == nil {
			err = s.save()
		}
	}
	return found, err
}

// standing words the findings that have not been put right since.
func (a Auditor) standing(ctx context.Context, findings []Finding) (objections []Objection, problems error) {
	for _, f := range findings {
		now, err := readVersion(f.File)
		if f.Blob != "" {
			var blobs map[string]string
			blobs, err = gitrepo.At(f.Root, a.Call.Home.Env).Blobs(ctx, []string{f.Blob})
			now = versionOf([]byte(blobs[f.Blob]))
		}
		if err != nil || now.digest == f.Was {
			continue // the scan reports a file that cannot be read
		}
		hits, err := a.Rules.InText(f.File, now.text)
		hits = without(hits, f.Kept)
		f.InText, f.Repeated = without(hits, without(hits, f.InText)), true
		still, objectErr := a.Rules.Object(f, now.text)
		objections, problems = append(objections, still...), errors.Join(problems, err, objectErr)
	}
	return objections, problems
}
