package app

import (
	"ringi/internal/approval"
	"ringi/internal/item"
	"ringi/internal/review"
)

// A Listing is one item in JSON output. It includes no unapproved text, not even a title.
type Listing struct {
	ID       item.ID        `json:"id"`
	Kind     item.Kind      `json:"kind"`
	InForce  *item.Digest   `json:"in_force"`
	Pending  *item.Digest   `json:"pending"`
	State    approval.State `json:"state"` // of the version in force, else of the latest
	Personal bool           `json:"personal"`
	Title    string         `json:"title,omitempty"`
}

// ListingOf summarises an item.
func ListingOf(workspace *review.Workspace, f review.Record) Listing {
	l := Listing{ID: f.ID, Kind: f.Kind, State: f.Latest().State, Personal: f.Personal()}
	if v := f.Pending(); v != nil {
		l.Pending, l.State = &v.Digest, v.State
	}
	if v := f.InForce(); v != nil {
		it, _ := workspace.Read(f, v) // doctor reports a lost text
		l.InForce, l.State, l.Title = &v.Digest, v.State, it.Title
	}
	return l
}

// Listings summarises the wanted items, both the project's and the personal ones.
func (a *App) Listings(wanted func(review.Record) bool) (listings []Listing, err error) {
	workspace, err := a.Workspace()
	if err != nil {
		return nil, err
	}
	all, err := workspace.All()
	for _, f := range all {
		if wanted(f) {
			listings = append(listings, ListingOf(workspace, f))
		}
	}
	return listings, err
}

// LookUp opens the workspace, and finds the item that an argument names.
func (a *App) LookUp(arg string) (*review.Workspace, review.Record, error) {
	id, err := ParseID(arg)
	if err != nil {
		return nil, review.Record{}, err
	}
	workspace, err := a.Workspace()
	if err != nil {
		return nil, review.Record{}, err
	}
	f, err := workspace.Find(id)
	return workspace, f, err
}

// EnterOwner is for a command that only reads. If an argument names an item of a project around this one, as
// ../no-console or by an id that this project lacks, it makes that the current project. It returns the plain id.
func (a *App) EnterOwner(arg string) string {
	workspace, err := a.WorkspaceAsStored()
	if err != nil {
		return arg // the command reports it
	}
	_, notOwn := workspace.Find(item.ID(arg))
	inherited, _ := workspace.Inherited() // `ringi list` reports a ledger that cannot be read
	for _, it := range inherited {
		if id := string(it.Item().ID); it.Root != "" && (arg == it.Name || arg == id && notOwn != nil) {
			a.outer = it.Root
			return id
		}
	}
	return arg
}

// ParseID reads an item's id from an argument, which may also be the name of the item's file.
func ParseID(arg string) (item.ID, error) {
	id, err := item.IDOfFile(arg)
	if err != nil || id == "" {
		if id, err = item.ParseID(arg); err != nil {
			return "", Usage(err)
		}
	}
	return id, nil
}

// Report prints what [deciding.Decide] did.
func (a *App) Report(outcomes []review.Outcome, err error) error {
	for _, o := range outcomes {
		a.Print(o.In(a.Lang))
	}
	return err
}
