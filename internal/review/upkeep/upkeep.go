// Package upkeep brings the ledgers up to date with the files, the clock and the teams, and recovers what was lost.
package upkeep

import (
	"errors"
	"slices"
	"time"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/itemfile"
	"ringi/internal/review/job"
	"ringi/internal/review/teamsync"
)

// Run finishes interrupted jobs, expires old proposals, syncs the trusted teams, and proposes the files that have
// changed and the newer texts of ready rules. It returns the files that it could not use. Commands and the start of a session call it.
func Run(w *review.Workspace) (ignored []review.IgnoredFile, err error) {
	w.FileProblems, err = map[item.ID]error{}, w.Project.CheckID(w.Home)
	for _, key := range w.Keys() {
		if _, loadErr := w.Ledger(key); loadErr != nil {
			return ignored, errors.Join(err, loadErr)
		}
		err = errors.Join(err, job.FinishAll(w, key), expire(w, key), retireMissingAgents(w, key))
		refused, syncErr := teamsync.Sync(w, key)
		found, scanErr := scan(w, key)
		ignored, err = slices.Concat(ignored, refused, found, outdatedExports(w, key)), errors.Join(err, syncErr, scanErr, offerNewerTexts(w, key))
	}
	return ignored, err
}

func expire(w *review.Workspace, key project.Key) error {
	config, err := w.Home.Config()
	if err != nil {
		return nil // the unclear setting may be a longer wait, and is reported at the start of a session
	}
	cutoff := w.Home.ConfirmedNow().Add(-time.Duration(config.ProposalExpiryDays) * 24 * time.Hour)
	ledger, err := w.Ledger(key)
	if err != nil || len(overdue(ledger, cutoff)) == 0 {
		return err
	}
	return w.Update(key, func(tx *approval.Tx) (err error) {
		for _, e := range overdue(tx.Ledger, cutoff) {
			err = errors.Join(err, tx.Add(e))
		}
		return err
	})
}

// overdue lists an expiry for each proposal made by the cutoff. A proposal from a file waits for as long as the
// file exists.
func overdue(ledger *approval.Ledger, cutoff time.Time) (expiries []approval.Entry) {
	for _, r := range ledger.Records() {
		v := r.Open()
		if v != nil && v.Proposal.Actor.Channel != approval.File && !v.Proposal.Time.After(cutoff) {
			expiries = append(expiries, approval.Entry{
				Act: approval.Expire, Kind: r.Kind, Item: r.ID, Digest: v.Digest, Actor: approval.Ringi(approval.Upkeep),
			})
		}
	}
	return expiries
}

// RestoreTexts recovers the lost texts of approved versions from the items' files, where those still have the approved
// digest. The error names each text that stays lost.
func RestoreTexts(w *review.Workspace) (restored []item.ID, err error) {
	all, err := w.All()
	for _, rec := range all {
		v := rec.InForce()
		if v == nil {
			continue
		}
		_, lost := w.Store(rec.Key).Text(v.Digest)
		if lost == nil {
			continue
		}
		if it, readErr := item.ReadAs(rec.Kind, rec.ID, itemfile.In(w).Path(rec), string(rec.ID)); readErr == nil && it.Digest == v.Digest {
			if lost = w.Store(rec.Key).SaveText(it); lost == nil {
				restored = append(restored, rec.ID)
			}
		}
		if lost != nil {
			err = errors.Join(err, lang.Errorf("%s: %w", rec.ID, lost))
		}
	}
	return restored, err
}
