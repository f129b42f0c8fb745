package offer

import (
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/words"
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
	for _, row := range m.related(w) {
		switch {
		case !row.WasRejected():
		case !said.Time.After(m.roster.Records[row.Slug].Offered): // or one sentence could be cited after each refusal
			return w, lang.Errorf("the person turned %s down after they said that", row.Slug).WithHint("make no offer unless they ask again")
		case m.roster.RejectionCounts(row) && !speaksOfAnAgent(said.Sentence): // or a request for the work itself would do
			return w, lang.Errorf("the person turned %s down, and those words do not ask for an agent", row.Slug).
				WithHint("make no offer unless they ask for one, with the word \"agent\"")
		}
	}
	w.quote = said.Sentence
	return w, nil
}

func speaksOfAnAgent(sentence string) bool {
	sentence = strings.ToLower(words.Normalize(sentence))
	return slices.ContainsFunc([]string{"agent", "automate", "エージェント", "自動化"}, func(word string) bool { return strings.Contains(sentence, word) })
}
