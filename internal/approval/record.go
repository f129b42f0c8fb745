package approval

import (
	"slices"
	"strconv"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/item"
)

// State is the stage of a version in the lifecycle. The zero value is not approved.
type State string

// The states.
const (
	Drafted    State = "draft"
	Proposed   State = "proposed"
	Approved   State = "approved"
	Rejected   State = "rejected"
	Expired    State = "expired"
	Withdrawn  State = "withdrawn"
	Superseded State = "superseded"
	Retired    State = "retired"
)

// Decided reports whether a person has decided on the version.
func (s State) Decided() bool {
	return s == Approved || s == Rejected || s == Superseded || s == Retired
}

// In names the state in l.
func (s State) In(l lang.Language) string {
	return l.Term("state", string(s))
}

// A Version is one exact text of an item.
type Version struct {
	Number       int // from 1, in the order in which texts first appeared
	Digest       item.Digest
	State        State
	Proposal     Entry // the latest entry that proposed it
	Decision     Entry // the latest decision on it; zero if there is none
	EverApproved bool
	Erased       bool
}

// A Record is all that a ledger knows of one item.
type Record struct {
	ID       item.ID
	Kind     item.Kind
	Versions []*Version
	History  []Entry

	// Applying an entry needs these. Searching Versions instead would make loading a ledger quadratic.
	byDigest                   map[item.Digest]*Version
	lastApproved, lastProposed *Version // their states may have changed since
}

// InForce is the approved version, or nil.
func (r *Record) InForce() *Version {
	if r == nil {
		return nil
	}
	return r.lastApproved.ifIn(Approved)
}

// Pending is the version that waits for a person, or nil.
func (r *Record) Pending() *Version { return r.Open().ifIn(Proposed) }

// Live reports whether a version is in force, pending or drafted.
func (r *Record) Live() bool { return r.InForce() != nil || r.Open() != nil }

// Version is the one with that digest, or nil.
func (r *Record) Version(digest item.Digest) *Version {
	if r == nil {
		return nil
	}
	return r.byDigest[digest]
}

// WasApproved reports whether a person has ever approved the text with that digest.
func (r *Record) WasApproved(digest item.Digest) bool {
	v := r.Version(digest)
	return v != nil && v.EverApproved
}

// Named finds a version by its number (2 or v2) or by the start of its digest. It returns nil if none matches.
func (r *Record) Named(name string) *Version {
	const shortestDigest = 6
	name = strings.ToLower(name)
	return r.find(func(v *Version) bool {
		return strings.TrimPrefix(name, "v") == strconv.Itoa(v.Number) ||
			len(name) >= shortestDigest && strings.HasPrefix(string(v.Digest), name)
	})
}

// Latest is the version that the last entry was about.
func (r *Record) Latest() *Version { return r.Version(r.History[len(r.History)-1].Digest) }

// Previous is the version that was in force most recently and is not now, or nil.
func (r *Record) Previous() *Version {
	for _, e := range slices.Backward(r.History) {
		if v := r.Version(e.Digest); e.Act.Enacts() && v.State != Approved && !v.Erased {
			return v
		}
	}
	return nil
}

// LastStatementRef names the team's statement that last put the item in force or retired it, or is "".
func (r *Record) LastStatementRef() string {
	if r != nil {
		for _, e := range slices.Backward(r.History) {
			if e.StatementRef != "" && e.Act != Reject {
				return e.StatementRef
			}
		}
	}
	return ""
}

// Place is the folder that the item was last proposed for, if it is an agent.
func (r *Record) Place() string {
	if v := r.InForce(); v != nil {
		return v.Proposal.Place
	}
	return r.Latest().Proposal.Place
}

// Open is the version that is drafted or pending, or nil.
func (r *Record) Open() *Version {
	if r == nil {
		return nil
	}
	return r.lastProposed.ifIn(Proposed, Drafted)
}

// ifIn returns v if it is in one of the states, and nil otherwise.
func (v *Version) ifIn(states ...State) *Version {
	if v == nil || !slices.Contains(states, v.State) {
		return nil
	}
	return v
}

func (r *Record) find(matches func(*Version) bool) *Version {
	if r == nil {
		return nil
	}
	if i := slices.IndexFunc(r.Versions, matches); i >= 0 {
		return r.Versions[i]
	}
	return nil
}

// DigestOf is a version's digest, or "" for nil.
func DigestOf(v *Version) item.Digest {
	if v == nil {
		return ""
	}
	return v.Digest
}
