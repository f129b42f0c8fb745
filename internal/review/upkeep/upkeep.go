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

// Run brings the ledgers up to date with the world: it finishes jobs that were cut short, lets old
// proposals expire, carries out what trusted teams have signed, and notices files.
// It decides nothing itself. The command line and the start of a session call it.
func Run(w *review.Workspace) (strays []review.IgnoredFile, err error) {
	w.FileProblems, err = map[item.ID]error{}, w.Project.CheckID(w.Home)
	for _, key := range w.Keys() {
		if _, loadErr := w.Ledger(key); loadErr != nil {
			return strays, errors.Join(err, loadErr)
		}
		err = errors.Join(err, job.FinishAll(w, key), expire(w, key), retireMissingAgents(w, key))
		refused, syncErr := teamsync.Sync(w, key)
		found, noticeErr := scan(w, key)
		strays, err = slices.Concat(strays, refused, found), errors.Join(err, syncErr, noticeErr)
	}
	return strays, err
}

func expire(w *review.Workspace, key project.Key) error {
	ledger, err := w.Ledger(key)
	if err != nil || len(overdue(w, ledger)) == 0 {
		return err
	}
	return w.Update(key, func(tx *approval.Tx) (err error) {
		for _, e := range overdue(w, tx.Ledger) {
			err = errors.Join(err, tx.Add(e))
		}
		return err
	})
}

// overdue leaves out what came from a file, which waits for as long as the file is there.
func overdue(w *review.Workspace, ledger *approval.Ledger) (expiries []approval.Entry) {
	config, _ := w.Home.Config() // a faulty setting leaves the default
	patience := time.Duration(config.ProposalExpiryDays) * 24 * time.Hour
	for _, r := range ledger.Records() {
		v := r.Open()
		if v != nil && v.Proposal.Actor.Channel != approval.File && w.Home.Now().Sub(v.Proposal.Time) >= patience {
			expiries = append(expiries, approval.Entry{
				Act: approval.Expire, Kind: r.Kind, Item: r.ID, Digest: v.Digest, Actor: approval.Ringi(approval.Upkeep),
			})
		}
	}
	return expiries
}

// RestoreTexts restores the stored text of each version in force from the item's file, where
// the one is lost and the other still has the approved digest. It returns what stays lost.
func RestoreTexts(w *review.Workspace) (mended []item.ID, err error) {
	all, err := w.All()
	for _, f := range all {
		v := f.InForce()
		if v == nil {
			continue
		}
		_, lost := w.Store(f.Key).Text(v.Digest)
		if lost == nil {
			continue
		}
		if it, readErr := item.ReadAs(f.Kind, f.ID, itemfile.In(w).Path(f), string(f.ID)); readErr == nil && it.Digest == v.Digest {
			if lost = w.Store(f.Key).SaveText(it); lost == nil {
				mended = append(mended, f.ID)
			}
		}
		if lost != nil {
			err = errors.Join(err, lang.Errorf("%s: %w", f.ID, lost))
		}
	}
	return mended, err
}
