package upkeep

import (
	"errors"
	"os"

	"ringi/internal/agents"
	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/itemfile"
	"ringi/internal/review/job"
	"ringi/internal/review/proposing"
)

// RestoreAgent writes the approved version over an agent's file. An edited file is kept as a backup.
func RestoreAgent(w *review.Workspace, rec review.Record) (note lang.Message, err error) {
	it, err := w.Read(rec, rec.InForce())
	if err == nil {
		err = proposing.Validate(w, it, rec.Personal(), rec.Place())
	}
	if err != nil {
		return note, err
	}
	files := itemfile.In(w)
	path := files.Path(rec)
	err = w.Locked(rec.Key, func() (err error) {
		// A file with other line ends has the same digest, but may not load. Remove it, so that it is rewritten.
		if onDisk, _ := itemfile.Digest(path); onDisk == it.Digest {
			if err := os.Remove(path); err != nil {
				return err
			}
		}
		note, err = files.Apply(rec, rec.InForce().Decision)
		return err
	})
	return note, err
}

// retireMissingAgents retires each agent whose file was deleted. It leaves alone an agent whose folder cannot be
// reached.
func retireMissingAgents(w *review.Workspace, key project.Key) error {
	ledger, err := w.Ledger(key)
	if err != nil || len(missingAgents(ledger)) == 0 {
		return err
	}
	return w.Locked(key, func() error {
		// The file may be missing only because an interrupted approval has not written it yet.
		if len(job.Unfinished(w, key)) > 0 {
			return nil
		}
		return w.Update(key, func(tx *approval.Tx) (err error) {
			for _, e := range missingAgents(tx.Ledger) {
				err = errors.Join(err, tx.Add(e))
			}
			return err
		})
	})
}

func missingAgents(ledger *approval.Ledger) (retirements []approval.Entry) {
	for _, r := range ledger.Records() {
		if r.Kind != item.Agent || r.InForce() == nil {
			continue
		}
		if _, presence := agents.Locate(r.Place(), string(r.ID)); presence == agents.Gone {
			retirements = append(retirements, approval.Entry{
				Act: approval.Retire, Kind: item.Agent, Item: r.ID, Digest: r.InForce().Digest,
				Actor: approval.Ringi(approval.Upkeep), Reason: "its file was deleted",
			})
		}
	}
	return retirements
}
