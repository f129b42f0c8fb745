package cli

import (
	"github.com/spf13/cobra"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/review"
)

// A listing is one item in JSON. It holds nothing of a text that is not approved.
type listing struct {
	ID       item.ID        `json:"id"`
	Kind     item.Kind      `json:"kind"`
	InForce  *item.Digest   `json:"in_force"`
	Pending  *item.Digest   `json:"pending"`
	State    approval.State `json:"state"` // of the version in force, else of the latest
	Personal bool           `json:"personal"`
	Title    string         `json:"title,omitempty"`
}

func listingOf(workspace *review.Workspace, f review.Filed) listing {
	l := listing{ID: f.ID, Kind: f.Kind, State: f.Latest().State, Personal: f.Personal()}
	if v := f.Pending(); v != nil {
		l.Pending, l.State = &v.Digest, v.State
	}
	if v := f.InForce(); v != nil {
		it, _ := workspace.Read(f, v) // doctor reports a lost text
		l.InForce, l.State, l.Title = &v.Digest, v.State, it.Title
	}
	return l
}

func listCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list",
		Short:   a.lang.Translate("List the items that apply here, and their states"),
		Example: "  ringi list --pending\n  ringi list --kind rule --json",
		Args:    cobra.NoArgs,
	}
	a.personalFlag(cmd)
	asJSON := a.jsonFlag(cmd)
	pending := cmd.Flags().Bool("pending", false, a.lang.Translate("only what waits for a decision"))
	kindName := cmd.Flags().String("kind", "", a.lang.Translate("only one kind")+": rule, memory, skill, agent, preference, pattern")
	cmd.RunE = func(*cobra.Command, []string) error {
		kind, known := item.ParseKind(*kindName)
		if kind != "" && !known {
			return wrongCall(lang.Errorf("%q is not a kind of item", *kindName))
		}
		listings, err := a.listings(func(f review.Filed) bool {
			return (kind == "" || f.Kind == kind) && (!*pending || f.Pending() != nil)
		})
		if err != nil {
			return err
		}
		for _, stray := range a.strays {
			a.warn(stray.Why)
		}
		if *asJSON {
			return printJSONList(a, listings)
		}
		return a.printListings(listings)
	}
	return cmd
}

func (a *app) listings(wanted func(review.Filed) bool) (listings []listing, err error) {
	workspace, err := a.workspace()
	if err != nil {
		return nil, err
	}
	all, err := workspace.All()
	for _, f := range all {
		if wanted(f) {
			listings = append(listings, listingOf(workspace, f))
		}
	}
	return listings, err
}

func (a *app) printListings(listings []listing) error {
	if len(listings) == 0 {
		a.remark(lang.Msg("Nothing to list."))
	}
	rows := make([][]string, len(listings))
	for i, l := range listings {
		kind, state := l.Kind.In(a.lang), l.State.In(a.lang)
		if l.Personal {
			kind += a.lang.Translate(" (personal)")
		}
		if l.InForce != nil && l.Pending != nil {
			state += a.lang.Translate(", a change waits")
		}
		rows[i] = []string{string(l.ID), kind, state, l.Title}
	}
	return a.table(rows)
}
