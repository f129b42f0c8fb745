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
	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/job"
	"ringi/internal/review/proposing"
	"ringi/internal/review/signing"
	"ringi/internal/review/teamsync"
	"ringi/internal/team"
)

// Decide records a person's answer to views that they were shown. The decisions of
// one ledger are decided together or not at all. Beside an error it returns those that were.
func Decide(w *review.Workspace, by approval.Actor, reason string, decisions ...review.Decision) ([]review.Outcome, error) {
	if !by.CanDecide() {
		return nil, review.NotAPersonError()
	}
	var outcomes []review.Outcome
	for _, personal := range []bool{false, true} {
		group := slices.DeleteFunc(slices.Clone(decisions), func(t review.Decision) bool { return t.Personal != personal })
		if len(group) == 0 {
			continue
		}
		key, err := w.KeyToWrite(personal)
		if err != nil {
			return outcomes, err
		}
		decision := approval.Entry{Actor: by, Reason: text.Clip(reason, review.MaxReason)}
		// Before the lock, since a key may wait for a touch.
		signed, err := signing.NewAuthority(w).Sign(key, decision, group)
		if err != nil {
			return outcomes, err
		}
		err = w.Locked(key, func() error {
			done, err := decide(w, key, decision, group, signed)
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

func decide(w *review.Workspace, key project.Key, decision approval.Entry, decisions []review.Decision, signed []*team.Signed) ([]review.Outcome, error) {
	files, err := job.Begin(w, key, decisions, signed)
	if err != nil {
		return nil, err
	}
	err = w.Update(key, func(tx *approval.Tx) error {
		for _, t := range decisions {
			decision.StatementRef = job.StatementRefOf(signed, t.ID)
			if err := record(w, tx, key, t, decision); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, errors.Join(err, files.Delete())
	}
	return files.Finish(w, key)
}

// record adds one decision, if things still stand as they were shown.
func record(w *review.Workspace, tx *approval.Tx, key project.Key, t review.Decision, e approval.Entry) error {
	e.Act, e.Kind, e.Item, e.Digest = t.Act, t.Kind, t.ID, t.Digest
	r := tx.Record(t.ID)
	v := r.Version(t.Digest)
	if approval.DigestOf(r.InForce()) != t.Replaces || v == nil && !t.Draft {
		return review.ChangedError(t.ID)
	}
	switch {
	case t.Draft:
		return recordDraft(w, tx, t, e)
	case t.Act == approval.Erase:
		return erase(tx, r, e)
	case t.Act == approval.Reject:
		e.Evidence = approval.Fingerprints(v.Proposal.Evidence)
	case t.Act.Enacts() && t.Kind != item.Rule:
		// A rule's text alone decides whether it is sound. Other kinds depend on files that may have changed.
		it, err := w.Read(review.Record{Record: r, Key: key}, v)
		if err == nil {
			err = proposing.Validate(w, it, t.Personal, v.Proposal.Place)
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

func recordDraft(w *review.Workspace, tx *approval.Tx, t review.Decision, decision approval.Entry) error {
	p, personal, ok := proposing.DraftsOf(w).Get(t.ID)
	if !ok || p.Item.Digest != t.Digest || personal != t.Personal {
		return review.ChangedError(t.ID)
	}
	if t.Act == approval.Reject {
		decision.Evidence = approval.Fingerprints(p.AllEvidence())
	} else if err := proposing.Add(tx, p); err != nil {
		return err
	}
	return tx.Add(decision)
}
