package proposing

import (
	"errors"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/session"
	"ringi/internal/item"
	"ringi/internal/review"
)

// draftFile is kept for each item.
var draftFile = session.NewFile[draft]("draft")

// A draft is a proposal that lives in one session's state. It reaches the ledger
// only if it is approved; of a rejected one, only the digest does.
type draft struct {
	Kind     item.Kind
	Text     string
	Personal bool
	By       approval.Actor
	Reason   string
	Evidence []string
}

// Draft writes the item that guided set-up asks for, and saves it as a draft. It must cite evidence.
func Draft(workspace review.Workspace, by approval.Actor, r Request) (item.Item, error) {
	if len(r.Evidence) == 0 {
		return item.Item{}, lang.Errorf("a draft needs evidence").
			WithHint("cite the lines that it comes from, as FILE:FROM-TO")
	}
	p, err := Prepare(&workspace, by, r)
	if err != nil {
		return item.Item{}, err
	}
	return p.Item, SaveDraft(&workspace, p)
}

// SaveDraft checks a proposal, and keeps it for this session only.
func SaveDraft(w *review.Workspace, p Proposal) error {
	if w.Session == "" {
		return lang.Errorf("a draft needs a conversation to live in")
	}
	if err := Check(w, p); err != nil {
		return err
	}
	if _, err := w.KeyToWrite(w.Personal); err != nil {
		return err
	}
	kept := draft{p.Item.Kind, p.Item.Text, w.Personal, p.By, p.Reason, p.Evidence}
	return draftFile.For(string(p.Item.ID)).Write(session.Of(w.Home, w.Session), kept)
}

// Drafts is the drafts of one session.
type Drafts struct{ session session.Session }

// DraftsOf returns the drafts of the workspace's session.
func DraftsOf(w *review.Workspace) Drafts { return Drafts{session.Of(w.Home, w.Session)} }

// IDs lists this session's drafts.
func (s Drafts) IDs() (ids []item.ID) {
	for _, id := range draftFile.Keys(s.session) {
		if _, ok := draftFile.For(id).Read(s.session); ok {
			ids = append(ids, item.ID(id))
		}
	}
	return ids
}

// DeleteAll deletes what was not decided in this session.
func (s Drafts) DeleteAll() (err error) {
	for _, id := range draftFile.Keys(s.session) {
		err = errors.Join(err, s.Delete(item.ID(id)))
	}
	return err
}

// Delete removes one draft, if it exists.
func (s Drafts) Delete(id item.ID) error {
	return draftFile.For(string(id)).Remove(s.session)
}

// Get reads a draft, and says whether it is meant for the personal ledger.
func (s Drafts) Get(id item.ID) (p Proposal, personal, ok bool) {
	if s.session.ID == "" {
		return p, false, false
	}
	kept, ok := draftFile.For(string(id)).Read(s.session)
	if !ok {
		return p, false, false
	}
	it, err := item.Parse(kept.Kind, id, string(id)+".md", []byte(kept.Text))
	return Proposal{Item: it, By: kept.By, Reason: kept.Reason, Evidence: kept.Evidence}, kept.Personal, err == nil
}
