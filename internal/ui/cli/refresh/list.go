package refresh

import (
	"time"

	"github.com/spf13/cobra"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/knowledge/refresh"
	"ringi/internal/review"
	"ringi/internal/ui/cli/app"
)

// A refreshListing is one task in JSON. The patch is unapproved text, so it is included only when the task is
// named.
type refreshListing struct {
	ID refresh.ID `json:"id"`
	refresh.Request
	HasPatch  bool           `json:"has_patch"`
	State     refresh.State  `json:"state"`
	Dismissal string         `json:"dismissal,omitempty"`
	By        approval.Actor `json:"by"`
	At        time.Time      `json:"at"`
}

func listCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list [TASK]",
		Short:   a.Lang.Translate("List the open tasks, or show one with its patch"),
		Example: "  ringi refresh list\n  ringi refresh list r-1a2b3c4d",
		Args:    cobra.MaximumNArgs(1),
	}
	asJSON := a.JSONFlag(cmd)
	all := cmd.Flags().Bool("all", false, a.Lang.Translate("include answered, resolved and dismissed tasks"))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		listings, err := refreshListings(a, args, *all)
		if err != nil {
			return err
		}
		if *asJSON {
			return app.PrintJSONList(a, listings)
		}
		if len(listings) == 0 {
			a.Note(lang.Msg("No refresh is open."))
		}
		for _, l := range listings {
			printRefresh(a, l)
		}
		return nil
	}
	return cmd
}

func refreshListings(a *app.App, named []string, all bool) ([]refreshListing, error) {
	workspace, err := a.Workspace() // an answer that has expired opens its task again
	if err != nil {
		return nil, err
	}
	queue := refresh.Queue{Home: a.Home, Project: workspace.Project}
	tasks, err := queue.Current(all)
	if err == nil && len(named) > 0 {
		tasks = make([]refresh.Task, 1)
		tasks[0], err = queue.Find(named[0])
	}
	listings := make([]refreshListing, len(tasks))
	for i, t := range tasks {
		listings[i] = refreshListing{t.ID, t.Request, t.Patch != "", t.State, t.Dismissal, t.By, t.At}
		if len(named) == 0 {
			listings[i].Patch = ""
		}
	}
	return listings, err
}

func printRefresh(a *app.App, l refreshListing) {
	a.Say("%s  %s  %s  %s, from %s on %s\n%s", l.ID, l.Item, l.Cause, l.State, l.By, l.At.Format(time.DateOnly), review.Quote(l.Note))
	if l.Dismissal != "" {
		a.Say("Dismissed because: %q", l.Dismissal)
	}
	if l.Patch != "" {
		a.Say("Its patch, which is not approved:\n%s", review.Quote(l.Patch))
	} else if l.HasPatch {
		a.Say("It has a patch: %s refresh list %s", a.Home.Command(), l.ID)
	}
}
