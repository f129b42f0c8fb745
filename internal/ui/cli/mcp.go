package cli

import (
	"github.com/spf13/cobra"

	"ringi/internal/ui/mcpserver"
)

func mcpCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:         "mcp",
		Short:       a.lang.Translate("Serve ringi's tools to an agent, on standard input and output"),
		Example:     "  ringi mcp    # " + a.lang.Translate("the plugin starts this by itself"),
		Annotations: map[string]string{waitsForInput: "true"},
		Args:        cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return mcpserver.Serve(cmd.Context(), a.home, version(), a.in, a.out)
		},
	}
}
