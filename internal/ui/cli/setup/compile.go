package setup

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/guard/compile"
	"ringi/internal/ui/cli/app"
)

// CompileCommand is run by the guard when its snapshot is out of date. It needs no person, since a snapshot is
// built only from the ledger.
func CompileCommand(a *app.App) *cobra.Command {
	return &cobra.Command{
		Use:     "compile KEY",
		Short:   a.Lang.Translate("Compile a ledger for the guard, and print the result"),
		Example: "  ringi compile personal > /dev/null",
		Hidden:  true,
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if key := args[0]; key != filepath.Base(key) || !filepath.IsLocal(key) {
				return app.Usage(lang.Errorf("%q is not the key of a ledger", key))
			}
			return compile.Serve(a.Home, project.Key(args[0]), a.Out)
		},
	}
}
