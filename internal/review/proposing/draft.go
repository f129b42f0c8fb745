package proposing

import (
	"encoding/json"
	"errors"
	"os"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
	"ringi/internal/item"
	"ringi/internal/review"
)

const draftPrefix = "draft-"

// A draft is a proposal that lives in one session's state. It reaches the ledger
// only if it is approved; of a rejected one, only the digest does.
type draft struct {
	Kind     item.Kind      `json:"kind"`
	Text     string         `json:"text"`
	Personal bool           `json:"personal,omitempty"`
	By       approval.Actor `json:"by"`
	Reason   string         `json:"reason,omitempty"`
	Evidence []string       `json:"evidence,omitempty"`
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
	data, err := json.Marshal(draft{p.Item.Kind, p.Item.Text, w.Personal, p.By, p.Reason, p.Evidence})
	if err != nil {
		return err
	}
	return w.Home.Session(w.Session).Write(draftPrefix+string(p.Item.ID), data)
}

// Drafts is the drafts of one session.
type Drafts struct {
	home    home.Home
	session home.SessionID
}

// DraftsOf returns the drafts of the workspace's session.
func DraftsOf(w *review.Workspace) Drafts { return Drafts{w.Home, w.Session} }

// IDs lists this session's drafts.
func (s Drafts) IDs() (ids []item.ID) {
	files, _ := os.ReadDir(s.home.Session(s.session).Dir) // no folder is no drafts
	for _, file := range files {
		if id, ok := strings.CutPrefix(file.Name(), draftPrefix); ok {
			ids = append(ids, item.ID(id))
		}
	}
	return ids
}

// DeleteAll deletes what was not decided in this session.
func (s Drafts) DeleteAll() (err error) {
	for _, id := range s.IDs() {
		err = errors.Join(err, s.Delete(id))
	}
	return err
}

// Delete removes one draft, if it exists.
func (s Drafts) Delete(id item.ID) error {
	return safefile.Remove(s.home.Session(s.session).Path(draftPrefix + string(id)))
}

// Get reads a draft, and says whether it is meant for the personal ledger.
func (s Drafts) Get(id item.ID) (p Proposal, personal, ok bool) {
	if s.session == "" {
		return p, false, false
	}
	var kept draft
	data, err := s.home.Session(s.session).Read(draftPrefix + string(id))
	if err != nil || json.Unmarshal(data, &kept) != nil {
		return p, false, false
	}
	it, err := item.Parse(kept.Kind, id, string(id)+".md", []byte(kept.Text))
	return Proposal{Item: it, By: kept.By, Reason: kept.Reason, Evidence: kept.Evidence}, kept.Personal, err == nil
}
