// Package convert holds the import and export commands.
package convert

import (
	"github.com/spf13/cobra"

	"ringi/internal/ui/cli/app"
)

// ImportCommand returns `ringi import`.
func ImportCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "import",
		Short:   a.Lang.Translate("Turn other tools' rules and instructions into proposals"),
		Example: "  ringi import hookify\n  ringi import claude-md",
	}
	cmd.AddCommand(importHookifyCommand(a), importClaudeMDCommand(a))
	return cmd
}
