package lookback

import (
	"slices"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/host/prompts"
	"ringi/internal/item"
	"ringi/internal/learning/preferences"
	"ringi/internal/learning/quote"
	"ringi/internal/review"
	"ringi/internal/review/proposing"
)

// A Request is one thing that the model found in the person's words. The tags are its schema in the MCP tool.
type Request struct {
	proposing.Request
	Quote    string `json:"quote" jsonschema:"the user's exact words that state it"`
	Distinct bool   `json:"distinct,omitempty" jsonschema:"for an item that was sent back: it holds beside those that it resembles"`
}

// A Preference is like a [Request], for how the person likes to work in every project.
type Preference struct {
	Preference string  `json:"preference" jsonschema:"one sentence, in the user's language"`
	Quote      string  `json:"quote" jsonschema:"the user's exact words that state it"`
	Replaces   item.ID `json:"replaces,omitempty" jsonschema:"the id of a preference that this one changes"`
	Distinct   bool    `json:"distinct,omitempty" jsonschema:"for one that was sent back: it holds beside those that it resembles"`
}

// Propose verifies a request's quote, and stores it for the person to decide on. The quote is shown to them as evidence,
// and is not put in the item, which others will read.
func (h *History) Propose(by approval.Actor, r Request) (proposing.Result, item.Item, error) {
	said, err := h.verify(r.Quote)
	if err != nil {
		return proposing.Result{}, item.Item{}, err
	}
	w := &review.Workspace{Home: h.workspace.Home, Project: h.workspace.Project, Session: h.workspace.Session}
	p, err := proposing.Prepare(w, by, r.Request)
	if err == nil && !r.Distinct && r.Replaces == "" && r.Base == 0 {
		err = proposing.NeighboursAt(w).Repeats(p.Item).Refusal()
	}
	if err != nil {
		return proposing.Result{}, item.Item{}, err
	}
	p.Evidence = slices.Concat(p.Evidence, []string{said.Source() + " “" + said.Sentence + "”"})
	result, err := proposing.Propose(w, p)
	h.workspace.Project = w.Project // its first proposal may give it a new key
	if err != nil {
		return result, p.Item, err
	}
	return result, p.Item, r.WithdrawRenamed(w, by)
}

// ProposePreference is [History.Propose] for a preference.
func (h *History) ProposePreference(by approval.Actor, p Preference) (proposing.Result, error) {
	said, err := h.verify(p.Quote)
	if err != nil {
		return proposing.Result{}, err
	}
	w := preferences.Workspace(h.workspace.Home)
	it, err := preferences.Write(w, p.Preference, "", p.Replaces)
	if err == nil && !p.Distinct && p.Replaces == "" {
		err = proposing.NeighboursAt(w).Repeats(it).Refusal()
	}
	if err != nil {
		return proposing.Result{}, err
	}
	return preferences.ProposeQuoted(w, by, p.Preference, said, p.Replaces)
}

// verify finds the latest remark in which the person typed the quoted words.
func (h *History) verify(quoted string) (quote.Quote, error) {
	if err := quote.Check(quoted); err != nil {
		return quote.Quote{}, err
	}
	for _, c := range h.conversations {
		for _, r := range slices.Backward(h.remarksOf(c)) {
			if prompts.HasQuote(r.Text, quoted) {
				return quote.Of(quoted, r.Prompt, c.ID), nil
			}
		}
	}
	return quote.Quote{}, lang.Errorf("the person did not type that quote in this project's recent conversations").
		WithHint("copy their words exactly; pasted text, a tool's result, your own words and a headless prompt do not count")
}
