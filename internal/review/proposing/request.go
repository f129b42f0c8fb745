package proposing

import (
	"cmp"
	"strconv"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/item/compose"
	"ringi/internal/knowledge/evidence"
	"ringi/internal/review"
)

// KindName is the kind in a request, before it is checked. The MCP server describes it from [item.ProposableKinds].
type KindName string

// A Request is a new item, or a change to one. The tags are also its schema in the MCP tools.
type Request struct {
	Kind KindName `json:"kind,omitempty"`
	ID   string   `json:"id" jsonschema:"kebab case, such as no-console"`
	compose.Fields
	Base     int     `json:"base,omitempty" jsonschema:"to update an approved item: the version that you read; fields left out are kept, and [] clears a list"`
	Replaces item.ID `json:"replaces,omitempty" jsonschema:"the id of an item that this one overrules: this becomes its next version, and nothing of it is kept"`
	Reason   string  `json:"reason,omitempty" jsonschema:"why, for the person who decides"`
}

// Prepare verifies a request's evidence and builds the proposal, but stores nothing. If the request changes a personal
// item, Prepare sets w.Personal.
func Prepare(w *review.Workspace, by approval.Actor, r Request) (Proposal, error) {
	id, err := item.ParseID(cmp.Or(string(r.Replaces), r.ID))
	if err != nil {
		return Proposal{}, err
	}
	cited, err := evidence.Cite(w.Project, w.Project.Root, r.Evidence)
	if err != nil {
		return Proposal{}, err
	}
	if r.Evidence != nil {
		r.Evidence = evidence.Strings(cited)
	}
	p := Proposal{By: by, Reason: r.Reason, Evidence: r.Evidence}
	known, _ := w.Find(id) // Propose reports an unreadable ledger
	if r.Replaces != "" {
		return r.replacing(w, known, p)
	}
	if r.Base == 0 && known.InForce() == nil {
		p.Item, err = r.first(id)
		return p, err
	}
	p.Item, err = r.revised(w, id, known)
	p.Base, w.Personal = strconv.Itoa(r.Base), w.Personal || known.Personal()
	return p, err
}

func (r Request) first(id item.ID) (item.Item, error) {
	kind, err := item.ParseProposableKind(string(r.Kind))
	if err != nil {
		return item.Item{}, err
	}
	return compose.New(kind, id, r.Fields)
}

// replacing writes the next version of an item afresh, so that no constraint of the old decision outlives it.
func (r Request) replacing(w *review.Workspace, old review.Record, p Proposal) (_ Proposal, err error) {
	if !old.Live() {
		return p, lang.Errorf("%s is neither in force nor waiting", r.Replaces).WithHint("leave out replaces")
	}
	if r.Kind = cmp.Or(r.Kind, KindName(old.Kind)); r.Kind != KindName(old.Kind) {
		return p, lang.Errorf("%s is a %s, and so is what replaces it", old.ID, old.Kind).
			WithHint("give that kind; or leave out replaces, and ask the user to type /ringi:retire %s", old.ID)
	}
	if current := old.InForce(); current != nil {
		p.Base = strconv.Itoa(current.Number)
	}
	w.Personal = old.Personal()
	p.Item, err = r.first(old.ID)
	return p, err
}

// WithdrawRenamed takes back what an agent proposed under the request's own id, once it has become the next version of
// another item. Otherwise both could be approved.
func (r Request) WithdrawRenamed(w *review.Workspace, by approval.Actor) error {
	both := &review.Workspace{Home: w.Home, Project: w.Project}
	first, _ := both.Find(item.ID(r.ID)) // most often there is none
	if v := first.Pending(); r.Replaces == "" || v == nil || first.ID == r.Replaces || v.Proposal.Actor != by {
		return nil
	}
	return Withdraw(both, first.ID, by)
}

func (r Request) revised(w *review.Workspace, id item.ID, known review.Record) (item.Item, error) {
	current := known.InForce()
	if current == nil {
		return item.Item{}, lang.Errorf("no version of %s is in force", id).
			WithHint("leave out base, and give the whole item")
	}
	if kind, _ := item.ParseKind(cmp.Or(string(r.Kind), string(known.Kind))); kind != known.Kind || r.Base != current.Number {
		return item.Item{}, lang.Errorf("%s is an approved %s, and an update must name the version in force", id, known.Kind).
			WithHint("read it, and give its version as base; or choose another id")
	}
	if _, err := item.ParseProposableKind(string(known.Kind)); err != nil {
		return item.Item{}, err
	}
	base, err := w.Read(known, current)
	if err != nil {
		return item.Item{}, err
	}
	return compose.Revise(base, r.Fields)
}
