package proposing

import (
	"errors"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/session"
	"ringi/internal/item"
	"ringi/internal/review"
)

// draftFile holds one draft, keyed by the item's id.
var draftFile = session.NewFile[draft]("draft")

// A draft is a proposal that is stored only in one session's state. If it is approved, it is added to the ledger. If
// it is rejected, only its digest is.
type draft struct {
	Kind     item.Kind
	Text     string
	Personal bool
	By       approval.Actor
	Reason   string
	Evidence []string
}

// SaveDraft checks a proposal, and keeps it for this session only.
func SaveDraft(w *review.Workspace, p Proposal) error {
	if w.Session == "" {
		return lang.Errorf("a draft can only be made in a conversation")
	}
	if err := Check(w, p); err != nil {
		return err
	}
	if _, err := w.KeyToWrite(w.Personal); err != nil {
		return err
	}
	stored := draft{p.Item.Kind, p.Item.Text, w.Personal, p.By, review.StoredReason(p.Reason), p.AllEvidence()}
	return draftFile.For(string(p.Item.ID)).Write(session.Of(w.Home, w.Session), stored)
}

// Drafts reads and deletes the drafts of one session.
type Drafts struct{ session session.Session }

// DraftsOf returns the drafts of the workspace's session.
func DraftsOf(w *review.Workspace) Drafts { return Drafts{session.Of(w.Home, w.Session)} }

// IDs lists this session's drafts.
func (d Drafts) IDs() (ids []item.ID) {
	for _, id := range draftFile.Keys(d.session) {
		if _, ok := draftFile.For(id).Read(d.session); ok {
			ids = append(ids, item.ID(id))
		}
	}
	return ids
}

// DeleteAll deletes the drafts that nobody decided on.
func (d Drafts) DeleteAll() (err error) {
	for _, id := range draftFile.Keys(d.session) {
		err = errors.Join(err, d.Delete(item.ID(id)))
	}
	return err
}

// Delete removes one draft, if it exists.
func (d Drafts) Delete(id item.ID) error {
	return draftFile.For(string(id)).Remove(d.session)
}

// Get reads a draft, and says whether it is meant for the personal ledger.
func (d Drafts) Get(id item.ID) (p Proposal, personal, ok bool) {
	if d.session.ID == "" {
		return p, false, false
	}
	stored, ok := draftFile.For(string(id)).Read(d.session)
	if !ok {
		return p, false, false
	}
	it, err := item.Parse(stored.Kind, id, string(id)+".md", []byte(stored.Text))
	return Proposal{Item: it, By: stored.By, Reason: stored.Reason, Evidence: stored.Evidence}, stored.Personal, err == nil
}
