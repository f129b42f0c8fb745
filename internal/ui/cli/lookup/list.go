// Package lookup holds the commands that only show things: list, show, search, history, log and why.
package lookup

import (
	"strings"

	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/review"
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
