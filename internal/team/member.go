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

// Role is what a key may sign.
type Role string

// The roles.
const (
	Owner   Role = "owner"
	Admin   Role = "admin"
	Regular Role = "member"
)

// Roles lists them, the strongest first.
func Roles() []Role { return []Role{Owner, Admin, Regular} }

func (r Role) rank() int { return slices.Index(Roles(), r) }

// Decides reports whether the role approves, rejects and retires for the team.
func (r Role) Decides() bool { return r == Owner || r == Admin }

// Manages reports whether the role gives and takes away another.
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

// Named reports whether the member is that person.
func (m Member) Named(name string) bool { return strings.EqualFold(m.Name, name) }

// In describes the member in l.
func (m Member) In(l lang.Language) string {
	return l.Sprintf("%s (%s, %s)", m.Name, m.Role, m.Key.Fingerprint())
}

func (m Member) valid() bool {
	return CheckName(m.Name) == nil && slices.Contains(Roles(), m.Role) && m.Key.Valid()
}

const longestName = 80

// CheckName refuses a name, of a person or a team, that could pass for anything else.
func CheckName(name string) error {
	if name == "" || name != text.OneLine(name) || name != text.VisibleLine(name) || utf8.RuneCountInString(name) > longestName {
		return lang.Errorf("%q will not do as a name", name).
			WithHint("use 1 to %d visible characters, on one line", longestName)
	}
	return nil
}

// A Membership is a membership, with the statement that granted it.
type Membership struct {
	Member
	Grant ID `json:"grant"`
}

// Roster lists the current members, the strongest first. A key is listed once, in its strongest membership.
func (h *History) Roster() []Membership {
	listed := map[sshkey.Public]bool{}
	return slices.DeleteFunc(h.memberships(), func(s Membership) bool {
		again := listed[s.Key]
		listed[s.Key] = true
		return again
	})
}

// memberships is every grant that stands, the strongest first. A key that was promoted has more than one.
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

// MembershipOf is the strongest membership that a key holds now.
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

// Author is who signed a statement that counts.
func (h *History) Author(s *Signed) Member { return *h.byID[cmp.Or(s.Grant, s.ID)].Member }

// Adding is the statement by which a membership admits a member, or changes the role or name of a key.
func (h *History) Adding(by Membership, m Member) (Statement, error) {
	if err := CheckName(m.Name); err != nil {
		return Statement{}, err
	}
	now, seated := h.MembershipOf(m.Key)
	if now.Member == m {
		return Statement{}, lang.Errorf("%s is in the team already", m)
	}
	// A promotion ends no grant, so what the key signs before it hears of this still counts.
	promoted := seated && now.Name == m.Name && m.Role.rank() < now.Role.rank()
	var replaced []Membership
	for _, membership := range h.memberships() {
		switch {
		case membership.Key != m.Key && membership.Named(m.Name) && !by.Role.Manages(membership.Role):
			return Statement{}, notTheirs(by, membership.Role)
		case membership.Key == m.Key && !promoted:
			replaced = append(replaced, membership)
		}
	}
	if !by.Role.Manages(m.Role) {
		return Statement{}, notTheirs(by, m.Role)
	}
	return h.revoking(by, Statement{Act: Add, Member: &m}, replaced)
}

// Removing is the statement by which a membership removes a person, or the one key that has a fingerprint.
func (h *History) Removing(by Membership, who string) (Statement, []Membership, error) {
	leaving := slices.DeleteFunc(h.Roster(), func(s Membership) bool { return !s.Named(who) && s.Key.Fingerprint() != who })
	if len(leaving) == 0 {
		return Statement{}, nil, lang.Errorf("%q is not in the team", who).WithHint("ringi team list shows who is")
	}
	ending := slices.DeleteFunc(h.memberships(), func(s Membership) bool {
		return !slices.ContainsFunc(leaving, func(gone Membership) bool { return gone.Key == s.Key })
	})
	s, err := h.revoking(by, Statement{Act: Remove}, ending)
	return s, leaving, err
}

// revoking ends some memberships, and lists all that they have signed so far: nothing else of theirs will count, whatever its date.
func (h *History) revoking(by Membership, s Statement, ending []Membership) (Statement, error) {
	for _, membership := range ending {
		if membership.Key == by.Key {
			return s, lang.Errorf("a key cannot remove itself or change its own role, since it could later deny having done so").
				WithHint("ask another owner; or add a new key of yours, and name it with ringi team trust --key FILE")
		}
		if !by.Role.Manages(membership.Role) {
			return s, notTheirs(by, membership.Role)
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

func notTheirs(by Membership, role Role) error {
	return lang.Errorf("%s cannot add or remove someone whose role is %s", by.Member, role).
		WithHint("an admin manages members, and an owner everyone")
}
