// Package agents holds `ringi agents` and its subcommands.
package agents

import (
	"cmp"
	"strconv"

	"github.com/spf13/cobra"

	"ringi/internal/agents"
	"ringi/internal/base/lang"
	"ringi/internal/base/workday"
	"ringi/internal/ui/cli/app"
)

// Command returns `ringi agents`.
func Command(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "agents",
		Short:   a.Lang.Translate("Manage the subagents made from repeated requests"),
		Example: "  ringi agents candidates\n  ringi agents list",
	}
	cmd.AddCommand(listCommand(a), candidatesCommand(a), proposeCommand(a),
		restoreCommand(a), dropCommand(a), statsCommand(a))
	return cmd
}

func openRoster(a *app.App) (*agents.Roster, error) {
	p, err := a.Project()
	if err != nil {
		return nil, err
	}
	roster, err := agents.Open(a.Home, p)
	if roster.Problem != nil {
		a.Warn(roster.Problem)
	}
	return roster, err
}

// An agentListing is one row of the index in JSON. A day that the row lacks is null.
type agentListing struct {
	Slug          string       `json:"slug"`
	State         agents.State `json:"state"`
	Description   string       `json:"description"`
	Fired         *string      `json:"fired"`
	Adopted       *string      `json:"adopted"`
	Deleted       *string      `json:"deleted"`
	Rejected      *string      `json:"rejected"`
	Rejections    int          `json:"rejections"`
	CooldownUntil *string      `json:"cooldown_until"`
	Uses          int          `json:"uses"`
	File          string       `json:"file,omitempty"`
	Problems      []string     `json:"problems,omitempty"`
}

func dayOrNull(day workday.Day) *string {
	if day.IsZero() {
		return nil
	}
	return new(day.String())
}

func listingOf(a *app.App, roster *agents.Roster, row agents.Row) agentListing {
	var health agents.Health
	if row.Active() {
		var err error
		if health, err = roster.CheckHealth(row.Slug); err != nil {
			a.Warn(err)
		}
	}
	l := agentListing{
		Slug: row.Slug, State: roster.StateOf(row, health), Description: row.Description,
		Fired: dayOrNull(row.Fired), Adopted: dayOrNull(row.Adopted), Deleted: dayOrNull(row.Deleted), Rejected: dayOrNull(row.Rejected),
		Rejections: row.Rejections, CooldownUntil: dayOrNull(row.CooldownEnd()), Uses: roster.Records[row.Slug].Uses, File: health.File,
	}
	if problem := cmp.Or(health.Broken, health.Definition.EncodingProblem); problem != nil {
		l.Problems = append(l.Problems, a.Lang.Explain(problem))
	}
	for _, gap := range health.Gaps {
		l.Problems = append(l.Problems, gap.In(a.Lang))
	}
	return l
}

func listCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list",
		Short:   a.Lang.Translate("List the agents that were offered, and their states"),
		Example: "  ringi agents list --json",
		Args:    cobra.NoArgs,
	}
	asJSON := a.JSONFlag(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		roster, err := openRoster(a)
		if err != nil {
			return err
		}
		listings := make([]agentListing, len(roster.Rows))
		for i, row := range roster.Rows {
			listings[i] = listingOf(a, roster, row)
		}
		if *asJSON {
			return app.PrintJSONList(a, listings)
		}
		return printAgents(a, listings)
	}
	return cmd
}

func printAgents(a *app.App, listings []agentListing) error {
	if len(listings) == 0 {
		a.Note(lang.Msg("No agent has been adopted or rejected yet."))
	}
	rows := make([][]string, len(listings))
	for i, l := range listings {
		state := l.State.In(a.Lang)
		switch l.State {
		case agents.StateRejected:
			state += " (" + strconv.Itoa(l.Rejections) + ")"
		case agents.StateCooling:
			state = a.Lang.Sprintf("%s until %s", state, *l.CooldownUntil)
		}
		rows[i] = []string{l.Slug, state, l.Description}
	}
	err := a.Table(rows)
	for _, l := range listings {
		for _, problem := range l.Problems {
			a.Note(lang.Msg("%s: %s", l.Slug, problem))
		}
	}
	return err
}

func statsCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "stats",
		Short:   a.Lang.Translate("Count the agents offered, adopted, used and deleted"),
		Example: "  ringi agents stats",
		Args:    cobra.NoArgs,
	}
	asJSON := a.JSONFlag(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		roster, err := openRoster(a)
		if err != nil {
			return err
		}
		s := roster.Stats()
		if *asJSON {
			return app.PrintJSON(a, s)
		}
		a.Say("fired      %d\nadopted    %d\nrejected   %d\nused       %d (uses: %d)\ndeleted    %d\nretention  %s",
			s.Fired, s.Adopted, s.Rejected, s.Used, s.Uses, s.Deleted, s.RetentionPercent())
		return nil
	}
	return cmd
}
