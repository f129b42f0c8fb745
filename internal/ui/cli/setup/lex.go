package setup

import (
	"github.com/spf13/cobra"

	"ringi/internal/guard/region"
	"ringi/internal/guard/region/lexer"
	"ringi/internal/ui/cli/app"
)

// LexCommand is run by a hook, which links no lexer, when a pattern with `in` has matched.
func LexCommand(a *app.App) *cobra.Command {
	return &cobra.Command{
		Use:         "lex",
		Short:       a.Lang.Translate("Tell the guard which places in a file are code"),
		Example:     "  ringi lex",
		Hidden:      true,
		Args:        cobra.NoArgs,
		Annotations: map[string]string{app.NeedsNoHome: "true"},
		RunE: func(cmd *cobra.Command, _ []string) error {
			return region.Serve(cmd.Context(), lexer.Regions, cmd.InOrStdin(), a.Out)
		},
	}
}
