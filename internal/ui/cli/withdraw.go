package cli

import (
	"github.com/spf13/cobra"

	"ringi/internal/review/proposing"
)

func withdrawCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "withdraw ID",
		Short:   a.lang.Translate("Take a proposal back; it may be proposed again"),
		Example: "  ringi withdraw no-console",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			workspace, err := a.workspace()
			if err != nil {
				return err
			}
			if err := proposing.Withdraw(workspace, a.author(), args[0]); err != nil {
				return err
			}
			a.say("Withdrew %s.", args[0])
			return nil
		},
	}
	a.personalFlag(cmd)
	return cmd
}
