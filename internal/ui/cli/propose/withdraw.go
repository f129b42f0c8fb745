package propose

import (
	"github.com/spf13/cobra"

	"ringi/internal/review/proposing"
	"ringi/internal/ui/cli/app"
)

// WithdrawCommand returns `ringi withdraw`.
func WithdrawCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "withdraw ID",
		Short:   a.Lang.Translate("Withdraw a proposal; it can be proposed again later"),
		Example: "  ringi withdraw no-console",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			workspace, err := a.Workspace()
			if err != nil {
				return err
			}
			if err := proposing.WithdrawOnRequest(workspace, a.Author(), args[0]); err != nil {
				return err
			}
			a.Say("Withdrew %s.", args[0])
			return nil
		},
	}
	a.PersonalFlag(cmd)
	return cmd
}
