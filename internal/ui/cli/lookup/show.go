package lookup

import (
	"cmp"
	"time"

	"github.com/spf13/cobra"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/check/dryrun"
	"ringi/internal/guard/objection"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/ui/cli/app"
)

type shownItem struct {
	app.Listing
	Versions []shownVersion `json:"versions"`
}

type shownVersion struct {
	Number   int            `json:"number"`
	Digest   item.Digest    `json:"digest"`
	State    approval.State `json:"state"`
	Approved bool           `json:"approved"`
	Text     string         `json:"text"`
	Proposal approval.Entry `json:"proposal"`
	Decision approval.Entry `json:"decision,omitzero"`
	Fired    []firedAt      `json:"fired,omitempty"`
	item     item.Item
}

// firedAt counts the calls that the constraint on one line objected to.
type firedAt struct {
	Line int `json:"line"`
	objection.Count
}

// ShowCommand returns `ringi show`.
func ShowCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "show ID [VERSION]",
		Short:   a.Lang.Translate("Show an item's text, who approved it, and how often it fired"),
		Example: "  ringi show no-console\n  ringi show no-console 1",
		Args:    cobra.RangeArgs(1, 2),
	}
	a.PersonalFlag(cmd)
	asJSON := a.JSONFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		workspace, f, err := a.LookUp(a.EnterOwner(args[0]))
		if err != nil {
			return err
		}
		versions := []*approval.Version{cmp.Or(f.InForce(), f.Pending(), f.Latest())}
		if len(args) == 2 {
			if versions[0] = f.Named(args[1]); versions[0] == nil {
				return workspace.NoSuchVersion(f, args[1])
			}
		} else if f.InForce() != nil && f.Pending() != nil {
			versions = append(versions, f.Pending())
		}
		shown := shownItem{Listing: app.ListingOf(workspace, f)}
		for _, v := range versions {
			one, err := describe(a, workspace, f, v)
			if err != nil {
				return err
			}
			shown.Versions = append(shown.Versions, one)
		}
		if *asJSON {
			return app.PrintJSON(a, shown)
		}
		printItem(a, workspace, f, shown.Versions)
		return nil
	}
	return cmd
}

func describe(a *app.App, workspace *review.Workspace, f review.Record, v *approval.Version) (shownVersion, error) {
	it, err := workspace.Read(f, v)
	shown := shownVersion{v.Number, v.Digest, v.State, v == f.InForce(), it.Text, v.Proposal, v.Decision, nil, it}
	if err != nil || !shown.Approved || len(it.Constraints) == 0 {
		return shown, err
	}
	counts, err := objection.Fired(a.Home)
	for _, c := range it.Constraints {
		shown.Fired = append(shown.Fired, firedAt{c.Line, counts.Constraint(f.Key, string(f.ID), c)})
	}
	return shown, err
}

func printItem(a *app.App, workspace *review.Workspace, f review.Record, versions []shownVersion) {
	for i, v := range versions {
		if i > 0 {
			a.Print("")
		}
		if v.Approved {
			a.Say("IN FORCE: approved by %s on %s", v.Decision.Actor, v.Decision.Time.Format(time.DateOnly))
		} else {
			a.Say("UNAPPROVED (%s): this text is not in force, and is not to be followed", v.State)
		}
		a.Print(review.View{
			Decision: review.Decision{ID: f.ID, Kind: f.Kind, Personal: f.Personal(), Digest: v.Digest},
			Item:     v.item, Number: v.Number, Proposal: v.Proposal,
		}.In(a.Lang))
		for _, fired := range v.Fired {
			last := lang.Message{}
			if fired.Times > 0 {
				last = lang.Msg(", last on %s", fired.Last.Format(time.DateOnly))
			}
			a.Say("The constraint on line %d: fired %d times%s", fired.Line, fired.Times, last)
		}
		if v.State != approval.Proposed {
			continue
		}
		if preview := dryrun.PreviewOf(a.Home, workspace.Project, v.item).In(a.Lang); preview != "" {
			a.Print(preview)
		}
	}
}
