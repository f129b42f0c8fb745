package approval

import (
	"errors"
	"slices"
	"time"

	"ringi/internal/base/safefile"
	"ringi/internal/item"
)

// A Tx is a locked ledger that is being changed. Added entries are visible at once, and are written when the change
// ends.
type Tx struct {
	*Ledger
	now   time.Time
	added []Entry
	texts []item.Item
}

// Update runs change under the ledger's lock, and writes what it added unless it fails.
func (s Store) Update(change func(*Tx) error) error {
	if err := s.home.Ensure(); err != nil {
		return err
	}
	return s.locked(func() error {
		before, err := s.read()
		if err != nil {
			return err
		}
		tx := &Tx{Ledger: s.fold(before.entries), now: s.home.Now().Truncate(time.Second)}
		if err := change(tx); err != nil || len(tx.added) == 0 {
			return err
		}
		for _, it := range tx.texts {
			if err := s.SaveText(it); err != nil {
				return err
			}
		}
		return s.append(tx.added, before)
	})
}

// Add records an act, if the lifecycle allows it. It fills in the format, the time and the base.
func (tx *Tx) Add(e Entry) error {
	e.Format, e.Time, e.Base = Format, tx.now, DigestOf(tx.Record(e.Item).InForce())
	if err := tx.apply(e); err != nil {
		return err
	}
	tx.added = append(tx.added, e)
	return nil
}

// AddText is like [Tx.Add], but also stores the item's text, and fills in its kind, id and digest.
func (tx *Tx) AddText(it item.Item, e Entry) error {
	e.Kind, e.Item, e.Digest = it.Kind, it.ID, it.Digest
	if err := tx.Add(e); err != nil {
		return err
	}
	tx.texts = append(tx.texts, it)
	return nil
}

// DropErased deletes the erased texts of an item, except any that another item also has. It is safe to run twice.
func (s Store) DropErased(id item.ID) error {
	return s.Update(func(tx *Tx) (err error) {
		for _, erased := range tx.Record(id).Versions {
			if !slices.ContainsFunc(tx.Records(), func(r *Record) bool {
				v := r.Version(erased.Digest)
				return v != nil && !v.Erased
			}) {
				err = errors.Join(err, safefile.Remove(s.textPath(erased.Digest)))
			}
		}
		return err
	})
}
