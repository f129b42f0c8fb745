package agents

import (
	"strings"

	"github.com/spf13/cobra"

	"ringi/internal/agents"
	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/review"
	"ringi/internal/review/deciding"
	"ringi/internal/review/itemfile"
	"ringi/internal/review/upkeep"
	"ringi/internal/ui/cli/app"
)

// An agentRepair holds what `agents restore` and `agents drop` need to know about one agent.
type agentRepair struct {
	*app.App
	slug      string
	person    *app.Terminal
	roster    *agents.Roster
	workspace *review.Workspace // of the agent's own folder, wherever the command runs
	record    review.Record
}

func repairCommand(a *app.App, cmd *cobra.Command, work func(agentRepair) error) *cobra.Command {
	cmd.Args = cobra.ExactArgs(1)
	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		r := agentRepair{App: a, slug: strings.TrimSuffix(args[0], ".md")}
		if r.person, err = a.Terminal(); err != nil {
			return err
		}
		defer r.person.Close()
		if r.roster, err = openRoster(a); err != nil {
			return err
		}
		if r.workspace, err = review.Open(a.Home, r.roster.FolderOf(r.slug)); err != nil {
			return err
		}
		if r.record, _, err = r.workspace.Agent(r.slug); err != nil {
			return err
		}
		return work(r)
	}
	return cmd
}

func restoreCommand(a *app.App) *cobra.Command {
	return repairCommand(a, &cobra.Command{
		Use:     "restore SLUG",
		Short:   a.Lang.Translate("Restore an agent's file from its approved version"),
		Example: "  ringi agents restore pr-digest",
	}, agentRepair.restore)
}

func (r agentRepair) restore() error {
	switch {
	case r.record.InForce() != nil:
		return r.rewrite()
	case r.record.Record != nil && r.record.Previous() != nil:
		return r.decide(approval.Revert)
	}
	return lang.Errorf("%q has no approved version, so regenerating it is a new proposal", r.slug).
		WithHint("ask Claude to regenerate it, or write the file and run %s agents propose FILE", r.Home.Command())
}

func (r agentRepair) rewrite() error {
	it, err := r.workspace.Read(r.record, r.record.InForce())
	if err != nil {
		return err
	}
	question := lang.Msg("Write this approved version to %s?", itemfile.In(r.workspace).Path(r.record))
	if err := r.person.Confirm(review.Quote(it.Text), question); err != nil {
		return err
	}
	note, err := upkeep.RestoreAgent(r.workspace, r.record)
	if err == nil {
		r.Print(note.In(r.Lang))
	}
	return err
}

func (r agentRepair) decide(act approval.Act) error {
	view, err := deciding.Show(r.workspace, act, r.record.ID, "")
	if err != nil {
		return err
	}
	if err := r.person.Confirm(deciding.Render(r.workspace, r.Lang, view), review.Question(view)); err != nil {
		return err
	}
	return r.Report(deciding.Decide(r.workspace, r.person.Actor, "", view.Decision))
}

func dropCommand(a *app.App) *cobra.Command {
	return repairCommand(a, &cobra.Command{
		Use:     "drop SLUG",
		Short:   a.Lang.Translate("Remove an agent's row from the index; its file stays"),
		Example: "  ringi agents drop label-printer",
	}, agentRepair.drop)
}

func (r agentRepair) drop() error {
	lines := r.roster.Lines(r.slug)
	if len(lines) == 0 {
		return lang.Errorf("the index has no row for %q", r.slug).
			WithHint("%s agents list shows the agents in the index", r.Home.Command())
	}
	if err := r.person.Confirm(review.Quote(strings.Join(lines, "\n")), lang.Msg("Remove this row?")); err != nil {
		return err
	}
	if err := r.roster.Drop(r.slug); err != nil {
		return err
	}
	r.Say("Dropped the row of %s.", r.slug)
	if r.record.InForce() != nil {
		r.Say("It is still approved, and limited to its tools. To remove it: %s retire %s", r.Home.Command(), r.slug)
	}
	return nil
}
