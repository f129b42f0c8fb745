package team

import (
	"cmp"
	"slices"
)

// A History is the combined result of a team's statements. A grant is a statement that gives a key a role, and every
// statement but the founding cites the grant of its signer. A statement counts if its grant counts, the role allows
// the act, and the grant has not been revoked. A revocation may list statements that still count. Dates play no part
// in this.
type History struct {
	ID ID

	byID        map[ID]*Signed
	known       []*Signed        // those that counted before on this machine, in the order they were first seen
	rank        map[ID]int       // position in known, from 1
	revocations map[ID][]*Signed // by the grant that they end
	counted     []*Signed        // oldest first
}

// Fold builds a history from statements whose signatures are valid: those known from before, and new ones.
func Fold(id ID, known, fresh []*Signed) *History {
	h := &History{ID: id, known: known, byID: map[ID]*Signed{}, rank: map[ID]int{}, revocations: map[ID][]*Signed{}}
	for i, s := range known {
		h.rank[s.ID] = i + 1
	}
	var all []*Signed
	for _, s := range slices.Concat(known, fresh) {
		if s.Of() == id && h.byID[s.ID] == nil {
			h.byID[s.ID], all = s, append(all, s)
		}
	}
	slices.SortFunc(all, byTime)
	h.applyRevocations(slices.DeleteFunc(slices.Clone(all), func(s *Signed) bool { return len(s.Revokes) == 0 }))
	h.counted = slices.DeleteFunc(all, func(s *Signed) bool { return !h.Counts(s.ID) })
	return h
}

func byTime(a, b *Signed) int { return cmp.Or(a.Time.Compare(b.Time), cmp.Compare(a.ID, b.ID)) }

// Name is what the founder called the team.
func (h *History) Name() string {
	if founding := h.byID[h.ID]; founding != nil {
		return founding.Name
	}
	return h.ID.Short()
}

// Has reports whether the statement is present with a valid signature, whether or not it counts.
func (h *History) Has(id ID) bool { return h.byID[id] != nil }

// Counts reports whether a statement has any effect.
func (h *History) Counts(id ID) bool { return h.Has(id) && h.problem(h.byID[id]) == "" }

// problem says why a statement does not count, or returns "". It follows the grants up to the founding. They cannot
// form a loop, since each is named by its digest.
func (h *History) problem(s *Signed) Problem {
	for direct := true; s.ID != h.ID; s, direct = h.byID[s.Grant], false {
		grant := h.byID[s.Grant]
		switch {
		case grant == nil || grant.Member == nil || grant.Member.Key != s.Key:
			return NotAMember
		case slices.ContainsFunc(h.revocations[s.Grant], func(r *Signed) bool { return r.voids(s) }):
			return Removed
		case h.permits(grant.Member.Role, s):
		case direct:
			return RoleTooLow
		default:
			return NotAMember
		}
	}
	return ""
}

func (h *History) permits(role Role, s *Signed) bool {
	for _, id := range s.Revokes {
		if ended := h.byID[id]; id == s.Grant || ended != nil && ended.Member != nil && !role.Manages(ended.Member.Role) {
			return false
		}
	}
	switch s.Act {
	case Add:
		return role.Manages(s.Member.Role)
	case Remove, Share:
		return true
	default:
		return role.Decides()
	}
}

func (s *Signed) voids(other *Signed) bool {
	return slices.Contains(s.Revokes, other.Grant) && !slices.Contains(s.Keeps, other.ID)
}

// applyRevocations applies every revocation that counts. If one revocation would void another, it is applied first.
func (h *History) applyRevocations(waiting []*Signed) {
	for {
		waiting = slices.DeleteFunc(waiting, func(r *Signed) bool { return h.problem(r) != "" || h.applied(r) })
		if len(waiting) == 0 {
			return
		}
		next := slices.DeleteFunc(slices.Clone(waiting), func(r *Signed) bool {
			return slices.ContainsFunc(waiting, func(other *Signed) bool { return h.undoes(other, r) })
		})
		if len(next) == 0 {
			next = []*Signed{h.winner(waiting)}
		}
		for _, r := range next {
			for _, grant := range r.Revokes {
				h.revocations[grant] = append(h.revocations[grant], r)
			}
		}
	}
}

func (h *History) applied(r *Signed) bool { return slices.Contains(h.revocations[r.Revokes[0]], r) }

// undoes reports whether the revocation r voids s, or any grant that s depends on.
func (h *History) undoes(r, s *Signed) bool { return slices.ContainsFunc(h.grantChain(s), r.voids) }

// grantChain lists the grants from the founding down to s, followed by s itself.
func (h *History) grantChain(s *Signed) (chain []*Signed) {
	for ; s != nil; s = h.byID[s.Grant] {
		chain = append(chain, s)
	}
	slices.Reverse(chain)
	return chain
}

// winner picks one of several revocations that void each other, as when two owners remove each other. The one that
// this machine saw first wins. Failing that, the one by the longest-standing owner does.
func (h *History) winner(waiting []*Signed) *Signed {
	mutual := slices.DeleteFunc(slices.Clone(waiting), func(r *Signed) bool {
		return !slices.ContainsFunc(waiting, func(other *Signed) bool { return h.undoes(r, other) })
	})
	rank := func(s *Signed) int { return cmp.Or(h.rank[s.ID], len(h.known)+1) }
	return slices.MinFunc(mutual, func(a, b *Signed) int {
		return cmp.Or(rank(a)-rank(b), slices.CompareFunc(h.grantChain(h.byID[a.Grant]), h.grantChain(h.byID[b.Grant]), byTime), byTime(a, b))
	})
}

// Voided lists the statements that counted before, but no longer do because of a removal.
func (h *History) Voided() (voided []Refusal) {
	for _, s := range h.known {
		if problem := h.problem(s); problem != "" {
			voided = append(voided, Refusal{s.FileName(), problem})
		}
	}
	return voided
}

// Known lists the statements that the machine should keep: those that counted before, then those that count for the
// first time.
func (h *History) Known() []*Signed {
	return append(slices.Clone(h.known), slices.DeleteFunc(slices.Clone(h.counted), func(s *Signed) bool { return h.rank[s.ID] > 0 })...)
}
