// Package deciding shows items to a person and records their decisions.
//
// Every channel works the same way. [Show] returns a view, and [Decide] takes the decision
// in that view. The decision holds the digest of the text, so only the text shown is decided.
package deciding

import (
	"errors"
	"slices"

	"ringi/internal/approval"
	"ringi/internal/base/project"
	"ringi/internal/review"
	"ringi/internal/review/job"
	"ringi/internal/review/proposing"
	"ringi/internal/review/signing"
	"ringi/internal/review/teamsync"
	"ringi/internal/team"
)

// Decide records a person's decisions on views that they were shown. The decisions for one ledger are recorded
// together or not at all. With an error, it still returns the outcomes of those that were recorded.
func Decide(w *review.Workspace, by approval.Actor, reason string, decisions ...review.Decision) ([]review.Outcome, error) {
	if !by.CanDecide() {
		return nil, review.NotAPersonError()
	}
	var outcomes []review.Outcome
	for _, personal := range []bool{false, true} {
		group := slices.DeleteFunc(slices.Clone(decisions), func(d review.Decision) bool { return d.Personal != personal })
		if len(group) == 0 {
			continue
		}
		key, err := w.KeyToWrite(personal)
		if err != nil {
			return outcomes, err
		}
		entry := approval.Entry{Actor: by, Reason: review.StoredReason(reason)}
		// Sign before taking the lock, since a hardware key may wait for the person to touch it.
		signed, err := signing.NewAuthority(w).Sign(key, entry, group)
		if err != nil {
			return outcomes, err
		}
		err = w.Locked(key, func() error {
			done, err := decide(w, key, entry, group, signed)
			outcomes = append(outcomes, done...)
			return err
		})
		if err == nil && len(signed) > 0 {
			_, err = teamsync.Sync(w, key)
		}
		if err != nil {
			return outcomes, err
		}
	}
	return outcomes, nil
}

// decide records the decisions for one ledger, and updates their files. The caller holds the lock.
func decide(w *review.Workspace, key project.Key, entry approval.Entry, decisions []review.Decision, signed []*team.Signed) ([]review.Outcome, error) {
	fileJob, err := job.Begin(w, key, decisions, signed)
	if err != nil {
		return nil, err
	}
	err = w.Update(key, func(tx *approval.Tx) error {
		for _, d := range decisions {
			entry.StatementRef = job.StatementRefOf(signed, d.ID)
			if err := record(w, tx, key, d, entry); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, errors.Join(err, fileJob.Delete())
	}
	return fileJob.Finish(w, key)
}

// record adds one decision to the ledger, unless the item has changed since it was shown.
func record(w *review.Workspace, tx *approval.Tx, key project.Key, d review.Decision, e approval.Entry) error {
	e.Act, e.Kind, e.Item, e.Digest = d.Act, d.Kind, d.ID, d.Digest
	r := tx.Record(d.ID)
	v := r.Version(d.Digest)
	if approval.DigestOf(r.InForce()) != d.Replaces || v == nil && !d.Draft {
		return review.ChangedError(d.ID)
	}
	switch {
	case d.Draft:
		return recordDraft(w, tx, d, e)
	case d.Act == approval.Erase:
		return erase(tx, r, e)
	case d.Act == approval.Reject:
		e.Evidence = approval.Fingerprints(v.Proposal.Evidence)
	case d.Act.Enacts() && !d.Kind.Traits().Enforced:
		// Whether a rule is valid depends only on its text. Other kinds depend on files that may have changed since.
		it, err := w.Read(review.Record{Record: r, Key: key}, v)
		if err == nil {
			err = proposing.Validate(w, it, d.Personal, v.Proposal.Place)
		}
		if err != nil {
			return err
		}
	}
	return tx.Add(e)
}

func erase(tx *approval.Tx, r *approval.Record, e approval.Entry) error {
	for _, v := range r.Versions {
		if v.Erased {
			continue
		}
		e.Digest, e.Evidence = v.Digest, approval.Fingerprints(v.Proposal.Evidence)
		if err := tx.Add(e); err != nil {
			return err
		}
	}
	return nil
}

func recordDraft(w *review.Workspace, tx *approval.Tx, d review.Decision, entry approval.Entry) error {
	p, personal, ok := proposing.DraftsOf(w).Get(d.ID)
	if !ok || p.Item.Digest != d.Digest || personal != d.Personal {
		return review.ChangedError(d.ID)
	}
	if d.Act == approval.Reject {
		entry.Evidence = approval.Fingerprints(p.AllEvidence())
	} else if err := proposing.Add(tx, p); err != nil {
		return err
	}
	return tx.Add(entry)
}
