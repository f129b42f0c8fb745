package team

import (
	"encoding/base64"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/item"
	"ringi/internal/team/sshkey"
)

// A script builds a team's statements without signing them, since Fold does not check signatures.
type script struct {
	t     *testing.T
	id    ID
	clock time.Time
	all   []*Signed
}

func keyOf(name string) sshkey.Public {
	return sshkey.Public("ssh-ed25519 " + base64.StdEncoding.EncodeToString([]byte("\x00\x00\x00\x0bssh-ed25519"+name)))
}

func founded(t *testing.T) (*script, *Signed) {
	s := &script{t: t, clock: time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)}
	owner := Member{"founder", Owner, keyOf("founder")}
	founding := s.write(Statement{Act: Init, Name: "shop", Member: &owner, Key: owner.Key})
	s.id = founding.ID
	return s, founding
}

func (s *script) write(st Statement) *Signed {
	s.clock = s.clock.Add(time.Minute)
	if st.Format, st.Team = Format, s.id; st.Time.IsZero() {
		st.Time = s.clock
	}
	message, err := st.encode()
	require.NoError(s.t, err)
	signed, problem := Envelope{Message: message}.Open()
	require.Empty(s.t, problem)
	s.all = append(s.all, signed)
	return signed
}

func (s *script) by(grant *Signed, st Statement) *Signed {
	st.Key, st.Grant = grant.Member.Key, grant.ID
	return s.write(st)
}

func (s *script) add(grant *Signed, name string, role Role) *Signed {
	return s.by(grant, Statement{Act: Add, Member: &Member{name, role, keyOf(name)}})
}

func (s *script) remove(grant, gone *Signed, keeps ...*Signed) *Signed {
	return s.by(grant, Statement{Act: Remove, Revokes: []ID{gone.ID}, Keeps: idsOf(keeps)})
}

func (s *script) decide(grant *Signed, act Act, text string, previous ...*Signed) *Signed {
	return s.by(grant, Statement{Act: act, Kind: item.Rule, Item: "r", Digest: item.DigestOf(text), Text: text, Previous: idsOf(previous)})
}

func idsOf(statements []*Signed) (ids []ID) {
	for _, s := range statements {
		ids = append(ids, s.ID)
	}
	return ids
}

func (s *script) fold() *History { return Fold(s.id, nil, s.all) }

func (s *script) verdict() *Signed { return s.fold().Verdicts()["r"].Signed }

func names(h *History) (all []string) {
	for _, membership := range h.Roster() {
		all = append(all, membership.Name)
	}
	return all
}

func TestARoleSignsOnlyWhatItMay(t *testing.T) {
	s, founder := founded(t)
	admin, member := s.add(founder, "admin", Admin), s.add(founder, "member", Regular)
	stranger := &Signed{Statement: Statement{Member: &Member{Key: keyOf("stranger")}}, ID: admin.ID}
	accomplice := s.add(member, "puppet", Owner)
	for want, statements := range map[Problem][]*Signed{
		"":         {s.decide(admin, Approve, "a"), s.add(admin, "new", Regular), s.add(founder, "second", Owner)},
		RoleTooLow: {s.decide(member, Approve, "b"), s.decide(member, Retire, "a"), s.add(admin, "peer", Admin), s.remove(admin, founder), s.remove(member, admin), s.remove(founder, founder), accomplice},
		NotAMember: {s.decide(stranger, Approve, "c"), s.decide(accomplice, Approve, "d")},
	} {
		for _, statement := range statements {
			assert.Equal(t, want, s.fold().problem(statement), statement.Message)
		}
	}
	assert.Equal(t, []string{"founder", "second", "admin", "member", "new"}, names(s.fold()))
}

func TestARetirementBeatsAConcurrentApprovalButNotALaterOne(t *testing.T) {
	s, founder := founded(t)
	first := s.decide(founder, Approve, "one")
	retirement := s.decide(founder, Retire, "one", first)
	concurrent := s.decide(founder, Approve, "two", first)
	assert.Same(t, retirement, s.verdict())

	again := s.decide(founder, Approve, "one", first, retirement, concurrent)
	assert.Same(t, again, s.verdict())
}

func TestTheLaterOfTwoConcurrentApprovalsWins(t *testing.T) {
	s, founder := founded(t)
	s.decide(founder, Approve, "one")
	later := s.decide(founder, Approve, "two")
	assert.Same(t, later, s.verdict())
}

func TestARemovedAdminCanNeitherApproveNorBackdate(t *testing.T) {
	s, founder := founded(t)
	admin := s.add(founder, "admin", Admin)
	honest, hired := s.decide(admin, Approve, "one"), s.add(admin, "hired", Regular)
	s.remove(founder, admin, honest, hired)

	s.clock = admin.Time
	s.decide(admin, Approve, "two", honest)
	s.decide(admin, Retire, "one", honest)
	s.add(admin, "puppet", Regular)
	s.remove(admin, hired)
	assert.Same(t, honest, s.verdict())
	assert.Equal(t, []string{"founder", "hired"}, names(s.fold()))
}

func TestARemovedOwnerCannotRemoveTheRemover(t *testing.T) {
	s, founder := founded(t)
	second := s.add(founder, "second", Owner)
	s.remove(founder, second)
	s.clock = founder.Time.Add(-time.Hour)
	s.remove(second, founder, second)
	s.remove(s.add(second, "puppet", Owner), founder, second)
	assert.Equal(t, []string{"founder"}, names(s.fold()), "the senior owner wins, whatever the dates")

	s, founder = founded(t)
	second = s.add(founder, "second", Owner)
	s.remove(second, founder, second)
	seen := s.fold().Known()
	s.remove(founder, second)
	assert.Equal(t, []string{"second"}, names(Fold(s.id, seen, s.all)), "the removal that was known first stands")
}

func TestARemovalKeepsEarlierStatementsAndNeedsAHigherRole(t *testing.T) {
	s, founder := founded(t)
	admin := s.add(founder, "admin", Admin)
	seen := s.decide(admin, Approve, "one")
	removal, leaving, err := s.fold().RemoveStatement(Membership{*founder.Member, founder.ID}, "ADMIN")
	require.NoError(t, err)
	assert.Len(t, leaving, 1)
	assert.Equal(t, []ID{seen.ID}, removal.Keeps)

	_, _, err = s.fold().RemoveStatement(Membership{*admin.Member, admin.ID}, "founder")
	require.ErrorContains(t, err, "an admin manages members")
	_, _, err = s.fold().RemoveStatement(Membership{*founder.Member, founder.ID}, "founder")
	require.ErrorContains(t, err, "cannot remove itself")
	_, err = s.fold().AddStatement(Membership{*admin.Member, admin.ID}, Member{"Founder", Regular, keyOf("look-alike")})
	require.ErrorContains(t, err, "an admin manages members")
}

func TestTheOrderOfStatementsDoesNotMatter(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 1))
		s, founder := founded(t)
		grants, decisions := []*Signed{founder}, []*Signed(nil)
		some := func(all []*Signed) []*Signed {
			return slices.DeleteFunc(slices.Clone(all), func(*Signed) bool { return random.IntN(4) == 0 })
		}
		for n := range 30 {
			switch by := grants[random.IntN(len(grants))]; random.IntN(5) {
			case 0, 1:
				grants = append(grants, s.add(by, string(rune('A'+n)), Roles()[random.IntN(3)]))
			case 2:
				s.remove(by, grants[random.IntN(len(grants))], some(s.all)...)
			default:
				decisions = append(decisions, s.decide(by, []Act{Approve, Retire}[random.IntN(2)], string(rune('A'+n)), some(decisions)...))
			}
		}
		one := s.fold()
		random.Shuffle(len(s.all), func(i, j int) { s.all[i], s.all[j] = s.all[j], s.all[i] })
		other := s.fold()
		require.Equal(t, one.Roster(), other.Roster(), "seed %d", seed)
		require.Equal(t, one.Verdicts(), other.Verdicts(), "seed %d", seed)
		if v := one.Verdicts()["r"]; v.Signed != nil {
			require.True(t, one.Author(v.Signed).Role.Decides(), "seed %d", seed)
		}
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(`{"v":1,"act":"found","name":"shop","key":"` + string(keyOf("a")) + `","member":{"name":"a","role":"owner","key":"` + string(keyOf("a")) + `"}}`)
	f.Add(`{"v":1,"act":"share","team":"a","grant":"b","key":"` + string(keyOf("a")) + `","pieces":[{"kind":"finding","subject":"f","finding":{"id":"f"}}]}`)
	f.Add(`{"v":1,"act":"remove","grant":"b","key":"` + string(keyOf("a")) + `","revokes":["c"]}`)
	f.Add(`{"v":1,"act":"remove","team":"a","grant":"b","item":"../x","key":"` + string(keyOf("a")) + `","revokes":["c"]}`)
	f.Fuzz(func(t *testing.T, message string) {
		s, problem := Envelope{Message: message}.Open()
		require.NotEqual(t, s == nil, problem == "")
		if s != nil {
			require.NotContains(t, s.FileName(), "/")
			h := Fold(s.Of(), nil, []*Signed{s})
			require.Equal(t, s.Act == Init, h.Counts(s.ID))
			require.Empty(t, h.Evidence())
		}
	})
}
