package repeats

import (
	"errors"
	"maps"
	"slices"
	"strconv"

	"ringi/internal/base/lang"
	"ringi/internal/host/clients"
)

// The reasons why no offer can be made now.
var (
	ErrHeadless    = lang.Errorf("nobody is at this session, so no offer is made")
	ErrOnePerPause = lang.Errorf("an offer was already made since the person last asked for something; this one is kept for the next chance")
)

// ClaimOffer takes the one offer that a pause allows, for a domain that [Window.Verify] passed.
// If it is taken already, the offer is kept for the next chance.
func (w *Window) ClaimOffer(domain string) error {
	state, _ := stateFile.Read(w.session)
	if state.Headless || clients.Session(w.home.Env).Headless {
		return ErrHeadless
	}
	// Outside a conversation there is nobody to interrupt.
	if w.session.ID != "" && !w.session.FirstTime("offer-"+strconv.Itoa(state.Pauses)) {
		if err := w.Postpone(domain); err != nil {
			return errors.Join(ErrOnePerPause, err)
		}
		return ErrOnePerPause
	}
	domain = domainKey(domain)
	return w.updateLabels(func(b *labelSet) {
		w.label(b, domain, w.verified[domain])
		delete(b.postponed, domain)
	})
}

// Postpone saves the offer for a domain that [Window.Verify] passed. The model is reminded of it at the next pause and at
// each start, for as long as its occasions are in the window.
func (w *Window) Postpone(domain string) error {
	domain = domainKey(domain)
	return w.updateLabels(func(b *labelSet) {
		w.label(b, domain, w.verified[domain])
		b.postponed[domain] = max(w.home.Now().Unix(), b.postponed[domain]+1)
	})
}

// postponed lists the offers that are still to be made. A session is reminded of each only once, and again when it
// restarts.
func (w *Window) postponed(starting bool) (domains []string) {
	if len(w.saved.postponed) == 0 {
		return nil
	}
	labelled := w.labelled()
	for _, domain := range slices.Sorted(maps.Keys(w.saved.postponed)) {
		name := "kept-" + strconv.FormatUint(hash(domain, strconv.FormatInt(w.saved.postponed[domain], 10)), 36)
		if len(labelled[domain]) >= 2 && (starting || w.session.FirstTime(name)) {
			domains = append(domains, domain)
		}
	}
	return domains
}
