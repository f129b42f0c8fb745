package teamsync

import (
	"errors"
	"maps"
	"slices"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/team"
)

// noStatement takes the place of a statement's id in the entry that retires an item whose approval no longer counts.
const noStatement team.ID = "void"

// reconcile adds to the ledger the teams' decisions that it lacks. It writes no file in the project.
func reconcile(w *review.Workspace, key project.Key, teams []*Team) error {
	var unreadable error
	err := w.Update(key, func(tx *approval.Tx) error {
		for _, id := range itemIDs(tx.Ledger, teams) {
			// A text that this version of ringi cannot parse must not block the others.
			unreadable = errors.Join(unreadable, applyVerdict(w, tx, id, teams))
		}
		for _, t := range teams {
			unreadable = errors.Join(unreadable, recordRejections(tx, t))
		}
		if own := OwnOf(teams); own != nil {
			return withdrawLeftovers(tx, own)
		}
		return nil
	})
	if key != project.Personal {
		err = errors.Join(err, importFindings(w, teams))
	}
	return errors.Join(err, unreadable)
}

func itemIDs(ledger *approval.Ledger, teams []*Team) (ids []item.ID) {
	for _, t := range teams {
		ids = slices.AppendSeq(ids, maps.Keys(t.Verdicts))
	}
	for _, r := range ledger.Records() {
		ids = append(ids, r.ID)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// VerdictOn returns the first team that has an item in force, or else the first that retired it. The team is nil if
// none has decided on the item.
func VerdictOn(teams []*Team, id item.ID) (by *Team, verdict team.Verdict) {
	for _, t := range teams {
		if v := t.Verdicts[id]; v.Signed != nil && t.Trust.Applies(v.Kind) && (by == nil || v.InForce() && !verdict.InForce()) {
			by, verdict = t, v
		}
	}
	return by, verdict
}

// applyVerdict approves or retires one item, so that the ledger agrees with the teams.
func applyVerdict(w *review.Workspace, tx *approval.Tx, id item.ID, teams []*Team) error {
	r := tx.Record(id)
	by, verdict := VerdictOn(teams, id)
	teamID, last := team.ParseStatementRef(r.LastStatementRef())
	earlier := slices.IndexFunc(teams, func(t *Team) bool { return t.ID == teamID })
	// Losing the local record of a statement must not undo it.
	statementLost := last != "" && last != noStatement && (earlier < 0 || !teams[earlier].Has(last) && !teams[earlier].Trust.Dropped)
	signed := r.InForce() != nil && r.InForce().Decision.StatementRef != ""

	switch {
	// The ledger already has this verdict. If the person overrode an approval while the team's record was missing, the
	// next case restores it.
	case by != nil && verdict.ID == last && (signed || !verdict.InForce()):
		return nil
	case verdict.InForce() && (!statementLost || by.ID != teamID || slices.Contains(verdict.Previous, last)):
		return recordApproval(w, tx, by, verdict.Signed)
	case by != nil && verdict.Act == team.Retire && (signed || retires(verdict, r.InForce())):
		return retire(tx, r, entryFor(by, verdict.Signed))
	case by == nil && signed && !statementLost:
		why := lang.Msg("the signature no longer counts")
		if teams[earlier].Trust.Dropped {
			why = lang.Msg("you no longer trust or follow the team")
		}
		return retire(tx, r, approval.Entry{Actor: signer(teams[earlier].Name()), StatementRef: string(teamID + "/" + noStatement), Reason: why.In(w.Home.Language())})
	}
	return nil
}

// retires reports whether a team retired v after the person had approved it for themselves.
func retires(verdict team.Verdict, v *approval.Version) bool {
	return v != nil && v.Digest == verdict.Digest && v.Decision.Time.Before(verdict.Time)
}

func recordApproval(w *review.Workspace, tx *approval.Tx, t *Team, s *team.Signed) error {
	it, err := s.Approved()
	if err != nil {
		return err
	}
	e := entryFor(t, s)
	// An item of another kind with the same id must not block the team's item.
	if r := tx.Record(it.ID); r.Live() && r.Kind != it.Kind {
		if v := r.Open(); v != nil {
			err = tx.Add(approval.Entry{Act: approval.Withdraw, Kind: r.Kind, Item: r.ID, Digest: v.Digest, Actor: approval.Ringi(approval.Upkeep)})
		}
		if r.InForce() != nil {
			why := w.Home.Language().Translate("the team approved another item of this id")
			err = errors.Join(err, retire(tx, r, approval.Entry{Actor: e.Actor, Reason: why}))
		}
	}
	e.Act = approval.Approve
	return errors.Join(err, tx.AddText(it, e))
}

func retire(tx *approval.Tx, r *approval.Record, e approval.Entry) error {
	e.Act, e.Kind, e.Item, e.Digest = approval.Retire, r.Kind, r.ID, r.InForce().Digest
	return tx.Add(e)
}

func recordRejections(tx *approval.Tx, t *Team) (err error) {
	entered := tx.StatementRefs()
	for _, s := range t.Rejections() {
		r := tx.Record(s.Item)
		if v := r.Version(s.Digest); entered[s.StatementRef()] || !t.Trust.Applies(s.Kind) || v != nil && v.EverApproved || r.Live() && r.Kind != s.Kind {
			continue
		}
		e := entryFor(t, s)
		e.Act, e.Kind, e.Item, e.Digest, e.Evidence = approval.Reject, s.Kind, s.Item, s.Digest, s.Evidence
		err = errors.Join(err, tx.Add(e))
	}
	return err
}

func entryFor(t *Team, s *team.Signed) approval.Entry {
	return approval.Entry{Actor: signer(t.Author(s).Name), StatementRef: s.StatementRef(), Reason: review.StoredReason(s.Reason)}
}

func signer(name string) approval.Actor {
	return approval.Actor{Type: approval.Person, Name: name, Channel: approval.Signature}
}
