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

// Show prepares the view for an act on an item. Only a revert names a version, and need not.
func Show(w *review.Workspace, act approval.Act, id item.ID, version string) (review.View, error) {
	return show(w, signing.NewAuthority(w), act, id, version)
}

func show(w *review.Workspace, authority *signing.Authority, act approval.Act, id item.ID, version string) (review.View, error) {
	if act == approval.Approve || act == approval.Reject {
		if p, personal, ok := proposing.DraftsOf(w).Get(id); ok {
			return showDraft(w, authority, act, p, personal)
		}
	}
	f, v, err := w.Target(act, id, version)
	if err != nil {
		return review.View{}, err
	}
	view := review.View{
		Decision: review.Decision{Act: act, ID: id, Kind: f.Kind, Personal: f.Personal(), Digest: v.Digest},
		Number:   v.Number, Proposal: v.Proposal,
	}
	// A text that is lost cannot be approved, but it must be possible to be rid of it.
	if view.Item, err = w.Read(f, v); err != nil && act.Enacts() {
		return review.View{}, err
	}
	return complete(w, authority, f, view)
}

// ShowAll prepares a view for each item, once, and reports every one that has none.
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

// Eligible lists the items that an act could be about, drafts included.
func Eligible(w *review.Workspace, act approval.Act) (ids []item.ID, err error) {
	if act == approval.Approve || act == approval.Reject {
		ids = proposing.DraftsOf(w).IDs()
	}
	all, err := w.All()
	for _, f := range all {
		if review.TargetOf(act)(f.Record) != nil {
			ids = append(ids, f.ID)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids), err
}

// complete completes a view with the version in force, and refuses one that could not be approved.
func complete(w *review.Workspace, authority *signing.Authority, f review.Record, view review.View) (review.View, error) {
	if view.Replaces = approval.DigestOf(f.InForce()); view.Replaces != "" && view.Replaces != view.Digest {
		view.Before, _ = w.Store(f.Key).Text(view.Replaces) // without it the whole text is shown
	}
	signFor, err := authority.TeamFor(f.Key, view.Decision)
	if err != nil {
		return review.View{}, err
	}
	if signFor != nil {
		view.SignFor, view.Team = signFor.ID, signFor.Name()
	} else if view.Kind.Signable() && !view.Personal {
		view.Alone = authority.ProjectHasTeam()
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
	f := review.Record{Record: ledger.Record(p.Item.ID), Key: key}
	proposal := p.Entry()
	proposal.Time, proposal.Base = w.Home.Now().Truncate(time.Second), approval.DigestOf(f.InForce())
	return complete(w, authority, f, review.View{
		Decision: review.Decision{Act: act, ID: p.Item.ID, Kind: p.Item.Kind, Personal: personal, Digest: p.Item.Digest, Draft: true},
		Item:     p.Item, Proposal: proposal,
	})
}

// Awaiting lists what is pending, but for the patterns on which this person has no say.
func Awaiting(w *review.Workspace) ([]review.Record, error) {
	authority := signing.NewAuthority(w)
	pending, err := w.Pending()
	return slices.DeleteFunc(pending, func(f review.Record) bool {
		if f.Kind.Traits().Signing != item.MustBeSigned {
			return false
		}
		_, refusal := authority.TeamFor(f.Key, review.Decision{Act: approval.Reject, ID: f.ID, Kind: f.Kind})
		return refusal != nil
	}), err
}
