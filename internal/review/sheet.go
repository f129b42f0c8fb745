package review

import (
	"errors"
	"slices"

	"ringi/internal/approval"
	"ringi/internal/item"
	"ringi/internal/lang"
	"ringi/internal/team"
)

// A Ticket binds a decision to what was shown: one text, against one version in force, for one team or none.
type Ticket struct {
	Act      approval.Act `json:"act"`
	ID       item.ID      `json:"id"`
	Kind     item.Kind    `json:"kind"`
	Personal bool         `json:"personal"`
	Digest   item.Digest  `json:"digest"`
	Replaces item.Digest  `json:"replaces,omitempty"`
	Draft    bool         `json:"draft,omitempty"`
	SignFor  team.ID      `json:"sign_for,omitempty"`
}

// For is the same ticket for another answer to the same sheet.
func (t Ticket) For(act approval.Act) Ticket {
	t.Act = act
	return t
}

// A Sheet is all that a person sees before one decision.
type Sheet struct {
	Ticket
	Item     item.Item
	Number   int            // of the version; 0 for a draft
	Proposal approval.Entry // who proposed it, and why
	Before   string         // the text in force, if that is another
	Team     string         // the name of the team for which the decision will be signed, if any
	Alone    bool           // the project has a team, which will not take this person's word
}

// Present prepares the sheet for an act on an item. Only a revert names a version, and need not.
func (d *Desk) Present(act approval.Act, id item.ID, version string) (Sheet, error) {
	if act == approval.Approve || act == approval.Reject {
		if p, personal, ok := d.draft(id); ok {
			return d.presentDraft(act, p, personal)
		}
	}
	f, v, err := d.target(act, id, version)
	if err != nil {
		return Sheet{}, err
	}
	sheet := Sheet{
		Ticket: Ticket{Act: act, ID: id, Kind: f.Kind, Personal: f.Personal(), Digest: v.Digest},
		Number: v.Number, Proposal: v.Proposal,
	}
	// A text that is lost cannot be approved, but it must be possible to be rid of it.
	if sheet.Item, err = d.Read(f, v); err != nil && act.Enacts() {
		return Sheet{}, err
	}
	return d.against(f, sheet)
}

// PresentAll prepares a sheet for each item, once, and reports every one that has none.
func (d *Desk) PresentAll(act approval.Act, ids []item.ID, version string) (sheets []Sheet, faults error) {
	for i, id := range ids {
		if slices.Index(ids, id) == i {
			sheet, err := d.Present(act, id, version)
			sheets, faults = append(sheets, sheet), errors.Join(faults, err)
		}
	}
	return sheets, faults
}

// Eligible lists the items that an act could be about, drafts included.
func (d *Desk) Eligible(act approval.Act) (ids []item.ID, err error) {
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

// against completes a sheet with the version in force, and refuses one that could not be approved.
func (d *Desk) against(f Filed, sheet Sheet) (Sheet, error) {
	if sheet.Replaces = approval.DigestOf(f.InForce()); sheet.Replaces != "" && sheet.Replaces != sheet.Digest {
		sheet.Before, _ = d.Store(f.Key).Text(sheet.Replaces) // without it the whole text is shown
	}
	signing, err := d.signsFor(f.Key, sheet.Ticket)
	if err != nil {
		return Sheet{}, err
	}
	if signing != nil {
		sheet.SignFor, sheet.Team = signing.ID, signing.Name()
	} else if team.Signable(sheet.Kind) && !sheet.Personal {
		own, _ := d.OwnTeam() // read above
		sheet.Alone = own != nil || d.Untrusted()
	}
	if sheet.Act.Enacts() {
		if err := d.vet(sheet.Item, sheet.Personal, sheet.Proposal.Place); err != nil {
			return Sheet{}, err
		}
	}
	return sheet, nil
}

// target finds the version that an act is about.
func (d *Desk) target(act approval.Act, id item.ID, name string) (Filed, *approval.Version, error) {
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
func (d *Desk) NoSuchVersion(f Filed, name string) error {
	return lang.Errorf("%s has no version %q", f.ID, name).WithHint("%s history %s lists them", d.Home.Command(), f.ID)
}

func (d *Desk) nothingTo(act approval.Act, f Filed, name string) error {
	ringi := d.Home.Command()
	switch {
	case name != "":
		return d.NoSuchVersion(f, name)
	case act == approval.Retire:
		return lang.Errorf("%s is not in force", f.ID)
	case act == approval.Revert:
		return lang.Errorf("no earlier version of %s was ever in force", f.ID).
			WithHint("name one from %s history %s, or take it out of force with retire", ringi, f.ID)
	case d.faults[f.ID] != nil:
		return d.faults[f.ID]
	case f.InForce() != nil:
		return lang.Errorf("%s is in force, and no change to it is waiting", f.ID)
	}
	return lang.Errorf("nothing of %s is waiting: version %d is %s", f.ID, f.Latest().Number, f.Latest().State).
		WithHint("%s revert %s %d puts it in force", ringi, f.ID, f.Latest().Number)
}
