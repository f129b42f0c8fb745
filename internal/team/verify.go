package team

import (
	"slices"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/team/sshkey"
)

// Problem is the reason why a statement does not count.
type Problem string

// The problems.
const (
	Altered      Problem = "altered"
	BadSignature Problem = "bad-signature"
	OtherTeam    Problem = "other-team"
	NotAMember   Problem = "stranger"
	RoleTooLow   Problem = "outranked"
	Removed      Problem = "removed"
	TooNew       Problem = "too-new"
)

// In explains the problem in l.
func (p Problem) In(l lang.Language) string {
	return map[Problem]lang.Message{
		Altered:      lang.Msg("it was altered or renamed, or is no statement"),
		BadSignature: lang.Msg("its signature is missing or wrong"),
		OtherTeam:    lang.Msg("it belongs to another team"),
		NotAMember:   lang.Msg("its signer is not in the team"),
		RoleTooLow:   lang.Msg("its signer's role may not do this"),
		Removed:      lang.Msg("its signer was removed, or their role changed, by someone who had not pulled it"),
		TooNew:       lang.Msg("a newer ringi wrote it"),
	}[p].In(l)
}

// Hint says what to do about a file with the problem.
func (p Problem) Hint() lang.Message {
	switch p {
	case TooNew:
		return lang.Msg("upgrade ringi")
	case OtherTeam:
		return lang.Msg("delete it; or, if the team was founded anew, ask its founder and run ringi team trust")
	case Altered, BadSignature:
		return lang.Msg("restore it and its signature from git, or delete it and have an owner or admin decide again")
	default:
		return lang.Msg("delete it, and have an owner or admin decide again")
	}
}

// A Refusal is a statement file that does not count, and why.
type Refusal struct {
	File    string  `json:"file"`
	Problem Problem `json:"fault"`
}

// VerifyNew checks the signatures of the files that are not already known, and returns the history of both together.
func VerifyNew(env home.Env, id ID, known []*Signed, files []File) (*History, []Refusal, error) {
	seen := namesOf(known)
	var refusals []Refusal
	var candidates []*Signed
	var claims []sshkey.Claim
	for _, file := range slices.DeleteFunc(slices.Clone(files), func(f File) bool { return seen[f.Name] }) {
		switch s, problem := file.Open(); {
		case problem != "":
			refusals = append(refusals, Refusal{file.Name, problem})
		case s.Of() != id:
			refusals = append(refusals, Refusal{file.Name, OtherTeam})
		default:
			candidates, claims = append(candidates, s), append(claims, sshkey.Claim{Key: s.Key, Message: s.Message, Signature: s.Signature})
		}
	}
	good, err := sshkey.Verify(env, claims)
	if err != nil {
		return nil, nil, err
	}
	var fresh []*Signed
	for i, s := range candidates {
		if good[i] {
			fresh = append(fresh, s)
		} else {
			refusals = append(refusals, Refusal{s.FileName(), BadSignature})
		}
	}
	h := Fold(id, known, fresh)
	for _, s := range fresh {
		if problem := h.problem(s); problem != "" {
			refusals = append(refusals, Refusal{s.FileName(), problem})
		}
	}
	return h, refusals, nil
}

func namesOf(statements []*Signed) map[string]bool {
	names := make(map[string]bool, len(statements))
	for _, s := range statements {
		names[s.FileName()] = true
	}
	return names
}

// Verify finds the team that pin names among files, and returns its history and the files that do not count.
// It fails unless the founding statement is properly signed. The known statements, which may be of any team, are not verified again.
func Verify(env home.Env, files []File, pin string, known []*Signed) (*History, []Refusal, error) {
	founding, err := findFounding(files, pin)
	if err != nil {
		return nil, nil, err
	}
	known = slices.DeleteFunc(slices.Clone(known), func(s *Signed) bool { return s.Of() != founding.ID })
	history, refused, err := VerifyNew(env, founding.ID, known, files)
	if err == nil && !history.Counts(founding.ID) {
		return nil, nil, lang.Errorf("%s: %s", founding.FileName(), BadSignature)
	}
	return history, refused, err
}

// findFounding returns the founding statement that pin names, or the only one if pin is "". A pin is the founder's
// key, that key's fingerprint, or the team's id. The signature is not verified.
func findFounding(files []File, pin string) (*Signed, error) {
	var found []*Signed
	for _, file := range files {
		if s, _ := file.Open(); s != nil && s.Act == Init && s.pinnedBy(pin) {
			found = append(found, s)
		}
	}
	switch {
	case len(found) > 1:
		return nil, lang.Errorf("%s holds more than one team, such as %s and %s", Folder, found[0].ID.Short(), found[1].ID.Short()).
			WithHint("name one by its id")
	case len(found) == 1:
		return found[0], nil
	case pin != "":
		return nil, lang.Errorf("%s holds no team of the key or id %q", Folder, pin).
			WithHint("ringi team list, on an owner's machine, shows what to pin")
	}
	return nil, lang.Errorf("%s holds no team", Folder).
		WithHint("pull first, or found one with ringi team init --key FILE")
}

func (s *Signed) pinnedBy(pin string) bool {
	return slices.Contains([]string{"", string(s.Key), s.Key.Fingerprint(), string(s.ID), s.ID.Short()}, pin)
}
