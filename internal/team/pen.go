package team

import (
	"time"

	"ringi/internal/home"
	"ringi/internal/lang"
	"ringi/internal/sshkey"
)

// A Pen signs for one seat. One with no team founds a team.
type Pen struct {
	Team ID
	Seat
	Signer sshkey.Signer
}

// PenOf finds the person's seat: that of the key they named, else the strongest of any key they have.
func (h *History) PenOf(at home.Home, named sshkey.Signer) (Pen, bool) {
	if seat, ok := h.SeatOf(named.Key); ok {
		return Pen{h.ID, seat, named}, true
	}
	own := sshkey.Own(at)
	for _, seat := range h.Roster() {
		for _, signer := range own {
			if signer.Key == seat.Key {
				return Pen{h.ID, seat, signer}, true
			}
		}
	}
	return Pen{}, false
}

// Sign completes and signs some statements.
func (p Pen) Sign(at home.Home, atTerminal bool, statements ...Statement) ([]*Signed, error) {
	messages := make([]string, len(statements))
	for i, s := range statements {
		s.Format, s.Team, s.Time, s.Key, s.Grant = Format, p.Team, at.Now().UTC().Truncate(time.Second), p.Signer.Key, p.Grant
		var err error
		if messages[i], err = s.encode(); err != nil {
			return nil, err
		}
		if len(messages[i]) > MaxSize || !s.wellFormed() {
			return nil, lang.Errorf("the statement would be malformed, or larger than the limit of %d KB", MaxSize>>10)
		}
	}
	signatures, err := p.Signer.Sign(at.Env, atTerminal, messages)
	signed := make([]*Signed, len(signatures))
	for i, signature := range signatures {
		signed[i], _ = Envelope{messages[i], signature}.Open() // well formed, as checked above
	}
	return signed, err
}
