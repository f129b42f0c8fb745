package upkeep

import (
	"errors"
	"slices"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/item"
	"ringi/internal/item/packs"
	"ringi/internal/review"
	"ringi/internal/review/proposing"
)

// offerNewerTexts proposes the current text of each ready rule whose outdated text is in force.
func offerNewerTexts(w *review.Workspace, key project.Key) error {
	ledger, err := w.Ledger(key)
	if err != nil || len(dueForOffer(ledger)) == 0 {
		return err
	}
	l := w.Home.Language()
	return w.Update(key, func(tx *approval.Tx) (err error) {
		for _, id := range dueForOffer(tx.Ledger) {
			err = errors.Join(err, proposing.Add(tx, proposing.Proposal{
				Item: packs.In(l, id), By: approval.Ringi(approval.Upkeep),
				Reason: l.Translate("ringi has a newer text of this ready rule. Yours stays in force until you decide."),
			}))
		}
		return err
	})
}

// dueForOffer leaves out a rule that has another proposal waiting, and one whose current text was ever proposed, in any language.
func dueForOffer(ledger *approval.Ledger) []item.ID {
	return slices.DeleteFunc(packs.IDs(), func(id item.ID) bool {
		r := ledger.Record(id)
		return !packs.IsOutdated(id, approval.DigestOf(r.InForce())) || r.Open() != nil ||
			slices.ContainsFunc(lang.All(), func(l lang.Language) bool { return r.Version(packs.DigestIn(l, id)) != nil })
	})
}
