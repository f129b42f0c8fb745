// Package decide holds the commands with which a person decides: review, approve, reject, retire, revert and allow-once.
package decide

import (
	"github.com/spf13/cobra"

	"ringi/internal/approval"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/deciding"
	"ringi/internal/review/proposing"
	"ringi/internal/ui/cli/app"
)

// ApproveCommand returns `ringi approve`.
func ApproveCommand(a *app.App) *cobra.Command {
	return decisionCommand(a, approval.Approve, &cobra.Command{
		Use:     "approve ID...",
		Short:   a.Lang.Translate("Read a proposal and approve it"),
		Example: "  ringi approve no-console",
		Args:    cobra.MinimumNArgs(1),
	})
}

// RejectCommand returns `ringi reject`.
func RejectCommand(a *app.App) *cobra.Command {
	return decisionCommand(a, approval.Reject, &cobra.Command{
		Use:     "reject ID...",
		Short:   a.Lang.Translate("Reject a proposal, so that agents cannot propose it again"),
		Example: `  ringi reject no-console --reason "Scripts may print"`,
		Args:    cobra.MinimumNArgs(1),
	})
}

// RetireCommand returns `ringi retire`.
func RetireCommand(a *app.App) *cobra.Command {
	return decisionCommand(a, approval.Retire, &cobra.Command{
		Use:     "retire ID...",
		Short:   a.Lang.Translate("Stop using an approved item"),
		Example: "  ringi retire no-console",
		Args:    cobra.MinimumNArgs(1),
	})
}

// RevertCommand returns `ringi revert`.
func RevertCommand(a *app.App) *cobra.Command {
	return decisionCommand(a, approval.Revert, &cobra.Command{
		Use:     "revert ID [VERSION]",
		Short:   a.Lang.Translate("Put an earlier version back in force"),
		Example: "  ringi revert no-console\n  ringi revert no-console 2",
		Args:    cobra.RangeArgs(1, 2),
	})
}

func decisionCommand(a *app.App, act approval.Act, cmd *cobra.Command) *cobra.Command {
	a.PersonalFlag(cmd)
	reason := cmd.Flags().String("reason", "", a.Lang.Translate("the reason, to record in the history"))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if act == approval.Revert && len(args) == 2 {
			return decide(a, act, args[:1], args[1], *reason)
		}
		return decide(a, act, args, "", *reason)
	}
	return cmd
}

func decide(a *app.App, act approval.Act, args []string, version, reason string) (err error) {
	ids := make([]item.ID, len(args))
	for i, arg := range args {
		if ids[i], err = app.ParseID(arg); err != nil {
			return err
		}
	}
	person, err := a.Terminal()
	if err != nil {
		return err
	}
	defer person.Close()
	done := a.Progress("Reading…")
	workspace, err := a.Workspace()
	if err != nil {
		return err
	}
	if act == approval.Approve {
		if err := proposing.ReadyToApprove(workspace, person.Actor, ids); err != nil {
			return err
		}
	}
	views, err := deciding.ShowAll(workspace, act, ids, version)
	if err != nil {
		return err
	}
	everything := deciding.Render(workspace, a.Lang, views...)
	done()
	if err := person.Confirm(everything, review.Question(views...)); err != nil {
		return err
	}
	return a.Report(deciding.Decide(workspace, person.Actor, reason, review.Decisions(views)...))
}
