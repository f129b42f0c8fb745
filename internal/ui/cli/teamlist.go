package cli

import (
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/review"
	"ringi/internal/team"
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

func teamListCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list",
		Short:   a.lang.Translate("Show the teams that you trust, and their members"),
		Example: "  ringi team list",
		Args:    cobra.NoArgs,
	}
	asJSON := a.jsonFlag(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		workspace, err := a.workspace()
		if err != nil {
			return err
		}
		teams, err := workspace.Teams()
		if err != nil {
			return err
		}
		var rows []teamRow
		for _, t := range teams {
			rows = append(rows, teamRow{
				t.ID, t.Name(), t.Founder().Fingerprint(), t.Trust.Clone, t.Key == project.Personal, workspace.Signer(t).Role, t.Roster(), inForce(t),
			})
		}
		if workspace.Untrusted() {
			a.remark(lang.Msg("This project has a team that you do not trust yet: ringi team trust"))
		} else if len(rows) == 0 {
			a.remark(lang.Msg("You trust no team here."))
		}
		if *asJSON {
			return printJSONList(a, rows)
		}
		for _, row := range rows {
			a.printTeam(row)
		}
		return nil
	}
	return cmd
}

func (a *app) printTeam(row teamRow) {
	a.say("%s (%s), founder's key %s", row.Name, row.ID.Short(), row.Founder)
	if row.Follows != "" {
		a.say("  followed from %q", row.Follows)
	} else if row.Role != "" {
		a.say("  your role: %s", row.Role)
	}
	for _, membership := range row.Members {
		a.print("  " + membership.In(a.lang))
	}
	a.say("  in force (%d): %s", len(row.InForce), strings.Join(row.InForce, ", "))
}

func inForce(t *review.Team) []string {
	ids := []string{}
	for _, id := range slices.Sorted(maps.Keys(t.Verdicts)) {
		if v := t.Verdicts[id]; v.InForce() && t.Trust.Applies(v.Kind) {
			ids = append(ids, string(id))
		}
	}
	return ids
}
