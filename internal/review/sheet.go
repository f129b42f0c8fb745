package review

import (
	"errors"
	"slices"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/team"
)

// A Decision binds a decision to what was shown: one text, against one version in force, for one team or none.
type Decision struct {
	Act      approval.Act `json:"act"`
	ID       item.ID      `json:"id"`
	Kind     item.Kind    `json:"kind"`
	Personal bool         `json:"personal"`
	Digest   item.Digest  `json:"digest"`
	Replaces item.Digest  `json:"replaces,omitempty"`
	Draft    bool         `json:"draft,omitempty"`
	SignFor  team.ID      `json:"sign_for,omitempty"`
}

// For is the same decision for another answer to the same view.
func (t Decision) For(act approval.Act) Decision {
	t.Act = act
	return t
}

// A View is all that a person sees before one decision.
type View struct {
	Decision
	Item     item.Item
	Number   int            // of the version; 0 for a draft
	Proposal approval.Entry // who proposed it, and why
	Before   string         // the text in force, if that is another
	Team     string         // the name of the team for which the decision will be signed, if any
	Alone    bool           // the project has a team, which will not take this person's word
}

// Show prepares the view for an act on an item. Only a revert names a version, and need not.
func (d *Workspace) Show(act approval.Act, id item.ID, version string) (View, error) {
	if act == approval.Approve || act == approval.Reject {
		if p, personal, ok := d.draft(id); ok {
			return d.showDraft(act, p, personal)
		}
	}
	f, v, err := d.target(act, id, version)
	if err != nil {
		return View{}, err
	}
	view := View{
		Decision: Decision{Act: act, ID: id, Kind: f.Kind, Personal: f.Personal(), Digest: v.Digest},
		Number:   v.Number, Proposal: v.Proposal,
	}
	// A text that is lost cannot be approved, but it must be possible to be rid of it.
	if view.Item, err = d.Read(f, v); err != nil && act.Enacts() {
		return View{}, err
	}
	return d.against(f, view)
}

// ShowAll prepares a view for each item, once, and reports every one that has none.
func (d *Workspace) ShowAll(act approval.Act, ids []item.ID, version string) (views []View, problems error) {
	for i, id := range ids {
		if slices.Index(ids, id) == i {
			view, err := d.Show(act, id, version)
			views, problems = append(views, view), errors.Join(problems, err)
		}
	}
	return views, problems
}

// Eligible lists the items that an act could be about, drafts included.
func (d *Workspace) Eligible(act approval.Act) (ids []item.ID, err error) {
	if act == approval.Approve || act == approval.Reject {
		ids = d.Drafts()
	}
	all, err := d.All()
	for _, f := range all {
		if subjectOf(act)(f.Record) != nil {
			ids = append(ids, f.ID)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids), err
}

// against completes a view with the version in force, and refuses one that could not be approved.
func (d *Workspace) against(f Filed, view View) (View, error) {
	if view.Replaces = approval.DigestOf(f.InForce()); view.Replaces != "" && view.Replaces != view.Digest {
		view.Before, _ = d.Store(f.Key).Text(view.Replaces) // without it the whole text is shown
	}
	signing, err := d.signsFor(f.Key, view.Decision)
	if err != nil {
		return View{}, err
	}
	if signing != nil {
		view.SignFor, view.Team = signing.ID, signing.Name()
	} else if view.Kind.Signable() && !view.Personal {
		own, _ := d.OwnTeam() // read above
		view.Alone = own != nil || d.Untrusted()
	}
	if view.Act.Enacts() {
		if err := d.vet(view.Item, view.Personal, view.Proposal.Place); err != nil {
			return View{}, err
		}
	}
	return view, nil
}

// target finds the version that an act is about.
func (d *Workspace) target(act approval.Act, id item.ID, name string) (Filed, *approval.Version, error) {
	pick := subjectOf(act)
	if name != "" {
		pick = func(r *approval.Record) *approval.Version { return r.Named(name) }
	}
	f, err := d.find(id, func(r *approval.Record) bool { return pick(r) != nil })
	if err != nil {
		return Filed{}, nil, err
	}
	v := pick(f.Record)
	if v == nil {
		return Filed{}, nil, d.nothingTo(act, f, name)
	}
	if act == approval.Revert && v == f.InForce() {
		return Filed{}, nil, lang.Errorf("version %d of %s is in force already", v.Number, id)
	}
	return f, v, nil
}

func subjectOf(act approval.Act) func(*approval.Record) *approval.Version {
	switch act {
	case approval.Retire:
		return (*approval.Record).InForce
	case approval.Revert:
		return (*approval.Record).Previous
	case approval.Erase:
		return (*approval.Record).Latest
	default:
		return (*approval.Record).Pending
	}
}

// NoSuchVersion is the error for a name that [approval.Record.Named] does not know.
func (d *Workspace) NoSuchVersion(f Filed, name string) error {
	return lang.Errorf("%s has no version %q", f.ID, name).WithHint("%s history %s lists them", d.Home.Command(), f.ID)
}

func (d *Workspace) nothingTo(act approval.Act, f Filed, name string) error {
	ringi := d.Home.Command()
	switch {
	case name != "":
		return d.NoSuchVersion(f, name)
	case act == approval.Retire:
		return lang.Errorf("%s is not in force", f.ID)
	case act == approval.Revert:
		return lang.Errorf("no earlier version of %s was ever in force", f.ID).
			WithHint("name one from %s history %s, or take it out of force with retire", ringi, f.ID)
	case d.problems[f.ID] != nil:
		return d.problems[f.ID]
	case f.InForce() != nil:
		return lang.Errorf("%s is in force, and no change to it is waiting", f.ID)
	}
	return lang.Errorf("nothing of %s is waiting: version %d is %s", f.ID, f.Latest().Number, f.Latest().State).
		WithHint("%s revert %s %d puts it in force", ringi, f.ID, f.Latest().Number)
}
