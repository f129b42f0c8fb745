package repeats

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"ringi/internal/base/lang"
	"ringi/internal/base/secrets"
	"ringi/internal/base/text"
	"ringi/internal/base/words"
	"ringi/internal/host/clients"
	"ringi/internal/learning/lookalike"
	"ringi/internal/notes"
)

// shortestExcerpt is the fewest letters by which a part of a request can be cited.
const shortestExcerpt = 6

// Verify checks the occasions that the model cites for a domain, and returns two or more, oldest first.
// Each quote must be of another request: one made twice is quoted twice. Requests labelled with the domain count too.
func (w *Window) Verify(domain string, quotes []string) ([]notes.Request, error) {
	cited, err := w.resolve(quotes)
	if err != nil {
		return nil, err
	}
	members := slices.Concat(cited, w.labelled()[domainKey(domain)])
	slices.Sort(members)
	members = slices.Compact(members)
	fresh := w.occasions(members, w.askedAgain)
	switch {
	case len(fresh) >= 2:
		w.verified[domainKey(domain)] = members
		return w.pick(fresh), nil
	case len(members) >= 2:
		return nil, lang.Errorf("these requests are one occasion: each adds to or rephrases the one before it").
			WithHint("cite a time when the work was asked for afresh, or make no offer")
	}
	return nil, lang.Errorf("an offer needs two occasions, and this has %d", len(fresh)).
		WithHint("quote each request; quote one twice if it was made twice")
}

// Requested returns the occasions of work for which the person asked for an agent, of which none is needed. A quote of
// no request is passed over.
func (w *Window) Requested(domain string, quotes []string) []notes.Request {
	members, folded := w.labelled()[domainKey(domain)], w.folded()
	for _, quote := range quotes {
		if found := w.quoted(folded, quote); len(found) > 0 {
			members = append(members, found[0])
		}
	}
	slices.Sort(members)
	w.verified[domainKey(domain)] = slices.Compact(members)
	return w.pick(w.verified[domainKey(domain)])
}

// askedAgain trusts the model's judgement, unless a request directly follows another and does not resemble it.
func (w *Window) askedAgain(first, second int) bool {
	return second > first+1 || len(lookalike.New([]string{w.requests[first].Text}).Like(w.requests[second].Text)) > 0
}

// resolve assigns a different request to each quote. Quotes with the fewest possible requests are assigned first.
func (w *Window) resolve(quotes []string) (cited []int, err error) {
	folded := w.folded()
	choices := make([][]int, len(quotes))
	for n, quote := range quotes {
		if choices[n] = w.quoted(folded, quote); len(choices[n]) == 0 {
			return nil, lang.Errorf("%q is not among the person's requests in this project in the last %d days",
				text.Clip(quote, 80), w.config.NotesRetentionDays).
				WithHint("quote their own words, from the digest or this conversation")
		}
	}
	slices.SortStableFunc(choices, func(a, b []int) int { return len(a) - len(b) })
	for _, choice := range choices {
		free := slices.IndexFunc(choice, func(i int) bool { return !slices.Contains(cited, i) })
		if free < 0 {
			return nil, lang.Errorf("%q is cited more often than it was asked", text.Clip(w.shown(choice[0]), 80)).
				WithHint("cite each occasion once")
		}
		cited = append(cited, choice[free])
	}
	return cited, nil
}

// folded is each request as the model was shown it, ready to compare.
func (w *Window) folded() []string {
	folded := make([]string, len(w.requests))
	for i := range w.requests {
		folded[i] = unspaced(w.shown(i))
	}
	return folded
}

func unspaced(s string) string { return strings.ReplaceAll(words.Fold(s), " ", "") }

// quoted lists the requests that a quote may be of: whole ones before parts, fresh ones before additions, the latest first.
func (w *Window) quoted(folded []string, quote string) (found []int) {
	quote, _, _ = strings.Cut(quote, " (×") // the digest's count
	message, _ := clients.Running(w.home.Env).ParseMessage(quote)
	phrase, _ := notes.RequestText(message)
	if phrase = unspaced(phrase); phrase == "" {
		return nil
	}
	long := utf8.RuneCountInString(phrase) >= shortestExcerpt
	for i, request := range folded {
		// The notes may have only the start of what the conversation has.
		clipped := strings.HasSuffix(w.requests[i].Text, "…") && len(request) > len(phrase)/2 && strings.HasPrefix(phrase, request)
		if request == phrase || long && (clipped || strings.Contains(request, phrase)) {
			found = append(found, i)
		}
	}
	penalty := func(i int) (n int) {
		if folded[i] != phrase {
			n += 2
		}
		return n + min(1, i-w.turn(i))
	}
	slices.SortFunc(found, func(i, j int) int { return cmp.Or(penalty(i)-penalty(j), j-i) })
	return found
}

// Resembles reports whether a request looks like the description of an agent or a skill.
func Resembles(request, description string) bool { return lookalike.Describes(description, request) }

// shown is a request as it goes before the model.
func (w *Window) shown(i int) string {
	if r := &w.requests[i]; r.Unmasked {
		return text.VisibleLine(secrets.Mask(r.Text))
	}
	return w.requests[i].Text
}
