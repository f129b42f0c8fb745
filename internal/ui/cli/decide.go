package cli

import (
	"github.com/spf13/cobra"

	"ringi/internal/approval"
	"ringi/internal/item"
	"ringi/internal/review"
)

func approveCommand(a *app) *cobra.Command {
	return a.deciding(approval.Approve, &cobra.Command{
		Use:     "approve ID...",
		Short:   a.lang.Translate("Read what waits, and put it in force"),
		Example: "  ringi approve no-console",
		Args:    cobra.MinimumNArgs(1),
	})
}

func rejectCommand(a *app) *cobra.Command {
	return a.deciding(approval.Reject, &cobra.Command{
		Use:     "reject ID...",
		Short:   a.lang.Translate("Turn a proposal down, for good"),
		Example: `  ringi reject no-console --reason "Scripts may print"`,
		Args:    cobra.MinimumNArgs(1),
	})
}

func retireCommand(a *app) *cobra.Command {
	return a.deciding(approval.Retire, &cobra.Command{
		Use:     "retire ID...",
		Short:   a.lang.Translate("Take an approved item out of force"),
		Example: "  ringi retire no-console",
		Args:    cobra.MinimumNArgs(1),
	})
}

func revertCommand(a *app) *cobra.Command {
	return a.deciding(approval.Revert, &cobra.Command{
		Use:     "revert ID [VERSION]",
		Short:   a.lang.Translate("Put an earlier version back in force"),
		Example: "  ringi revert no-console\n  ringi revert no-console 2",
		Args:    cobra.RangeArgs(1, 2),
	})
}

func (a *app) deciding(act approval.Act, cmd *cobra.Command) *cobra.Command {
	a.personalFlag(cmd)
	reason := cmd.Flags().String("reason", "", a.lang.Translate("why, for the history"))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if act == approval.Revert && len(args) == 2 {
			return a.decide(act, args[:1], args[1], *reason)
		}
		return a.decide(act, args, "", *reason)
	}
	return cmd
}

func (a *app) decide(act approval.Act, args []string, version, reason string) (err error) {
	ids := make([]item.ID, len(args))
	for i, arg := range args {
		if ids[i], err = idArg(arg); err != nil {
			return err
		}
	}
	person, err := a.person()
	if err != nil {
		return err
	}
	defer person.close()
	done := a.progress("Reading…")
	workspace, err := a.workspace()
	if err != nil {
		return err
	}
	views, err := workspace.ShowAll(act, ids, version)
	if err != nil {
		return err
	}
	everything := workspace.Render(a.lang, views...)
	done()
	if err := person.confirm(everything, review.Question(views...)); err != nil {
		return err
	}
	return a.report(workspace.Decide(person.Actor, reason, review.Decisions(views)...))
}

// report prints what [review.Workspace.Decide] did.
func (a *app) report(outcomes []review.Outcome, err error) error {
	for _, o := range outcomes {
		a.print(o.In(a.lang))
	}
	return err
}
