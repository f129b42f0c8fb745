package proposing

import (
	"slices"

	"ringi/internal/approval"
	"ringi/internal/item"
	"ringi/internal/item/packs"
	"ringi/internal/review"
)

// UndecidedReady lists the ready rules that are neither in force nor waiting, and that nobody has decided on.
func UndecidedReady(w *review.Workspace, among []item.ID) []item.ID {
	return slices.DeleteFunc(slices.Clone(among), func(id item.ID) bool {
		rec, err := w.Find(id)
		return err == nil && (rec.Live() || rec.Latest().Decision.Act != "") || w.FileProblems[id] != nil
	})
}

// Ready proposes a ready rule, in the person's language. Outside a project it is a personal one.
func Ready(w *review.Workspace, by approval.Actor, id item.ID) error {
	target := &review.Workspace{Home: w.Home, Project: w.Project, Personal: w.Personal || !w.Project.Exists()}
	if rec, err := w.Find(id); err == nil && rec.Live() {
		target.Personal = rec.Personal()
	}
	result, err := Propose(target, Proposal{Item: packs.In(w.Home.Language(), id), By: by})
	w.Project = target.Project // the first proposal gives a project its key
	w.Invalidate(result.Key)
	return err
}

// ReadyToApprove proposes each ready rule that a person asks to approve, unless a text of it waits or a current one is in force.
func ReadyToApprove(w *review.Workspace, person approval.Actor, ids []item.ID) error {
	for _, id := range ids {
		rec, _ := w.Find(id) // an id that is not found has no version
		if !slices.Contains(packs.IDs(), id) || rec.Pending() != nil || w.FileProblems[id] != nil && rec.Record == nil ||
			rec.InForce() != nil && !packs.IsOutdated(id, rec.InForce().Digest) {
			continue
		}
		if err := Ready(w, person, id); err != nil {
			return err
		}
	}
	return nil
}
