package team

import (
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/review/teamsync"
	"ringi/internal/team"
	"ringi/internal/ui/cli/app"
)

type teamRow struct {
	ID       team.ID           `json:"id"`
	Name     string            `json:"name"`
	Founder  string            `json:"founder_key"`
	Follows  team.Checkout     `json:"clone,omitempty"`
	Personal bool              `json:"personal"`
	Role     team.Role         `json:"your_role,omitempty"`
	Members  []team.Membership `json:"members"`
	InForce  []string          `json:"in_force"`
}

func listCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list",
		Short:   a.Lang.Translate("Show the teams that you trust, and their members"),
		Example: "  ringi team list",
		Args:    cobra.NoArgs,
	}
	asJSON := a.JSONFlag(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		workspace, err := a.Workspace()
		if err != nil {
			return err
		}
		teams, err := teamsync.Teams(workspace)
		if err != nil {
			return err
		}
		var rows []teamRow
		for _, t := range teams {
			rows = append(rows, teamRow{
				t.ID, t.Name(), t.Founder().Key.Fingerprint(), t.Trust.Clone, t.Key == project.Personal, t.Signer().Role, t.Roster(), inForce(t),
			})
		}
		if teamsync.Untrusted(workspace) {
			a.Note(lang.Msg("This project has a team that you do not trust yet: ringi team trust"))
		} else if len(rows) == 0 {
			a.Note(lang.Msg("You trust no team here."))
		}
		if *asJSON {
			return app.PrintJSONList(a, rows)
		}
		for _, row := range rows {
			printTeam(a, row)
		}
		return nil
	}
	return cmd
}

func printTeam(a *app.App, row teamRow) {
	a.Say("%s (%s), founder's key %s", row.Name, row.ID.Short(), row.Founder)
	if row.Follows != "" {
		a.Say("  followed from %q", row.Follows)
	} else if row.Role != "" {
		a.Say("  your role: %s", row.Role)
	}
	for _, membership := range row.Members {
		a.Print("  " + membership.In(a.Lang))
	}
	a.Say("  in force (%d): %s", len(row.InForce), strings.Join(row.InForce, ", "))
}

func inForce(t *teamsync.Team) []string {
	ids := []string{}
	for _, id := range slices.Sorted(maps.Keys(t.Verdicts)) {
		if v := t.Verdicts[id]; v.InForce() && t.Trust.Applies(v.Kind) {
			ids = append(ids, string(id))
		}
	}
	return ids
}
