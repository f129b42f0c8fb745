package team

import (
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/team/sshkey"
)

// A Signer signs statements as one member of a team. To found a team, leave Team empty.
type Signer struct {
	Team ID
	Membership
	Signer sshkey.Signer
}

// SignerOf finds the person's membership. It tries the key that they named, and then picks the highest role among
// their own keys.
func (h *History) SignerOf(at home.Home, named sshkey.Signer) (Signer, bool) {
	if membership, ok := h.MembershipOf(named.Key); ok {
		return Signer{h.ID, membership, named}, true
	}
	own := sshkey.Own(at)
	for _, membership := range h.Roster() {
		for _, signer := range own {
			if signer.Key == membership.Key {
				return Signer{h.ID, membership, signer}, true
			}
		}
	}
	return Signer{}, false
}

// Sign fills in the format, team, time, key and grant of each statement, and signs it.
func (signer Signer) Sign(at home.Home, atTerminal bool, statements ...Statement) ([]*Signed, error) {
	messages := make([]string, len(statements))
	for i, s := range statements {
		s.Format, s.Team, s.Time, s.Key, s.Grant = Format, signer.Team, at.Now().UTC().Truncate(time.Second), signer.Signer.Key, signer.Grant
		var err error
		if messages[i], err = s.encode(); err != nil {
			return nil, err
		}
		if len(messages[i]) > MaxSize || !s.wellFormed() {
			return nil, lang.Errorf("the statement would be malformed, or larger than the limit of %d KB", MaxSize>>10)
		}
	}
	signatures, err := signer.Signer.Sign(at.Env, atTerminal, messages)
	signed := make([]*Signed, len(signatures))
	for i, signature := range signatures {
		signed[i], _ = Envelope{messages[i], signature}.Open() // well formed, as checked above
	}
	return signed, err
}
