package review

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
	"ringi/internal/knowledge/refresh"
	"ringi/internal/team"
)

// A job is the files that some decisions are to change. It is on disk from before
// the ledger's lines until the files have followed, so one cut short can be finished.
type job struct {
	Root      string          `json:"root"` // the worktree in which the person decided
	Decisions []Decision      `json:"tickets"`
	Signed    []team.Envelope `json:"signed,omitempty"`
	path      string
}

func (d *Workspace) jobsDir(key project.Key) string { return filepath.Join(key.Dir(d.Home), "jobs") }

func (d *Workspace) beginJob(key project.Key, decisions []Decision, signed []*team.Signed) (job, error) {
	j := job{Root: d.Project.Root, Decisions: decisions, path: filepath.Join(d.jobsDir(key), fmt.Sprintf("%016x.json", rand.Uint64()))}
	for _, s := range signed {
		j.Signed = append(j.Signed, s.Envelope)
	}
	data, err := json.Marshal(j)
	if err != nil {
		return job{}, err
	}
	return j, safefile.Write(j.path, data, safefile.Private)
}

func (j job) abandon() error { return safefile.Remove(j.path) }

// entered is the job's statements whose decisions reached the ledger. No other may leave the home.
func (j job) entered(ledger *approval.Ledger) (signed []*team.Signed) {
	for _, envelope := range j.Signed {
		if s, _ := envelope.Open(); s != nil && ledger.StatementRefs()[s.StatementRef()] {
			signed = append(signed, s)
		}
	}
	return signed
}

// finish makes the files follow each decision of the job that reached the ledger and is still the last word.
func (d *Workspace) finish(key project.Key, j job) ([]Outcome, error) {
	ledger, err := d.Ledger(key)
	if err != nil {
		return nil, err
	}
	signed := j.entered(ledger)
	publishErr := team.Checkout(d.Project.Root).Publish(signed)
	outcomes := make([]Outcome, len(j.Decisions))
	for i, t := range j.Decisions {
		outcomes[i].Decision = t
		if e, ok := lastDecision(ledger.Record(t.ID)); ok && e.Act == t.Act && e.Digest == t.Digest {
			outcomes[i].Note, outcomes[i].Err = d.follow(Filed{ledger.Record(t.ID), key}, e)
			d.watch(Filed{ledger.Record(t.ID), key}, e)
		}
		if t.Act == approval.Erase && ledger.Record(t.ID) != nil {
			outcomes[i].Err = errors.Join(outcomes[i].Err, d.Store(key).DropErased(t.ID))
		}
		if outcomes[i].Signed = statementRefOf(signed, t.ID) != ""; outcomes[i].Signed {
			outcomes[i].Err = errors.Join(outcomes[i].Err, publishErr)
		}
		if t.Draft {
			outcomes[i].Err = errors.Join(outcomes[i].Err, d.dropDraft(t.ID))
		}
	}
	if slices.ContainsFunc(outcomes, func(o Outcome) bool { return o.Err != nil }) {
		return outcomes, nil
	}
	return outcomes, j.abandon()
}

// watch notes what a newly approved scope matches, so that ringi can tell when it no longer matches anything.
func (d *Workspace) watch(f Filed, decision approval.Entry) {
	if !decision.Act.Enacts() || f.Personal() {
		return
	}
	if it, err := d.Read(f, f.InForce()); err == nil {
		_ = refresh.Baseline(d.Home, d.Project, it) // at worst a refresh is suggested for nothing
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

// Jobs lists the files of the decisions whose work is not done. [Workspace.Tend] finishes them.
func (d *Workspace) Jobs(key project.Key) (paths []string) {
	entries, _ := os.ReadDir(d.jobsDir(key)) // no folder is no jobs
	for _, entry := range entries {
		paths = append(paths, filepath.Join(d.jobsDir(key), entry.Name()))
	}
	return paths
}

// finishJobs completes what other processes left undone.
func (d *Workspace) finishJobs(key project.Key) error {
	left := d.Jobs(key)
	if len(left) == 0 {
		return nil
	}
	return d.locked(key, func() (err error) {
		delete(d.ledgers, key) // a job that was at work a moment ago has changed it
		for _, path := range left {
			err = errors.Join(err, d.resume(key, path))
		}
		return err
	})
}

func (d *Workspace) resume(key project.Key, path string) error {
	j := job{path: path}
	data, err := safefile.ReadIfExists(path)
	if err != nil {
		return err
	}
	if json.Unmarshal(data, &j) != nil {
		return j.abandon() // finished meanwhile, or cut short before the ledger was touched
	}
	if _, err := os.Stat(j.Root); err == nil && key != project.Personal && j.Root != d.Project.Root {
		return nil // another worktree's
	}
	outcomes, err := d.finish(key, j)
	for _, o := range outcomes {
		err = errors.Join(err, o.Err)
	}
	return err
}
