package approval

import (
	"cmp"
	"maps"
	"slices"

	"ringi/internal/base/lang"
	"ringi/internal/item"
)

// A Ledger is the state of every item after a list of entries has been applied.
type Ledger struct {
	records       map[item.ID]*Record
	rejections    []Entry
	statementRefs map[string]bool
	ofRevision    bool
}

// Fold applies entries in order. It skips any entry that the lifecycle does not allow.
func Fold(entries []Entry) *Ledger { return fold(entries, false) }

func fold(entries []Entry, ofRevision bool) *Ledger {
	l := &Ledger{records: map[item.ID]*Record{}, statementRefs: map[string]bool{}, ofRevision: ofRevision}
	for _, e := range entries {
		_ = l.apply(e)
	}
	return l
}

// Record returns the record of an item, or nil. The methods that look up a version are safe on nil.
func (l *Ledger) Record(id item.ID) *Record { return l.records[id] }

// Records lists every item, by id.
func (l *Ledger) Records() []*Record {
	return slices.SortedFunc(maps.Values(l.records), func(a, b *Record) int { return cmp.Compare(a.ID, b.ID) })
}

// StatementRefs is the set of team statements that have been applied to the ledger.
func (l *Ledger) StatementRefs() map[string]bool { return l.statementRefs }

// apply changes the state by one entry, or says why the lifecycle forbids it. The lifecycle is the same for every kind
// of item.
func (l *Ledger) apply(e Entry) error {
	inAdvance := l.ofRevision && e.Act == Approve && e.Actor.Channel == Environment
	if e.Act.Decides() && !e.Actor.CanDecide() && !retiresMissingAgent(e) && !inAdvance {
		return lang.Errorf("only a person can %s %s", e.Act, e.Item)
	}
	r := l.records[e.Item]
	if r.Live() && r.Kind != e.Kind {
		return lang.Errorf("the id %s is taken by another kind of item (%s)", e.Item, r.Kind).WithHint("choose another id")
	}
	v := r.Version(e.Digest)
	if !allowed(e, v) && !inAdvance {
		return lang.Errorf("cannot %s %s (%s): it has changed, or was decided meanwhile", e.Act, e.Item, e.Digest.Short())
	}
	if e.StatementRef != "" {
		l.statementRefs[e.StatementRef] = true
	}
	if e.Act == Reject || e.Act == Erase {
		l.rejections = append(l.rejections, e)
	}
	if v == nil && e.Act == Reject {
		return nil // the text was never stored, so only its digest is kept
	}
	if r == nil {
		r = &Record{ID: e.Item, byDigest: map[item.Digest]*Version{}}
		l.records[e.Item] = r
	}
	if v == nil {
		v = &Version{Number: len(r.Versions) + 1, Digest: e.Digest, Proposal: e}
		r.Versions, r.byDigest[e.Digest] = append(r.Versions, v), v
	}
	r.Kind = e.Kind
	r.History = append(r.History, e)
	r.transition(v, e)
	return nil
}

// retiresMissingAgent recognises the only decision that ringi records by itself: it retires an agent whose file was
// deleted.
func retiresMissingAgent(e Entry) bool {
	return e.Act == Retire && e.Kind == item.Agent && e.Actor.Channel == Upkeep
}

func allowed(e Entry, v *Version) bool {
	var state State
	if v != nil {
		state = v.State
	}
	// A teammate's decision needs no local proposal, and must not displace one.
	signed := e.Actor.Channel == Signature
	switch e.Act {
	case Draft, Propose:
		return state != Approved && state != Proposed
	case Withdraw, Expire:
		return state == Proposed || state == Drafted
	case Approve:
		return state == Proposed || signed
	case Reject:
		return state == Proposed || state == Drafted || v == nil || signed && state != Approved
	case Revert:
		return v != nil && state != Approved && !v.Erased && v.Proposal.Kind == e.Kind
	case Retire:
		return state == Approved
	case Erase:
		return v != nil && !v.Erased
	}
	return false
}

// transition moves v to its next state. An item has at most one version in force, and at most one waiting.
func (r *Record) transition(v *Version, e Entry) {
	if e.Act.Decides() {
		v.Decision = e
	}
	switch e.Act {
	case Draft, Propose:
		if waiting := r.Open(); waiting != nil {
			waiting.State = Withdrawn
		}
		r.lastProposed, v.State, v.Proposal, v.Erased = v, Proposed, e, false
		if e.Act == Draft {
			v.State = Drafted
		}
	case Approve, Revert:
		if current := r.InForce(); current != nil {
			current.State = Superseded
		}
		r.lastApproved, v.State, v.EverApproved = v, Approved, true
	case Withdraw:
		v.State = Withdrawn
	case Expire:
		v.State = Expired
	case Reject:
		v.State = Rejected
	case Retire:
		v.State = Retired
	case Erase:
		v.State, v.Erased = Rejected, true
	}
}
