// Package lookup holds the commands that only show things: list, show, search, history, log and why.
package lookup

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/bringover"
	"ringi/internal/review/upkeep"
	"ringi/internal/ui/cli/app"
)

// ListCommand returns `ringi list`.
func ListCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list",
		Short:   a.Lang.Translate("List the items that apply here, and their states"),
		Example: "  ringi list --pending\n  ringi list --kind rule --json",
		Args:    cobra.NoArgs,
	}
	a.PersonalFlag(cmd)
	asJSON := a.JSONFlag(cmd)
	pending := cmd.Flags().Bool("pending", false, a.Lang.Translate("show only the items that wait for a decision"))
	kindName := cmd.Flags().String("kind", "", a.Lang.Translate("only one kind")+": "+strings.Join(item.KindNames(item.Kinds()), ", "))
	cmd.RunE = func(*cobra.Command, []string) error {
		kind, known := item.ParseKind(*kindName)
		if kind != "" && !known {
			return app.Usage(lang.Errorf("%q is not a kind of item", *kindName))
		}
		listings, err := a.Listings(func(f review.Record) bool {
			return (kind == "" || f.Kind == kind) && (!*pending || f.Pending() != nil)
		})
		if err != nil {
			return err
		}
		for _, file := range a.Ignored {
			a.Warn(file.Why)
		}
		if err := noteBeyondLedgers(a); err != nil {
			return err
		}
		if *asJSON {
			return app.PrintJSONList(a, listings)
		}
		return printListings(a, listings)
	}
	return cmd
}

func printListings(a *app.App, listings []app.Listing) error {
	if len(listings) == 0 {
		a.Note(lang.Msg("Nothing to list."))
	}
	rows := make([][]string, len(listings))
	for i, l := range listings {
		kind, state := l.Kind.In(a.Lang), l.State.In(a.Lang)
		if l.Personal {
			kind += a.Lang.Translate(" (personal)")
		}
		if l.InForce != nil && l.Pending != nil {
			state += a.Lang.Translate(", a change waits")
		}
		rows[i] = []string{string(l.ID), kind, state, l.Title}
	}
	return a.Table(rows)
}

// noteBeyondLedgers tells of what the list cannot show: items that are in force from elsewhere, and those that seem to be but are not.
func noteBeyondLedgers(a *app.App) error {
	workspace, err := a.WorkspaceAsStored()
	if err != nil || a.Personal {
		return err
	}
	for _, file := range upkeep.PackageFiles(workspace, ".") {
		a.Warn(file.Why)
	}
	if offer, found := bringover.Find(workspace); found {
		a.Note(offer.Notice(a.Home))
	}
	workspace.Project = a.WithRevision(workspace.Project)
	inherited, err := workspace.Inherited()
	for _, it := range inherited {
		a.Note(lang.Msg("In force from %s: %s", text.VisibleLine(cmp.Or(it.Root, it.Approval().Actor.Name)), it.Item().ID))
	}
	return err
}
