package review

import (
	"errors"
	"slices"
	"time"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/item"
)

// Tend brings the ledgers up to date with the world: it finishes jobs that were cut short, lets old
// proposals expire, carries out what trusted teams have signed, and notices files.
// It decides nothing itself. The command line and the start of a session call it.
func (d *Workspace) Tend() (strays []Stray, err error) {
	d.problems, err = map[item.ID]error{}, d.Project.CheckID(d.Home)
	for _, key := range d.keys() {
		if _, loadErr := d.Ledger(key); loadErr != nil {
			return strays, errors.Join(err, loadErr)
		}
		err = errors.Join(err, d.finishJobs(key), d.expire(key), d.retireMissingAgents(key))
		refused, syncErr := d.sync(key)
		found, noticeErr := d.notice(key)
		strays, err = slices.Concat(strays, refused, found), errors.Join(err, syncErr, noticeErr)
	}
	return strays, err
}

func (d *Workspace) expire(key project.Key) error {
	ledger, err := d.Ledger(key)
	if err != nil || len(d.overdue(ledger)) == 0 {
		return err
	}
	return d.update(key, func(tx *approval.Tx) (err error) {
		for _, e := range d.overdue(tx.Ledger) {
			err = errors.Join(err, tx.Add(e))
		}
		return err
	})
}

// overdue leaves out what came from a file, which waits for as long as the file is there.
func (d *Workspace) overdue(ledger *approval.Ledger) (expiries []approval.Entry) {
	config, _ := d.Home.Config() // a faulty setting leaves the default
	patience := time.Duration(config.ProposalExpiryDays) * 24 * time.Hour
	for _, r := range ledger.Records() {
		v := r.Open()
		if v != nil && v.Proposal.Actor.Channel != approval.File && d.Home.Now().Sub(v.Proposal.Time) >= patience {
			expiries = append(expiries, approval.Entry{
				Act: approval.Expire, Kind: r.Kind, Item: r.ID, Digest: v.Digest, Actor: approval.Ringi(approval.Upkeep),
			})
		}
	}
	return expiries
}

// Mend restores the stored text of each version in force from the item's file, where
// the one is lost and the other still has the approved digest. It returns what stays lost.
func (d *Workspace) Mend() (mended []item.ID, err error) {
	all, err := d.All()
	for _, f := range all {
		v := f.InForce()
		if v == nil {
			continue
		}
		_, lost := d.Store(f.Key).Text(v.Digest)
		if lost == nil {
			continue
		}
		if it, readErr := item.ReadAs(f.Kind, f.ID, d.FileOf(f), string(f.ID)); readErr == nil && it.Digest == v.Digest {
			if lost = d.Store(f.Key).Keep(it); lost == nil {
				mended = append(mended, f.ID)
			}
		}
		if lost != nil {
			err = errors.Join(err, lang.Errorf("%s: %w", f.ID, lost))
		}
	}
	return mended, err
}
