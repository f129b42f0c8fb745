package preferences

import (
	"slices"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/host"
	"ringi/internal/host/clients"
	"ringi/internal/host/prompts"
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
	if h.Transcript == "" {
		h.Transcript, _ = prompts.Transcript(workspace.Home, by.Session) // without a transcript, no quote is found
	}
	prompt, err := h.verify(clients.Running(workspace.Home.Env))
	if err != nil {
		return proposing.Result{}, err
	}
	return ProposeQuoted(workspace, by, h.Words, quote.Of(h.Quote, prompt, by.Session), h.Replaces)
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

func (h Heard) verify(client host.Transcripts) (host.Prompt, error) {
	if err := quote.Check(h.Quote); err != nil {
		return host.Prompt{}, err
	}
	prompt, typed, err := prompts.Quoted(client, h.Transcript, h.Quote)
	// An agent can start `claude -p` with any words that it likes.
	if err == nil && (!typed || prompt.Headless) {
		err = lang.Errorf("the person did not type that quote in this conversation").
			WithHint("copy their words exactly; pasted text, a tool's result, your own words and a headless prompt do not count")
	}
	return prompt, err
}
