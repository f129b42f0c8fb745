package cli

import (
	"github.com/spf13/cobra"

	"ringi/internal/ui/cli/agents"
	"ringi/internal/ui/cli/app"
	"ringi/internal/ui/cli/convert"
	"ringi/internal/ui/cli/decide"
	"ringi/internal/ui/cli/finding"
	"ringi/internal/ui/cli/lookup"
	"ringi/internal/ui/cli/me"
	"ringi/internal/ui/cli/propose"
	"ringi/internal/ui/cli/refresh"
	"ringi/internal/ui/cli/setup"
	"ringi/internal/ui/cli/team"
	"ringi/internal/ui/cli/try"
)

// A group is a section of the help. Its commands are listed in the order in which people usually need them.
type group struct {
	title    string
	commands []*cobra.Command
}

func groups(a *app.App) []group {
	return []group{
		{a.Lang.Translate("Propose"), []*cobra.Command{
			propose.Command(a), convert.ImportCommand(a), propose.WithdrawCommand(a),
		}},
		{a.Lang.Translate("Decide (only a person can)"), []*cobra.Command{
			decide.ReviewCommand(a), decide.ApproveCommand(a), decide.RejectCommand(a), decide.RetireCommand(a), decide.RevertCommand(a), decide.AllowOnceCommand(a), decide.BringOverCommand(a),
		}},
		{a.Lang.Translate("Look things up"), []*cobra.Command{
			lookup.ListCommand(a), lookup.ShowCommand(a), lookup.SearchCommand(a), lookup.HistoryCommand(a), lookup.LogCommand(a), lookup.WhyCommand(a),
		}},
		{a.Lang.Translate("Try rules"), []*cobra.Command{
			try.TestCommand(a), try.CheckCommand(a), try.ReplayCommand(a),
		}},
		{a.Lang.Translate("Manage and share knowledge"), []*cobra.Command{
			agents.Command(a), finding.Command(a), me.Command(a), refresh.Command(a), team.Command(a), convert.ExportCommand(a),
		}},
		{a.Lang.Translate("Set up and maintain"), []*cobra.Command{
			setup.InitCommand(a), setup.ConfigCommand(a), setup.DoctorCommand(a), completionCommand(a), setup.MCPCommand(a), setup.CompileCommand(a), setup.CompileRevisionCommand(a), setup.LexCommand(a), helpCommand(a),
		}},
	}
}

func addCommands(a *app.App, root *cobra.Command) {
	cobra.EnableCommandSorting = false
	for _, t := range groups(a) {
		root.AddGroup(&cobra.Group{ID: t.title, Title: t.title})
		for _, cmd := range t.commands {
			cmd.GroupID = t.title
			root.AddCommand(cmd)
			if cmd.Name() == "help" {
				root.SetHelpCommand(cmd)
			}
		}
	}
}
