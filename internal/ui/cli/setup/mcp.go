package setup

import (
	"github.com/spf13/cobra"

	"ringi/internal/host/plugin"
	"ringi/internal/ui/cli/app"
	"ringi/internal/ui/mcpserver"
)

// MCPCommand returns `ringi mcp`.
func MCPCommand(a *app.App) *cobra.Command {
	return &cobra.Command{
		Use:         "mcp",
		Short:       a.Lang.Translate("Run the MCP server that gives an agent ringi's tools"),
		Example:     "  ringi mcp    # " + a.Lang.Translate("the plugin starts this automatically"),
		Annotations: map[string]string{app.WaitsForInput: "true"},
		Args:        cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return mcpserver.Serve(cmd.Context(), a.Home, plugin.Version, a.In, a.Out)
		},
	}
}
