package cli

import (
	"github.com/spf13/cobra"

	"ringi/internal/proposing"
)

func withdrawCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "withdraw ID",
		Short:   a.lang.Text("Take a proposal back; it may be proposed again"),
		Example: "  ringi withdraw no-console",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			desk, err := a.desk()
			if err != nil {
				return err
			}
			if err := proposing.Withdraw(desk, a.author(), args[0]); err != nil {
				return err
			}
			a.say("Withdrew %s.", args[0])
			return nil
		},
	}
	a.personalFlag(cmd)
	return cmd
}
