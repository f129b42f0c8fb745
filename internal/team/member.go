package team

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/team/sshkey"
)

// Role determines what a key may sign.
type Role string

// The roles.
const (
	Owner   Role = "owner"
	Admin   Role = "admin"
	Regular Role = "member"
)

// Roles lists the roles, highest first.
func Roles() []Role { return []Role{Owner, Admin, Regular} }

func (r Role) rank() int { return slices.Index(Roles(), r) }

// Decides reports whether the role approves, rejects and retires for the team.
func (r Role) Decides() bool { return r == Owner || r == Admin }

// Manages reports whether someone with this role may grant and revoke the other role.
func (r Role) Manages(other Role) bool { return r == Owner || r == Admin && other == Regular }

// In names the role in l.
func (r Role) In(l lang.Language) string {
	return l.Term("role", string(r))
}

// A Member is one key of one person. A person with two keys is two members of one name.
type Member struct {
	Name string        `json:"name"`
	Role Role          `json:"role"`
	Key  sshkey.Public `json:"key"`
}

// Named reports whether the member has that name, in any letter case.
func (m Member) Named(name string) bool { return strings.EqualFold(m.Name, name) }

// In describes the member in l.
func (m Member) In(l lang.Language) string {
	return l.Sprintf("%s (%s, %s)", m.Name, m.Role, m.Key.Fingerprint())
}

func (m Member) valid() bool {
	return CheckName(m.Name) == nil && slices.Contains(Roles(), m.Role) && m.Key.Valid()
}

const maxNameLength = 80

// CheckName refuses a name of a person or team that is empty, too long, or has hidden characters or line breaks.
func CheckName(name string) error {
	if name == "" || name != text.OneLine(name) || name != text.VisibleLine(name) || utf8.RuneCountInString(name) > maxNameLength {
		return lang.Errorf("%q is not a valid name", name).
			WithHint("use 1 to %d visible characters, on one line", maxNameLength)
	}
	return nil
}

// A Membership is a member, with the statement that granted their role.
type Membership struct {
	Member
	Grant ID `json:"grant"`
}

// Roster lists the current members, highest role first. A key that has several roles is listed once, with the highest.
func (h *History) Roster() []Membership {
	listed := map[sshkey.Public]bool{}
	return slices.DeleteFunc(h.memberships(), func(s Membership) bool {
		again := listed[s.Key]
		listed[s.Key] = true
		return again
	})
}

// memberships lists every grant that has not been revoked, highest role first. A key that was promoted has more than
// one.
func (h *History) memberships() []Membership {
	var memberships []Membership
	for _, s := range h.counted {
		if s.Member != nil && len(h.revocations[s.ID]) == 0 {
			memberships = append(memberships, Membership{*s.Member, s.ID})
		}
	}
	slices.SortFunc(memberships, func(a, b Membership) int {
		return cmp.Or(a.Role.rank()-b.Role.rank(), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Grant, b.Grant))
	})
	return memberships
}

// MembershipOf returns the current membership of a key that has the highest role.
func (h *History) MembershipOf(key sshkey.Public) (Membership, bool) {
	for _, membership := range h.Roster() {
		if membership.Key == key {
			return membership, true
		}
	}
	return Membership{}, false
}

// Founder is the member who founded the team, as they were named then.
func (h *History) Founder() Member {
	if founding := h.byID[h.ID]; founding != nil && founding.Member != nil {
		return *founding.Member
	}
	return Member{}
}

// Author returns the member who signed s, which must be a statement that counts.
func (h *History) Author(s *Signed) Member { return *h.byID[cmp.Or(s.Grant, s.ID)].Member }

// AddStatement prepares the statement with which by adds a member, or changes the role or name of a key.
func (h *History) AddStatement(by Membership, m Member) (Statement, error) {
	if err := CheckName(m.Name); err != nil {
		return Statement{}, err
	}
	now, isMember := h.MembershipOf(m.Key)
	if now.Member == m {
		return Statement{}, lang.Errorf("%s is in the team already", m)
	}
	// A promotion revokes nothing, so what the key signs before its owner pulls still counts.
	promoted := isMember && now.Name == m.Name && m.Role.rank() < now.Role.rank()
	var replaced []Membership
	for _, membership := range h.memberships() {
		switch {
		case membership.Key != m.Key && membership.Named(m.Name) && !by.Role.Manages(membership.Role):
			return Statement{}, cannotManage(by, membership.Role)
		case membership.Key == m.Key && !promoted:
			replaced = append(replaced, membership)
		}
	}
	if !by.Role.Manages(m.Role) {
		return Statement{}, cannotManage(by, m.Role)
	}
	return h.withRevocations(by, Statement{Act: Add, Member: &m}, replaced)
}

// RemoveStatement prepares the statement with which by removes a person, or the one key that has a fingerprint. It
// also returns the memberships that end.
func (h *History) RemoveStatement(by Membership, who string) (Statement, []Membership, error) {
	leaving := slices.DeleteFunc(h.Roster(), func(s Membership) bool { return !s.Named(who) && s.Key.Fingerprint() != who })
	if len(leaving) == 0 {
		return Statement{}, nil, lang.Errorf("%q is not in the team", who).WithHint("ringi team list shows who is")
	}
	ending := slices.DeleteFunc(h.memberships(), func(s Membership) bool {
		return !slices.ContainsFunc(leaving, func(gone Membership) bool { return gone.Key == s.Key })
	})
	s, err := h.withRevocations(by, Statement{Act: Remove}, ending)
	return s, leaving, err
}

// withRevocations makes s revoke some memberships, and keep the statements that they have signed so far. No other
// statement of theirs will count, whatever its date.
func (h *History) withRevocations(by Membership, s Statement, ending []Membership) (Statement, error) {
	for _, membership := range ending {
		if membership.Key == by.Key {
			return s, lang.Errorf("a key cannot remove itself or change its own role, since it could later deny having done so").
				WithHint("ask another owner; or add a new key of yours, and name it with ringi team trust --key FILE")
		}
		if !by.Role.Manages(membership.Role) {
			return s, cannotManage(by, membership.Role)
		}
		s.Revokes = append(s.Revokes, membership.Grant)
	}
	for _, earlier := range h.counted {
		if slices.Contains(s.Revokes, earlier.Grant) {
			s.Keeps = append(s.Keeps, earlier.ID)
		}
	}
	return s, nil
}

func cannotManage(by Membership, role Role) error {
	return lang.Errorf("%s cannot add or remove someone whose role is %s", by.Member, role).
		WithHint("an admin manages members, and an owner everyone")
}
