// Package job makes sure that files follow a decision, even if the process dies halfway.
//
// A job is written to disk before the decisions reach the ledger, and deleted once their
// files are written. A later process finishes any job that it finds.
package job

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"ringi/internal/approval"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/item"
	"ringi/internal/knowledge/refresh"
	"ringi/internal/review"
	"ringi/internal/review/itemfile"
	"ringi/internal/review/proposing"
	"ringi/internal/team"
)

// A Job lists decisions whose files have yet to be updated.
type Job struct {
	Root      string            `json:"root"` // the worktree in which the person decided
	Decisions []review.Decision `json:"tickets"`
	Signed    []team.Envelope   `json:"signed,omitempty"`
	path      string
}

func dir(w *review.Workspace, key project.Key) string { return filepath.Join(key.Dir(w.Home), "jobs") }

// Begin writes a job to disk. Call it under the workspace's lock, before the decisions are added to the ledger.
func Begin(w *review.Workspace, key project.Key, decisions []review.Decision, signed []*team.Signed) (Job, error) {
	j := Job{Root: w.Project.Root, Decisions: decisions, path: filepath.Join(dir(w, key), fmt.Sprintf("%016x.json", rand.Uint64()))}
	for _, s := range signed {
		j.Signed = append(j.Signed, s.Envelope)
	}
	data, err := json.Marshal(j)
	if err != nil {
		return Job{}, err
	}
	return j, safefile.Write(j.path, data, safefile.Private)
}

// Delete removes the job from disk.
func (j Job) Delete() error { return safefile.Remove(j.path) }

// recordedStatements returns the job's statements whose decisions reached the ledger. Only those may be published.
func (j Job) recordedStatements(ledger *approval.Ledger) (signed []*team.Signed) {
	for _, envelope := range j.Signed {
		if s, _ := envelope.Open(); s != nil && ledger.StatementRefs()[s.StatementRef()] {
			signed = append(signed, s)
		}
	}
	return signed
}

// Finish publishes the job's statements and updates its files. It skips a decision that never reached the ledger, or
// that a later one replaced. The job is deleted unless an outcome has an error.
func (j Job) Finish(w *review.Workspace, key project.Key) ([]review.Outcome, error) {
	ledger, err := w.Ledger(key)
	if err != nil {
		return nil, err
	}
	signed := j.recordedStatements(ledger)
	publishErr := team.Checkout(w.Project.Root).Publish(signed)
	outcomes := make([]review.Outcome, len(j.Decisions))
	for i, d := range j.Decisions {
		outcomes[i].Decision = d
		rec := review.Record{Record: ledger.Record(d.ID), Key: key}
		if e, ok := lastDecision(rec.Record); ok && e.Act == d.Act && e.Digest == d.Digest {
			outcomes[i].Note, outcomes[i].Err = itemfile.In(w).Apply(rec, e)
			outcomes[i].Note = itemfile.In(w).UpdateExports(ledger, rec, outcomes[i].Note)
			recordBaseline(w, rec, e)
		}
		if d.Act == approval.Erase && rec.Record != nil {
			outcomes[i].Err = errors.Join(outcomes[i].Err, w.Store(key).DropErased(d.ID))
		}
		if outcomes[i].Signed = StatementRefOf(signed, d.ID) != ""; outcomes[i].Signed {
			outcomes[i].Err = errors.Join(outcomes[i].Err, publishErr)
		}
		if d.Draft {
			outcomes[i].Err = errors.Join(outcomes[i].Err, proposing.DraftsOf(w).Delete(d.ID))
		}
	}
	if slices.ContainsFunc(outcomes, func(o review.Outcome) bool { return o.Err != nil }) {
		return outcomes, nil
	}
	return outcomes, j.Delete()
}

// recordBaseline notes what a newly approved scope matches, so that ringi can tell when it no longer matches anything.
func recordBaseline(w *review.Workspace, rec review.Record, decision approval.Entry) {
	if !decision.Act.Enacts() || rec.Personal() {
		return
	}
	if it, err := w.Read(rec, rec.InForce()); err == nil {
		_ = refresh.Baseline(w.Home, w.Project, it) // at worst, a refresh is suggested needlessly
	}
}

func lastDecision(r *approval.Record) (approval.Entry, bool) {
	if r != nil {
		for _, e := range slices.Backward(r.History) {
			if e.Act.Decides() {
				return e, true
			}
		}
	}
	return approval.Entry{}, false
}

// Unfinished lists the paths of the jobs that are still on disk. [FinishAll] finishes them.
func Unfinished(w *review.Workspace, key project.Key) (paths []string) {
	entries, _ := os.ReadDir(dir(w, key)) // a missing folder has no jobs
	for _, entry := range entries {
		paths = append(paths, filepath.Join(dir(w, key), entry.Name()))
	}
	return paths
}

// FinishAll finishes the jobs that other processes left behind.
func FinishAll(w *review.Workspace, key project.Key) error {
	paths := Unfinished(w, key)
	if len(paths) == 0 {
		return nil
	}
	return w.Locked(key, func() (err error) {
		w.Invalidate(key) // another process may have changed the ledger while this one waited for the lock
		for _, path := range paths {
			err = errors.Join(err, resume(w, key, path))
		}
		return err
	})
}

func resume(w *review.Workspace, key project.Key, path string) error {
	j := Job{path: path}
	data, err := safefile.ReadIfExists(path)
	if err != nil {
		return err
	}
	if json.Unmarshal(data, &j) != nil {
		return j.Delete() // it was finished meanwhile, or interrupted before the ledger was changed
	}
	if _, err := os.Stat(j.Root); err == nil && key != project.Personal && j.Root != w.Project.Root {
		return nil // the job belongs to another worktree, which will finish it
	}
	outcomes, err := j.Finish(w, key)
	for _, o := range outcomes {
		err = errors.Join(err, o.Err)
	}
	return err
}

// StatementRefOf returns the reference to the statement about an item, or "" if there is none.
func StatementRefOf(signed []*team.Signed, id item.ID) string {
	for _, s := range signed {
		if s.Item == id {
			return s.StatementRef()
		}
	}
	return ""
}
