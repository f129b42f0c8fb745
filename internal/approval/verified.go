package approval

import (
	"errors"
	"slices"

	"ringi/internal/base/lang"
	"ringi/internal/item"
)

// Verified is the version of an item that is in force. Only this package fills one in.
type Verified struct {
	item     item.Item
	approval Entry
	number   int
}

// Item is the approved item, parsed from the same bytes whose digest was checked.
func (v Verified) Item() item.Item { return v.item }

// Approval is the entry that put the version in force. It says who approved it, when, and through which channel.
func (v Verified) Approval() Entry { return v.approval }

// Number is the version's number.
func (v Verified) Number() int { return v.number }

// Verify reads the version of an item that is in force.
func (s Store) Verify(l *Ledger, id item.ID) (Verified, error) {
	r := l.Record(id)
	v := r.InForce()
	if v == nil {
		return Verified{}, lang.Errorf("%s is not in force", id)
	}
	it, err := s.Item(r, v)
	if err != nil {
		return Verified{}, lang.Errorf("%s: %w", id, err)
	}
	return Verified{it, v.Decision, v.Number}, nil
}

// InForce reads the approved items of the given kinds, or of all kinds, sorted by id. If some cannot be read, it
// returns the others along with the error.
func (s Store) InForce(kinds ...item.Kind) ([]Verified, error) {
	l, err := s.Load()
	if err != nil {
		return nil, err
	}
	var all []Verified
	for _, r := range l.Records() {
		if r.InForce() == nil || len(kinds) > 0 && !slices.Contains(kinds, r.Kind) {
			continue
		}
		if v, verifyErr := s.Verify(l, r.ID); verifyErr != nil {
			err = errors.Join(err, verifyErr)
		} else {
			all = append(all, v)
		}
	}
	return all, err
}
