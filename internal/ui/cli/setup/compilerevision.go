package setup

import (
	"github.com/spf13/cobra"

	"ringi/internal/base/project"
	"ringi/internal/host/revision"
	"ringi/internal/review/committed"
	"ringi/internal/ui/cli/app"
)

// CompileRevisionCommand is run by the hooks when RINGI_RULES_FROM is set. It needs no person, since what it stores is in
// force only for a session that a hook has pinned to it.
func CompileRevisionCommand(a *app.App) *cobra.Command {
	return &cobra.Command{
		Use:     revision.Command + " REVISION TEAM-KEY",
		Short:   a.Lang.Translate("Store a revision's items for the hooks, and print their key"),
		Example: "  ringi " + revision.Command + " origin/main ''",
		Hidden:  true,
		Args:    cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := project.Find(a.Home, ".")
			if err != nil {
				return err
			}
			pin, err := committed.Store(cmd.Context(), a.Home, p, args[0], args[1])
			if err != nil {
				return err
			}
			return app.PrintJSON(a, pin)
		},
	}
}
