// Package proposing checks proposals and stores them for a person to decide on. It never changes what is in force.
package proposing

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/secrets"
	"ringi/internal/item"
	"ringi/internal/review"
)

// errUnchanged aborts a transaction that has nothing to write.
var errUnchanged = errors.New("unchanged")

// A Proposal is a text that someone wants in force.
type Proposal struct {
	Item     item.Item
	By       approval.Actor
	Reason   string
	Evidence []string // in addition to what the text itself cites
	Base     string   // if given, the version in force must be this one: its number, or the start of its digest
	Place    string   // the folder that an agent is for
	Draft    bool     // store it as a draft, not as pending; for a team pattern that lacks support
	AskedFor bool     // the person asked for it in words that ringi has verified, so an earlier rejection does not hold
}

// AllEvidence is the evidence of the proposal and of its text, sorted and without repeats.
func (p Proposal) AllEvidence() []string {
	all := slices.Concat(p.Evidence, p.Item.Evidence)
	for i := range all {
		all[i] = secrets.MaskLikely(all[i])
	}
	return slices.Compact(slices.Sorted(slices.Values(all)))
}

// Entry is the ledger entry that records the proposal.
func (p Proposal) Entry() approval.Entry {
	e := approval.Entry{
		Act: approval.Propose, Actor: p.By, Reason: review.StoredReason(p.Reason), Evidence: p.AllEvidence(), Place: p.Place,
	}
	if p.Draft {
		e.Act = approval.Draft
	}
	return e
}

// A Result says what became of a proposal.
type Result struct {
	review.Record
	Version   *approval.Version
	Unchanged bool // the same text was already pending or in force
}

// Propose checks a text and stores it to wait for a person. Nothing else changes.
// A version that was pending is withdrawn; the one in force stays in force.
func Propose(w *review.Workspace, p Proposal) (Result, error) {
	if err := Check(w, p); err != nil {
		return Result{}, err
	}
	key, err := w.KeyToWrite(w.Personal)
	if err != nil {
		return Result{}, err
	}
	rec := review.Record{Key: key}
	err = w.Update(key, func(tx *approval.Tx) error {
		err := propose(tx, p)
		rec.Record = tx.Record(p.Item.ID)
		return err
	})
	unchanged := errors.Is(err, errUnchanged)
	if err != nil && !unchanged {
		return Result{}, err
	}
	result := Result{Record: rec, Version: rec.Version(p.Item.Digest), Unchanged: unchanged}
	if !w.Personal && !w.Project.InGit() {
		// Outside git, the marker folder is what makes subfolders part of this project.
		return result, os.MkdirAll(filepath.Join(w.Project.Root, project.MarkerDir), 0o750)
	}
	return result, nil
}

// Add records a proposal in a transaction that is already open, unless that text is pending or in force.
func Add(tx *approval.Tx, p Proposal) error {
	if err := propose(tx, p); !errors.Is(err, errUnchanged) {
		return err
	}
	return nil
}

func propose(tx *approval.Tx, p Proposal) error {
	r := tx.Record(p.Item.ID)
	if v := r.Version(p.Item.Digest); v != nil && r.Kind == p.Item.Kind && (v == r.InForce() || v == r.Pending()) {
		return errUnchanged
	}
	if p.Base != "" && (r.InForce() == nil || r.Named(p.Base) != r.InForce()) {
		return lang.Errorf("%q is not the version of %s that is in force", p.Base, p.Item.ID).
			WithHint("read the item again, and base the change on what it says now")
	}
	return tx.AddText(p.Item, p.Entry())
}

// Check reports whether [Propose] would accept a proposal. It stores nothing.
func Check(w *review.Workspace, p Proposal) error {
	if err := Validate(w, p.Item, w.Personal, p.Place); err != nil {
		return err
	}
	for _, key := range w.Project.Keys() {
		ledger, err := w.Ledger(key)
		if err != nil {
			return err
		}
		if !p.By.CanDecide() && !p.AskedFor {
			if err := ledger.CheckNotRejected(p.Item, p.AllEvidence(), w.Home.Now()); err != nil {
				return err
			}
		}
		if other := key == project.Personal; other != w.Personal && ledger.Record(p.Item.ID).Live() && !targetHas(w, p.Item.ID) {
			return idTaken(p.Item.ID, other)
		}
	}
	return nil
}

// targetHas reports whether the ledger that the workspace writes to has a live item of that id.
func targetHas(w *review.Workspace, id item.ID) bool {
	ledger, err := w.Ledger(w.Keys()[0])
	return err == nil && ledger.Record(id).Live()
}

func idTaken(id item.ID, byPersonal bool) error {
	if byPersonal {
		return lang.Errorf("%s is a personal item", id).
			WithHint("propose a change to it with --personal, or choose another id")
	}
	return lang.Errorf("%s is an item of this project", id).WithHint("choose another id for the personal one")
}

// Withdraw takes back the pending version of an item.
func Withdraw(w *review.Workspace, id item.ID, by approval.Actor) error {
	rec, v, err := w.Target(approval.Withdraw, id, "")
	if err != nil {
		return err
	}
	return w.Update(rec.Key, func(tx *approval.Tx) error {
		return tx.Add(approval.Entry{Act: approval.Withdraw, Kind: rec.Kind, Item: id, Digest: v.Digest, Actor: by})
	})
}

// WithdrawOnRequest is [Withdraw] for a request from outside ringi. An agent may not withdraw what a person proposed
// or put in a file.
func WithdrawOnRequest(w *review.Workspace, by approval.Actor, name string) error {
	id, err := item.ParseID(name)
	if err != nil {
		return err
	}
	rec, err := w.Find(id)
	if err != nil {
		return err
	}
	if v := rec.Pending(); v != nil && !by.CanDecide() && (v.Proposal.Actor.Type == approval.Person || v.Proposal.Actor.Channel == approval.File) {
		return lang.Errorf("%s was proposed by %s, so only a person can take it back", id, v.Proposal.Actor)
	}
	return Withdraw(w, id, by)
}
