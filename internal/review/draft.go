package review

import (
	"encoding/json"
	"errors"
	"os"
	"strings"
	"time"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/item"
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

// Draft checks a proposal, and keeps it for this session only.
func (d *Workspace) Draft(p Proposal) error {
	if d.Session == "" {
		return lang.Errorf("a draft needs a conversation to live in")
	}
	if err := d.Check(p); err != nil {
		return err
	}
	if _, err := d.keyToWrite(d.Personal); err != nil {
		return err
	}
	data, err := json.Marshal(draft{p.Item.Kind, p.Item.Text, d.Personal, p.By, p.Reason, p.Evidence})
	if err != nil {
		return err
	}
	return d.Home.Session(d.Session).Write(draftPrefix+string(p.Item.ID), data)
}

// Drafts lists this session's drafts.
func (d *Workspace) Drafts() (ids []item.ID) {
	files, _ := os.ReadDir(d.Home.Session(d.Session).Dir) // no folder is no drafts
	for _, file := range files {
		if id, ok := strings.CutPrefix(file.Name(), draftPrefix); ok {
			ids = append(ids, item.ID(id))
		}
	}
	return ids
}

// DropDrafts deletes what was not decided in this session.
func (d *Workspace) DropDrafts() (err error) {
	for _, id := range d.Drafts() {
		err = errors.Join(err, d.dropDraft(id))
	}
	return err
}

func (d *Workspace) dropDraft(id item.ID) error {
	return safefile.Remove(d.Home.Session(d.Session).Path(draftPrefix + string(id)))
}

func (d *Workspace) draft(id item.ID) (p Proposal, personal, ok bool) {
	if d.Session == "" {
		return p, false, false
	}
	var kept draft
	data, err := d.Home.Session(d.Session).Read(draftPrefix + string(id))
	if err != nil || json.Unmarshal(data, &kept) != nil {
		return p, false, false
	}
	it, err := item.Parse(kept.Kind, id, string(id)+".md", []byte(kept.Text))
	return Proposal{Item: it, By: kept.By, Reason: kept.Reason, Evidence: kept.Evidence}, kept.Personal, err == nil
}

func (d *Workspace) showDraft(act approval.Act, p Proposal, personal bool) (View, error) {
	key := d.Project.Key
	if personal {
		key = project.Personal
	}
	ledger, err := d.Ledger(key)
	if err != nil {
		return View{}, err
	}
	f := Filed{ledger.Record(p.Item.ID), key}
	proposal := p.entry()
	proposal.Time, proposal.Base = d.Home.Now().Truncate(time.Second), approval.DigestOf(f.InForce())
	return d.against(f, View{
		Decision: Decision{Act: act, ID: p.Item.ID, Kind: p.Item.Kind, Personal: personal, Digest: p.Item.Digest, Draft: true},
		Item:     p.Item, Proposal: proposal,
	})
}

func (d *Workspace) enterDraft(tx *approval.Tx, t Decision, decision approval.Entry) error {
	p, personal, ok := d.draft(t.ID)
	if !ok || p.Item.Digest != t.Digest || personal != t.Personal {
		return changedMeanwhile(t.ID)
	}
	if t.Act == approval.Reject {
		decision.Evidence = approval.Fingerprints(p.evidence())
	} else if err := propose(tx, p); err != nil && !errors.Is(err, errUnchanged) {
		return err
	}
	return tx.Add(decision)
}
