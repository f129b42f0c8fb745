package agents

import (
	"strings"

	"github.com/spf13/cobra"

	"ringi/internal/review/repair"
	"ringi/internal/ui/cli/app"
)

// repairCommand completes a command that a person runs at a terminal, on one agent.
func repairCommand(a *app.App, cmd *cobra.Command, work func(person *app.Terminal, slug string) error) *cobra.Command {
	cmd.Args = cobra.ExactArgs(1)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		person, err := a.Terminal()
		if err != nil {
			return err
		}
		defer person.Close()
		return work(person, strings.TrimSuffix(args[0], ".md"))
	}
	return cmd
}

func restoreCommand(a *app.App) *cobra.Command {
	return repairCommand(a, &cobra.Command{
		Use:     "restore SLUG",
		Short:   a.Lang.Translate("Restore an agent's file from its approved version"),
		Example: "  ringi agents restore pr-digest",
	}, func(person *app.Terminal, slug string) error {
		agent, err := openAgent(a, slug)
		if err != nil {
			return err
		}
		plan, err := agent.Plan(repair.Restore)
		if err != nil {
			return err
		}
		return carryOut(a, person, plan)
	})
}

func dropCommand(a *app.App) *cobra.Command {
	return repairCommand(a, &cobra.Command{
		Use:     "drop SLUG",
		Short:   a.Lang.Translate("Remove an agent's row from the index; its file stays"),
		Example: "  ringi agents drop label-printer",
	}, func(person *app.Terminal, slug string) error {
		agent, err := openAgent(a, slug)
		if err != nil {
			return err
		}
		plan, err := agent.DropRow()
		if err != nil {
			return err
		}
		if err = carryOut(a, person, plan); err == nil && agent.InForce() {
			a.Say("It is still approved, and limited to its tools. To remove it: %s retire %s", a.Home.Command(), slug)
		}
		return err
	})
}

func openAgent(a *app.App, slug string) (repair.Agent, error) {
	p, err := a.Project()
	if err != nil {
		return repair.Agent{}, err
	}
	return repair.Open(a.Home, p, slug)
}

func carryOut(a *app.App, person *app.Terminal, plan repair.Plan) error {
	if err := person.Confirm(plan.Text.In(a.Lang), plan.Question); err != nil {
		return err
	}
	done, err := plan.Apply(person.Actor)
	if err == nil {
		a.Print(done.In(a.Lang))
	}
	return err
}
