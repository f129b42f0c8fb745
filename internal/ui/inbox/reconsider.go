package inbox

import (
	"ringi/internal/approval"
	"ringi/internal/review"
)

// CanReconsider reports whether a version is a rejected one that can wait again without displacing another. A team's
// rejection is undone only by a later decision of the team.
func CanReconsider(rec review.Record, v *approval.Version) bool {
	return v != nil && v.State == approval.Rejected && !v.Erased && v.Decision.StatementRef == "" && rec.Open() == nil
}

// Reconsider makes a rejected version wait again, as this person's proposal.
func Reconsider(workspace *review.Workspace, by approval.Actor, shown review.Decision) error {
	rec, err := workspace.Find(shown.ID)
	if err != nil {
		return err
	}
	v := rec.Version(shown.Digest)
	if !CanReconsider(rec, v) {
		return review.ChangedError(shown.ID)
	}
	it, err := workspace.Read(rec, v)
	if err != nil {
		return err
	}
	workspace.Personal = rec.Personal()
	return proposeAs(by, workspace, it, v.Proposal)
}
