package team

import (
	"cmp"
	"slices"
)

// A History is what a team's statements add up to.
//
// A statement counts if the grant that it cites counts, gave its key a role that may do this, and
// was not revoked; or was, by a statement that lists this one as kept. No date is believed.
type History struct {
	ID ID

	byID        map[ID]*Signed
	known       []*Signed        // those that counted at some earlier time, in the order in which they first did
	rank        map[ID]int       // place in known, from 1
	revocations map[ID][]*Signed // by the grant that they end
	counted     []*Signed        // oldest first
}

// Fold adds up statements whose signatures are good: those known from before, and fresh ones.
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
	h.settle(slices.DeleteFunc(slices.Clone(all), func(s *Signed) bool { return len(s.Revokes) == 0 }))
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

// Has reports whether the statement is there with a good signature, whether or not it counts.
func (h *History) Has(id ID) bool { return h.byID[id] != nil }

// Counts reports whether a statement has any effect.
func (h *History) Counts(id ID) bool { return h.Has(id) && h.problem(h.byID[id]) == "" }

// problem follows the grants up to the founding. They cannot loop, since each is named by its digest.
func (h *History) problem(s *Signed) Problem {
	for blame := true; s.ID != h.ID; s, blame = h.byID[s.Grant], false {
		grant := h.byID[s.Grant]
		switch {
		case grant == nil || grant.Member == nil || grant.Member.Key != s.Key:
			return Stranger
		case slices.ContainsFunc(h.revocations[s.Grant], func(r *Signed) bool { return r.voids(s) }):
			return Removed
		case h.permits(grant.Member.Role, s):
		case blame:
			return Outranked
		default:
			return Stranger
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

// settle applies revocations until none that counts is left. One that another would void waits for that other.
func (h *History) settle(waiting []*Signed) {
	for {
		waiting = slices.DeleteFunc(waiting, func(r *Signed) bool { return h.problem(r) != "" || h.applied(r) })
		if len(waiting) == 0 {
			return
		}
		next := slices.DeleteFunc(slices.Clone(waiting), func(r *Signed) bool {
			return slices.ContainsFunc(waiting, func(rival *Signed) bool { return h.undoes(rival, r) })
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

// undoes reports whether a revocation voids a statement, or a grant that it rests on.
func (h *History) undoes(r, s *Signed) bool { return slices.ContainsFunc(h.lineage(s), r.voids) }

// lineage is the grants from the founding down to a statement, and then that statement.
func (h *History) lineage(s *Signed) (line []*Signed) {
	for ; s != nil; s = h.byID[s.Grant] {
		line = append(line, s)
	}
	slices.Reverse(line)
	return line
}

// winner settles owners who remove each other: the removal that was known first stands, else the senior owner's.
func (h *History) winner(waiting []*Signed) *Signed {
	duelling := slices.DeleteFunc(slices.Clone(waiting), func(r *Signed) bool {
		return !slices.ContainsFunc(waiting, func(rival *Signed) bool { return h.undoes(r, rival) })
	})
	rank := func(s *Signed) int { return cmp.Or(h.rank[s.ID], len(h.known)+1) }
	return slices.MinFunc(duelling, func(a, b *Signed) int {
		return cmp.Or(rank(a)-rank(b), slices.CompareFunc(h.lineage(h.byID[a.Grant]), h.lineage(h.byID[b.Grant]), byTime), byTime(a, b))
	})
}

// Lapsed lists the statements that counted before, and that a removal has voided since.
func (h *History) Lapsed() (lapsed []Refusal) {
	for _, s := range h.known {
		if problem := h.problem(s); problem != "" {
			lapsed = append(lapsed, Refusal{s.FileName(), problem})
		}
	}
	return lapsed
}

// Remembered is what is worth keeping: all that counted before, then all that counts for the first time.
func (h *History) Remembered() []*Signed {
	return append(slices.Clone(h.known), slices.DeleteFunc(slices.Clone(h.counted), func(s *Signed) bool { return h.rank[s.ID] > 0 })...)
}
