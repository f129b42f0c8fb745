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

// A Job is the files that some decisions are to change. It is on disk from before
// the ledger's lines until the files have followed, so one cut short can be finished.
type Job struct {
	Root      string            `json:"root"` // the worktree in which the person decided
	Decisions []review.Decision `json:"tickets"`
	Signed    []team.Envelope   `json:"signed,omitempty"`
	path      string
}

func dir(w *review.Workspace, key project.Key) string { return filepath.Join(key.Dir(w.Home), "jobs") }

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

// entered is the job's statements whose decisions reached the ledger. No other may leave the home.
func (j Job) entered(ledger *approval.Ledger) (signed []*team.Signed) {
	for _, envelope := range j.Signed {
		if s, _ := envelope.Open(); s != nil && ledger.StatementRefs()[s.StatementRef()] {
			signed = append(signed, s)
		}
	}
	return signed
}

// Finish makes the files follow each decision of the job that reached the ledger and is still the last word.
func (j Job) Finish(w *review.Workspace, key project.Key) ([]review.Outcome, error) {
	ledger, err := w.Ledger(key)
	if err != nil {
		return nil, err
	}
	signed := j.entered(ledger)
	publishErr := team.Checkout(w.Project.Root).Publish(signed)
	outcomes := make([]review.Outcome, len(j.Decisions))
	for i, t := range j.Decisions {
		outcomes[i].Decision = t
		if e, ok := lastDecision(ledger.Record(t.ID)); ok && e.Act == t.Act && e.Digest == t.Digest {
			outcomes[i].Note, outcomes[i].Err = itemfile.In(w).Apply(review.Record{Record: ledger.Record(t.ID), Key: key}, e)
			recordBaseline(w, review.Record{Record: ledger.Record(t.ID), Key: key}, e)
		}
		if t.Act == approval.Erase && ledger.Record(t.ID) != nil {
			outcomes[i].Err = errors.Join(outcomes[i].Err, w.Store(key).DropErased(t.ID))
		}
		if outcomes[i].Signed = StatementRefOf(signed, t.ID) != ""; outcomes[i].Signed {
			outcomes[i].Err = errors.Join(outcomes[i].Err, publishErr)
		}
		if t.Draft {
			outcomes[i].Err = errors.Join(outcomes[i].Err, proposing.DraftsOf(w).Delete(t.ID))
		}
	}
	if slices.ContainsFunc(outcomes, func(o review.Outcome) bool { return o.Err != nil }) {
		return outcomes, nil
	}
	return outcomes, j.Delete()
}

// recordBaseline notes what a newly approved scope matches, so that ringi can tell when it no longer matches anything.
func recordBaseline(w *review.Workspace, f review.Record, decision approval.Entry) {
	if !decision.Act.Enacts() || f.Personal() {
		return
	}
	if it, err := w.Read(f, f.InForce()); err == nil {
		_ = refresh.Baseline(w.Home, w.Project, it) // at worst a refresh is suggested for nothing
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

// Unfinished lists the files of the decisions whose work is not done. [FinishAll] finishes them.
func Unfinished(w *review.Workspace, key project.Key) (paths []string) {
	entries, _ := os.ReadDir(dir(w, key)) // no folder is no jobs
	for _, entry := range entries {
		paths = append(paths, filepath.Join(dir(w, key), entry.Name()))
	}
	return paths
}

// FinishAll completes what other processes left undone.
func FinishAll(w *review.Workspace, key project.Key) error {
	left := Unfinished(w, key)
	if len(left) == 0 {
		return nil
	}
	return w.Locked(key, func() (err error) {
		w.Invalidate(key) // a job that was at work a moment ago has changed it
		for _, path := range left {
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
		return j.Delete() // finished meanwhile, or cut short before the ledger was touched
	}
	if _, err := os.Stat(j.Root); err == nil && key != project.Personal && j.Root != w.Project.Root {
		return nil // another worktree's
	}
	outcomes, err := j.Finish(w, key)
	for _, o := range outcomes {
		err = errors.Join(err, o.Err)
	}
	return err
}

func StatementRefOf(signed []*team.Signed, id item.ID) string {
	for _, s := range signed {
		if s.Item == id {
			return s.StatementRef()
		}
	}
	return ""
}
