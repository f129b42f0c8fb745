package cli

import (
	"cmp"
	"strconv"

	"github.com/spf13/cobra"

	"ringi/internal/agents"
	"ringi/internal/base/lang"
	"ringi/internal/base/workday"
)

func agentsCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "agents",
		Short:   a.lang.Translate("Subagents made from repeated requests"),
		Example: "  ringi agents candidates\n  ringi agents list",
	}
	cmd.AddCommand(agentsListCommand(a), agentsCandidatesCommand(a), agentsProposeCommand(a),
		agentsRestoreCommand(a), agentsDropCommand(a), agentsStatsCommand(a))
	return cmd
}

func (a *app) roster() (*agents.Roster, error) {
	p, err := a.project()
	if err != nil {
		return nil, err
	}
	roster, err := agents.Open(a.home, p)
	if roster.Problem != nil {
		a.warn(roster.Problem)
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

func (a *app) agentListing(roster *agents.Roster, row agents.Row) agentListing {
	var health agents.Health
	if row.Active() {
		var err error
		if health, err = roster.Examine(row.Slug); err != nil {
			a.warn(err)
		}
	}
	l := agentListing{
		Slug: row.Slug, State: roster.StateOf(row, health), Description: row.Description,
		Fired: dayOrNull(row.Fired), Adopted: dayOrNull(row.Adopted), Deleted: dayOrNull(row.Deleted), Rejected: dayOrNull(row.Rejected),
		Rejections: row.Rejections, CooldownUntil: dayOrNull(row.CoolsUntil()), Uses: roster.Book[row.Slug].Uses, File: health.File,
	}
	if problem := cmp.Or(health.Broken, health.Definition.Garbled); problem != nil {
		l.Problems = append(l.Problems, a.lang.Explain(problem))
	}
	for _, gap := range health.Gaps {
		l.Problems = append(l.Problems, gap.In(a.lang))
	}
	return l
}

func agentsListCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list",
		Short:   a.lang.Translate("List the agents that were offered, and how each stands"),
		Example: "  ringi agents list --json",
		Args:    cobra.NoArgs,
	}
	asJSON := a.jsonFlag(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		roster, err := a.roster()
		if err != nil {
			return err
		}
		listings := make([]agentListing, len(roster.Rows))
		for i, row := range roster.Rows {
			listings[i] = a.agentListing(roster, row)
		}
		if *asJSON {
			return printJSONList(a, listings)
		}
		return a.printAgents(listings)
	}
	return cmd
}

func (a *app) printAgents(listings []agentListing) error {
	if len(listings) == 0 {
		a.remark(lang.Msg("No agent has been adopted or rejected yet."))
	}
	rows := make([][]string, len(listings))
	for i, l := range listings {
		state := l.State.In(a.lang)
		switch l.State {
		case agents.StateRejected:
			state += " (" + strconv.Itoa(l.Rejections) + ")"
		case agents.StateCooling:
			state = a.lang.Sprintf("%s until %s", state, *l.CooldownUntil)
		}
		rows[i] = []string{l.Slug, state, l.Description}
	}
	err := a.table(rows)
	for _, l := range listings {
		for _, problem := range l.Problems {
			a.remark(lang.Msg("%s: %s", l.Slug, problem))
		}
	}
	return err
}

func agentsStatsCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "stats",
		Short:   a.lang.Translate("Count the agents offered, adopted, used and deleted"),
		Example: "  ringi agents stats",
		Args:    cobra.NoArgs,
	}
	asJSON := a.jsonFlag(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		roster, err := a.roster()
		if err != nil {
			return err
		}
		s, retention := roster.Stats(), "-"
		if *asJSON {
			return printJSON(a, s)
		}
		if s.RetentionRate != nil {
			retention = strconv.FormatFloat(100**s.RetentionRate, 'f', 0, 64) + "%"
		}
		a.say("fired      %d\nadopted    %d\nrejected   %d\nused       %d (uses: %d)\ndeleted    %d\nretention  %s",
			s.Fired, s.Adopted, s.Rejected, s.Used, s.Uses, s.Deleted, retention)
		return nil
	}
	return cmd
}
