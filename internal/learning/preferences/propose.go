package preferences

import (
	"slices"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/learning/quote"
	"ringi/internal/review"
	"ringi/internal/review/proposing"
)

// Heard is a preference that, according to an agent, the person stated.
type Heard struct {
	Words, Quote string
	Replaces     item.ID
	Transcript   string // of the conversation in which it was said; by default that of the agent's session
}

// Propose stores a preference as a proposal, after checking that the person really typed the quote.
func Propose(workspace *review.Workspace, by approval.Actor, h Heard) (proposing.Result, error) {
	said, err := quote.Verify(workspace.Home, by.Session, h.Transcript, h.Quote)
	if err != nil {
		return proposing.Result{}, err
	}
	return ProposeQuoted(workspace, by, h.Words, said, h.Replaces)
}

// ProposeQuoted is [Propose] with a quote that has been checked.
func ProposeQuoted(workspace *review.Workspace, by approval.Actor, words string, said quote.Quote, replaces item.ID) (proposing.Result, error) {
	it, err := Write(workspace, words, said.Sentence, replaces)
	if err != nil {
		return proposing.Result{}, err
	}
	// The digest covers the quote too, so the ledger would miss a rejected preference that comes back with another quote.
	same, _ := workspace.Find(idOf(it.Title)) // most are new
	if same.Record != nil && !same.Live() && slices.ContainsFunc(same.Versions, func(v *approval.Version) bool { return v.State == approval.Rejected }) {
		return proposing.Result{}, lang.Errorf("the person turned this preference down for good").
			WithHint("do not teach it again; they can, with %s me teach", workspace.Home.Command())
	}
	if v := same.InForce(); v != nil && replaces == "" {
		return proposing.Result{Record: same, Version: v, Unchanged: true}, nil
	}
	return proposing.Propose(workspace, proposing.Proposal{Item: it, By: by, Evidence: []string{said.Source()}})
}
