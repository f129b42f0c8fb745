package inbox

import (
	"slices"
	"time"

	"ringi/internal/approval"
	"ringi/internal/item"
	"ringi/internal/review"
)

// A Decided is a decision that the person made.
type Decided struct {
	approval.Entry
	Record review.Record
	Undo   Undo // zero if something later has undone or replaced it
}

// An Undo is the decision that reverses another: a retirement, or a revert to a version.
type Undo struct {
	Act     approval.Act
	Version int
}

// Recent lists the person's own decisions since a time, in any channel, newest first.
func Recent(workspace *review.Workspace, since time.Time) (recent []Decided, err error) {
	all, err := workspace.All()
	for _, rec := range all {
		decidedLater := map[item.Digest]bool{}
		for _, e := range slices.Backward(rec.History) {
			if !e.Act.Decides() {
				continue
			}
			if e.Actor.CanDecide() && e.Actor.Channel != approval.Signature && !e.Time.Before(since.Truncate(time.Second)) {
				d := Decided{Entry: e, Record: rec}
				if !decidedLater[e.Digest] {
					d.Undo = undoOf(rec.Record, e)
				}
				recent = append(recent, d)
			}
			decidedLater[e.Digest] = true
		}
	}
	slices.SortStableFunc(recent, func(a, b Decided) int { return b.Time.Compare(a.Time) })
	return recent, err
}

func undoOf(r *approval.Record, e approval.Entry) Undo {
	v, before := r.Version(e.Digest), r.Version(e.Base)
	switch {
	case v == r.InForce() && before != nil && before != v && !before.Erased:
		return Undo{approval.Revert, before.Number}
	case v == r.InForce():
		return Undo{Act: approval.Retire}
	case v.State == approval.Rejected && !v.Erased, v.State == approval.Retired && r.InForce() == nil:
		return Undo{approval.Revert, v.Number}
	}
	return Undo{}
}
