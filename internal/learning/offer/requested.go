package offer

import (
	"slices"

	"ringi/internal/base/lang"
	"ringi/internal/base/workday"
	"ringi/internal/learning/quote"
	"ringi/internal/notes"
)

// requestedWork is work for which the person asked for an agent. It needs no second occasion, and no rejection or
// cooldown holds it back.
func (m *Maker) requestedWork(d Draft) (work, error) {
	w := work{slug: d.Slug, domain: d.domain(), description: d.Description, requested: true}
	w.occasions = occasionsOf(m.window.Requested(w.domain, append(slices.Clone(d.Occasions), d.Quote)))
	if len(w.occasions) == 0 { // notes may be off
		w.occasions = []occasion{{notes.Request{Day: workday.Of(m.home.Now())}}}
	}
	if m.window.WasRequested(w.domain) { // the words were verified when the offer was postponed
		return w, nil
	}
	said, err := quote.Verify(m.home, m.from.Session, m.from.Transcript, d.Quote)
	if err != nil {
		return w, err
	}
	// Otherwise one sentence could be cited again after each refusal.
	for _, row := range m.related(w) {
		if row.WasRejected() && !said.Time.After(m.roster.Records[row.Slug].Offered) {
			return w, lang.Errorf("the person turned %s down after they said that", row.Slug).WithHint("make no offer unless they ask again")
		}
	}
	w.quote = said.Sentence
	return w, nil
}
