// Package allowing lets through what the guard or a check has objected to, once a person agrees.
// A change to a file becomes an exception, which lasts. Anything else passes once.
package allowing

import (
	"errors"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/guard/objection"
	"ringi/internal/item"
	"ringi/internal/item/compose"
	"ringi/internal/review"
	"ringi/internal/review/deciding"
	"ringi/internal/review/proposing"
	"ringi/internal/review/signing"
)

// An Offer is what a yes would do. Making one stores nothing.
type Offer struct {
	home       home.Home
	refused    *objection.Entry // nil if the exceptions come from a check
	exceptions []exception
}

type exception struct {
	item      item.Item
	workspace *review.Workspace
	audience  review.View // says for whom it would be decided
}

// ForCall offers to let a refused call through.
func ForCall(h home.Home, refused objection.Entry) (Offer, error) {
	offer, err := ForExceptions(h, refused.Exceptions)
	offer.refused = &refused
	return offer, err
}

// ForExceptions offers to grant exceptions.
func ForExceptions(h home.Home, wanted []objection.Grantable) (Offer, error) {
	offer := Offer{home: h}
	for _, g := range wanted {
		e, err := prepare(h, g)
		if err != nil {
			return Offer{}, err
		}
		offer.exceptions = append(offer.exceptions, e)
	}
	return offer, nil
}

func prepare(h home.Home, g objection.Grantable) (exception, error) {
	w, err := review.Open(h, g.Root)
	if err != nil {
		return exception{}, err
	}
	if w.Personal = g.Personal; g.Personal && w.Project.Exists() {
		// A project's key may change when it is first written to, so settle it before the exception names it.
		if g.Project, err = w.KeyToWrite(false); err != nil {
			return exception{}, err
		}
	}
	it, err := compose.Exception(g.Exception)
	if err != nil {
		return exception{}, err
	}
	view := review.View{Decision: review.Decision{Act: approval.Approve, ID: it.ID, Kind: it.Kind, Personal: g.Personal}}
	authority := signing.NewAuthority(w)
	signFor, err := authority.TeamFor(w.KeyOf(g.Personal), view.Decision)
	if signFor != nil {
		view.SignFor, view.Team = signFor.ID, signFor.Name()
	} else {
		view.Alone = !g.Personal && authority.ProjectHasTeam()
	}
	return exception{it, w, view}, err
}

// In shows the call, and each exception that a yes would grant.
func (o Offer) In(l lang.Language) string {
	var lines []string
	if o.refused != nil {
		lines = append(lines, o.refused.In(l))
	}
	for _, e := range o.exceptions {
		lines = append(lines, l.Sprintf("Exception: %s", e.item.Exception.Effect().In(l)))
		switch {
		case e.audience.Team != "":
			lines = append(lines, l.Sprintf("  It will be signed with your key for the team %q.", e.audience.Team))
		case e.audience.Alone:
			lines = append(lines, l.Translate("  It is for you alone until an owner or admin of the team approves it."))
		}
	}
	return strings.Join(lines, "\n")
}

// Question asks for the yes.
func (o Offer) Question() lang.Message {
	if len(o.exceptions) > 0 {
		return lang.Msg("Allow this change, until you retire the exception?")
	}
	return lang.Msg("Allow this exact call, once?")
}

// Digest identifies all that a yes would do, so that a later yes can be tied to what was shown.
func (o Offer) Digest() string {
	var parts []string
	if o.refused != nil {
		parts = append(parts, string(o.refused.Fingerprint))
	}
	for _, e := range o.exceptions {
		parts = append(parts, e.workspace.Project.Root, string(e.item.Digest), string(e.audience.SignFor))
	}
	return text.Digest(strings.Join(parts, "\n"))
}

// Grant does what was offered, for a person who has seen the offer and agreed. It returns what to tell them.
func (o Offer) Grant(by approval.Actor) (string, error) {
	if !by.CanDecide() {
		return "", review.NotAPersonError()
	}
	l := o.home.Language()
	var lines []string
	for _, e := range o.exceptions {
		outcomes, err := e.grant(by)
		for _, outcome := range outcomes {
			lines = append(lines, outcome.In(l))
		}
		if err != nil {
			return strings.Join(lines, "\n"), err
		}
	}
	if o.refused == nil {
		return strings.Join(lines, "\n"), nil
	}
	if !o.refused.ExceptionsSuffice && o.refused.Outcome != objection.Reported {
		lines = append(lines, l.Translate("Allowed: that exact call will pass once, within an hour."))
	}
	return strings.Join(lines, "\n"), objection.Grant(o.home, *o.refused)
}

func (e exception) grant(by approval.Actor) ([]review.Outcome, error) {
	w := e.workspace
	w.Invalidate(w.KeyOf(w.Personal))
	proposed, err := proposing.Propose(w, proposing.Proposal{Item: e.item, By: by})
	if err != nil {
		return nil, err
	}
	if proposed.Version == proposed.InForce() {
		return []review.Outcome{{Decision: e.audience.Decision}}, nil
	}
	decision := e.audience.Decision
	decision.Digest, decision.Replaces = e.item.Digest, approval.DigestOf(proposed.InForce())
	outcomes, err := deciding.Decide(w, by, "", decision)
	if err != nil && len(outcomes) == 0 {
		return nil, errors.Join(err, proposing.Withdraw(w, e.item.ID, by))
	}
	return outcomes, err
}
