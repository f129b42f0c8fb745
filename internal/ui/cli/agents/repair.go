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

// A mending is a person at the terminal, with all that is known of one agent.
type mending struct {
	*app.App
	slug      string
	person    *app.Terminal
	roster    *agents.Roster
	workspace *review.Workspace // of the agent's own folder, wherever the command runs
	filed     review.Record
}

func repairCommand(a *app.App, cmd *cobra.Command, work func(mending) error) *cobra.Command {
	cmd.Args = cobra.ExactArgs(1)
	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		m := mending{App: a, slug: strings.TrimSuffix(args[0], ".md")}
		if m.person, err = a.Terminal(); err != nil {
			return err
		}
		defer m.person.Close()
		if m.roster, err = openRoster(a); err != nil {
			return err
		}
		if m.workspace, err = review.Open(a.Home, m.roster.FolderOf(m.slug)); err != nil {
			return err
		}
		if m.filed, _, err = m.workspace.Agent(m.slug); err != nil {
			return err
		}
		return work(m)
	}
	return cmd
}

func restoreCommand(a *app.App) *cobra.Command {
	return repairCommand(a, &cobra.Command{
		Use:     "restore SLUG",
		Short:   a.Lang.Translate("Write an agent's file again from its approved version"),
		Example: "  ringi agents restore pr-digest",
	}, mending.restore)
}

func (m mending) restore() error {
	switch {
	case m.filed.InForce() != nil:
		return m.rewrite()
	case m.filed.Record != nil && m.filed.Previous() != nil:
		return m.decide(approval.Revert)
	}
	return lang.Errorf("%q has no approved version, so regenerating it is a new proposal", m.slug).
		WithHint("ask Claude to regenerate it, or write the file and run %s agents propose FILE", m.Home.Command())
}

func (m mending) rewrite() error {
	it, err := m.workspace.Read(m.filed, m.filed.InForce())
	if err != nil {
		return err
	}
	question := lang.Msg("Write this approved version to %s?", itemfile.In(m.workspace).Path(m.filed))
	if err := m.person.Confirm(review.Quote(it.Text), question); err != nil {
		return err
	}
	note, err := upkeep.RestoreAgent(m.workspace, m.filed)
	if err == nil {
		m.Print(note.In(m.Lang))
	}
	return err
}

func (m mending) decide(act approval.Act) error {
	view, err := deciding.Show(m.workspace, act, m.filed.ID, "")
	if err != nil {
		return err
	}
	if err := m.person.Confirm(deciding.Render(m.workspace, m.Lang, view), review.Question(view)); err != nil {
		return err
	}
	return m.Report(deciding.Decide(m.workspace, m.person.Actor, "", view.Decision))
}

func dropCommand(a *app.App) *cobra.Command {
	return repairCommand(a, &cobra.Command{
		Use:     "drop SLUG",
		Short:   a.Lang.Translate("Remove an agent's row from the index; its file stays"),
		Example: "  ringi agents drop label-printer",
	}, mending.drop)
}

func (m mending) drop() error {
	lines := m.roster.Lines(m.slug)
	if len(lines) == 0 {
		return lang.Errorf("the index has no row for %q", m.slug).
			WithHint("%s agents list shows what it has", m.Home.Command())
	}
	if err := m.person.Confirm(review.Quote(strings.Join(lines, "\n")), lang.Msg("Remove this row?")); err != nil {
		return err
	}
	if err := m.roster.Drop(m.slug); err != nil {
		return err
	}
	m.Say("Dropped the row of %s.", m.slug)
	if m.filed.InForce() != nil {
		m.Say("It is still approved, and held to its tools. To be rid of it: %s retire %s", m.Home.Command(), m.slug)
	}
	return nil
}
