package deciding

import (
	"errors"
	"slices"
	"time"

	"ringi/internal/approval"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/proposing"
	"ringi/internal/review/signing"
)

// Show returns the view that a person must see before an act on an item. The version is optional, and only for a
// revert.
func Show(w *review.Workspace, act approval.Act, id item.ID, version string) (review.View, error) {
	return show(w, signing.NewAuthority(w), act, id, version)
}

func show(w *review.Workspace, authority *signing.Authority, act approval.Act, id item.ID, version string) (review.View, error) {
	if act == approval.Approve || act == approval.Reject {
		if p, personal, ok := proposing.DraftsOf(w).Get(id); ok {
			return showDraft(w, authority, act, p, personal)
		}
	}
	rec, v, err := w.Target(act, id, version)
	if err != nil {
		return review.View{}, err
	}
	view := review.View{
		Decision: review.Decision{Act: act, ID: id, Kind: rec.Kind, Personal: rec.Personal(), Digest: v.Digest},
		Number:   v.Number, Proposal: v.Proposal,
	}
	// A version whose text is lost cannot be approved, but it can still be rejected or retired.
	if view.Item, err = w.Read(rec, v); err != nil && act.Enacts() {
		return review.View{}, err
	}
	return complete(w, authority, rec, view)
}

// ShowAll is like [Show] for several items. It skips repeated ids, and returns the errors of all that cannot be shown.
func ShowAll(w *review.Workspace, act approval.Act, ids []item.ID, version string) (views []review.View, problems error) {
	authority := signing.NewAuthority(w)
	for i, id := range ids {
		if slices.Index(ids, id) == i {
			view, err := show(w, authority, act, id, version)
			views, problems = append(views, view), errors.Join(problems, err)
		}
	}
	return views, problems
}

// Eligible lists the items to which an act could apply, including the session's drafts.
func Eligible(w *review.Workspace, act approval.Act) (ids []item.ID, err error) {
	if act == approval.Approve || act == approval.Reject {
		ids = proposing.DraftsOf(w).IDs()
	}
	all, err := w.All()
	for _, rec := range all {
		if review.TargetOf(act)(rec.Record) != nil {
			ids = append(ids, rec.ID)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids), err
}

// complete adds the version in force and the team to a view. It refuses to show for approval a text that is not valid.
func complete(w *review.Workspace, authority *signing.Authority, rec review.Record, view review.View) (review.View, error) {
	if view.Replaces = approval.DigestOf(rec.InForce()); view.Replaces != "" && view.Replaces != view.Digest {
		view.Before, _ = w.Store(rec.Key).Text(view.Replaces) // without it the whole text is shown
	}
	signFor, err := authority.TeamFor(rec.Key, view.Decision)
	if err != nil {
		return review.View{}, err
	}
	if signFor != nil {
		view.SignFor, view.Team = signFor.ID, signFor.Name()
	} else if view.Kind.Signable() && !view.Personal {
		view.Alone = authority.ProjectHasTeam()
	}
	if view.Kind == item.Agent {
		view.Offer = agentOffer(w, rec, view.Digest)
	}
	if view.Act.Enacts() {
		if err := proposing.Validate(w, view.Item, view.Personal, view.Proposal.Place); err != nil {
			return review.View{}, err
		}
	}
	return view, nil
}

func showDraft(w *review.Workspace, authority *signing.Authority, act approval.Act, p proposing.Proposal, personal bool) (review.View, error) {
	key := w.KeyOf(personal)
	ledger, err := w.Ledger(key)
	if err != nil {
		return review.View{}, err
	}
	rec := review.Record{Record: ledger.Record(p.Item.ID), Key: key}
	proposal := p.Entry()
	proposal.Time, proposal.Base = w.Home.Now().Truncate(time.Second), approval.DigestOf(rec.InForce())
	return complete(w, authority, rec, review.View{
		Decision: review.Decision{Act: act, ID: p.Item.ID, Kind: p.Item.Kind, Personal: personal, Digest: p.Item.Digest, Draft: true},
		Item:     p.Item, Proposal: proposal,
	})
}

// Awaiting lists the pending items, except the team patterns that this person may not decide on.
func Awaiting(w *review.Workspace) ([]review.Record, error) {
	authority := signing.NewAuthority(w)
	pending, err := w.Pending()
	return slices.DeleteFunc(pending, func(rec review.Record) bool {
		if rec.Kind.Traits().Signing != item.MustBeSigned {
			return false
		}
		_, refusal := authority.TeamFor(rec.Key, review.Decision{Act: approval.Reject, ID: rec.ID, Kind: rec.Kind})
		return refusal != nil
	}), err
}
