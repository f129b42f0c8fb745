package setup

import (
	"slices"

	"ringi/internal/approval"
	"ringi/internal/item"
	"ringi/internal/knowledge/evidence"
	"ringi/internal/review"
	"ringi/internal/review/proposing"
)

// states holds what the ledger and the drafts say of statements.
type states struct {
	byEvidence map[string]State // or by its fingerprint
	// bySource has the quotations from each file, since a teammate's item comes without the evidence of its draft.
	bySource map[string][]quotation
}

type quotation struct {
	wording evidence.Wording
	state   State
}

func (known states) raise(cited []string, to State) {
	for _, key := range cited {
		known.byEvidence[key] = max(known.byEvidence[key], to)
	}
}

func (known states) addQuotation(it item.Item, state State) {
	for _, written := range it.Source {
		if c, err := evidence.Parse(written); err == nil {
			known.bySource[c.Path] = append(known.bySource[c.Path], quotation{evidence.WordingOf(it.Body), state})
		}
	}
}

func (known states) of(s Statement) State {
	own, wording := evidence.OfStatement(s.Digest()), s.Wording()
	state := max(known.byEvidence[own], known.byEvidence[approval.Fingerprints([]string{own})[0]])
	for _, source := range s.Sources {
		for _, q := range known.bySource[source.Path] {
			// A statement that introduces a list is also quoted by a rule for just one of its items.
			if slices.Equal(q.wording, wording) || !s.Introduces && q.wording.Holds(wording) {
				state = max(state, q.state)
			}
		}
	}
	return state
}

func (p *Progress) findStates() error {
	w, known := p.workspace, states{map[string]State{}, map[string][]quotation{}}
	ledger, err := w.Ledger(w.Project.Key)
	if err != nil {
		return err
	}
	for _, rejection := range ledger.Rejections() {
		known.raise(rejection.Evidence, Rejected)
	}
	for _, r := range ledger.Records() {
		p.noteRecord(review.Record{Record: r, Key: w.Project.Key}, known)
	}
	drafts := proposing.DraftsOf(w)
	for _, id := range drafts.IDs() {
		draft, _, _ := drafts.Get(id)
		known.raise(draft.Evidence, Waiting)
	}
	aside, err := readAside(w)
	for i, s := range p.Statements {
		p.Statements[i].State = max(aside.stateOf(s.Digest()), known.of(s))
	}
	return err
}

// noteRecord gives an item's state to the statements that its versions were drafted from.
func (p *Progress) noteRecord(r review.Record, known states) {
	state, current := Rejected, item.Item{}
	if v := r.InForce(); v != nil {
		current, _ = p.workspace.Read(r, v) // doctor reports a lost text
		if state = ApprovedAdvice; current.IsEnforced() {
			state = Enforced
		}
		if len(current.Source) > 0 && len(p.sources.Holding(current.Source, current.Body)) == 0 {
			p.Changed = append(p.Changed, Changed{r.ID, v.Number, current.Source})
		}
	}
	note := func(v *approval.Version, as State) {
		it, _ := p.workspace.Read(r, v) // as above
		known.raise(v.Proposal.Evidence, as)
		// Nobody has looked for a constraint in an item that was imported as it stood.
		if imported := len(it.Constraints) == 0 && len(it.Evidence) > 0; len(it.Source) > 0 && !imported {
			if known.addQuotation(it, as); as == Waiting {
				p.Proposed = append(p.Proposed, r.ID)
			}
		}
	}
	for _, v := range r.Versions {
		switch {
		case v == r.Pending():
			note(v, Waiting)
		case v == r.InForce(), v.EverApproved && len(current.Source) == 0: // it has not moved on to another statement
			note(v, state)
		}
	}
}
