package repeats

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"

	"ringi/internal/base/lang"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/host/claude/permissions"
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
		if err := w.Postpone(domain, Postponed{}); err != nil {
			return errors.Join(ErrOnePerPause, err)
		}
		return ErrOnePerPause
	}
	return w.MarkOffered(domain)
}

// MarkOffered labels the occasions of an offer, which is no longer postponed.
func (w *Window) MarkOffered(domain string) error {
	domain = domainKey(domain)
	if err := noticeFile.Remove(w.session); err != nil { // it may have been made after all, with other tools
		return err
	}
	return w.updateLabels(func(b *labelSet) {
		w.label(b, domain, w.verified[domain])
		delete(b.postponed, domain)
	})
}

// Postponed is an offer that could not be made yet.
type Postponed struct {
	Needs     []string // the tools that the folder must allow first
	Requested bool     // the person asked for the agent

	at int64 // when it was put off
}

// Postpone saves the offer for a domain that [Window.Verify] passed. Once its tools are allowed, the model is reminded of
// it at the next pause and at each start, for as long as its occasions are in the window.
func (w *Window) Postpone(domain string, p Postponed) error {
	domain = domainKey(domain)
	return w.updateLabels(func(b *labelSet) {
		w.label(b, domain, w.verified[domain])
		p.at = max(w.home.Now().Unix(), b.postponed[domain].at+1)
		b.postponed[domain] = p
	})
}

var noticeFile = session.NewFile[string]("offer-notice")

// TellAtStop has the person told something when the turn ends, since they are not shown a tool's result.
func (w *Window) TellAtStop(notice lang.Translatable) error {
	if w.session.ID == "" {
		return nil
	}
	return noticeFile.Write(w.session, text.Visible("ringi: "+notice.In(w.config.Language)))
}

// WasRequested reports whether the person asked for an agent for a domain, and the offer had to be postponed.
func (w *Window) WasRequested(domain string) bool {
	return w.saved.postponed[domainKey(domain)].Requested
}

// due lists the postponed offers that can be made now. A session is reminded of each only once, and again when it
// restarts.
func (w *Window) due(starting bool) (domains []string) {
	if len(w.saved.postponed) == 0 {
		return nil
	}
	labelled := w.labelled()
	for _, domain := range slices.Sorted(maps.Keys(w.saved.postponed)) {
		p := w.saved.postponed[domain]
		name := "kept-" + strconv.FormatUint(hash(domain, strconv.FormatInt(p.at, 10)), 36)
		if (len(labelled[domain]) >= 2 || p.Requested && len(labelled[domain]) > 0) && w.allows(p.Needs) && (starting || w.session.FirstTime(name)) {
			domains = append(domains, domain)
		}
	}
	return domains
}

// allows reports whether the folder in which an agent would live allows some tools.
func (w *Window) allows(tools []string) bool {
	if len(tools) == 0 {
		return true
	}
	settings, err := permissions.Load(w.home, cmp.Or(w.config.AgentHome, w.project.Root))
	return err == nil && len(settings.Gaps(permissions.ParseList(tools))) == 0
}
