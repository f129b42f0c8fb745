package cli

import "github.com/spf13/cobra"

func importCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "import",
		Short:   a.lang.Translate("Turn what you wrote for other tools into proposals"),
		Example: "  ringi import hookify\n  ringi import claude-md",
	}
	cmd.AddCommand(importHookifyCommand(a), importClaudeMDCommand(a))
	return cmd
}
