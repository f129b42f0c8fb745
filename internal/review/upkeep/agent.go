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

// RestoreAgent writes the version in force over the agent's file. An edit is kept beside it.
func RestoreAgent(w *review.Workspace, f review.Record) (note lang.Message, err error) {
	it, err := w.Read(f, f.InForce())
	if err == nil {
		err = proposing.Validate(w, it, f.Personal(), f.Place())
	}
	if err != nil {
		return note, err
	}
	err = w.Locked(f.Key, func() (err error) {
		// Other line ends have the same digest, and may be the very reason why the file does not load.
		if there, _ := itemfile.Digest(itemfile.In(w).Path(f)); there == it.Digest {
			if err := os.Remove(itemfile.In(w).Path(f)); err != nil {
				return err
			}
		}
		note, err = itemfile.In(w).Apply(f, f.InForce().Decision)
		return err
	})
	return note, err
}

// retireMissingAgents takes out of force each agent whose file is gone from a folder that is within reach.
func retireMissingAgents(w *review.Workspace, key project.Key) error {
	ledger, err := w.Ledger(key)
	if err != nil || len(missingAgents(ledger, key)) == 0 {
		return err
	}
	return w.Locked(key, func() error {
		// An approval that was cut short has yet to write the file.
		if len(job.Unfinished(w, key)) > 0 {
			return nil
		}
		return w.Update(key, func(tx *approval.Tx) (err error) {
			for _, e := range missingAgents(tx.Ledger, key) {
				err = errors.Join(err, tx.Add(e))
			}
			return err
		})
	})
}

func missingAgents(ledger *approval.Ledger, key project.Key) (retirements []approval.Entry) {
	for _, r := range ledger.Records() {
		if r.Kind != item.Agent || r.InForce() == nil {
			continue
		}
		if _, presence := agents.Seek(review.Record{Record: r, Key: key}.Place(), string(r.ID)); presence == agents.Gone {
			retirements = append(retirements, approval.Entry{
				Act: approval.Retire, Kind: item.Agent, Item: r.ID, Digest: r.InForce().Digest,
				Actor: approval.Ringi(approval.Upkeep), Reason: "its file was deleted",
			})
		}
	}
	return retirements
}
