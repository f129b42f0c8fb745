package cli

import "github.com/spf13/cobra"

// A theme is a heading of the help, with its commands in the order in which people meet them.
type theme struct {
	title    string
	commands []*cobra.Command
}

func themes(a *app) []theme {
	return []theme{
		{a.lang.Translate("Propose"), []*cobra.Command{
			proposeCommand(a), importCommand(a), withdrawCommand(a),
		}},
		{a.lang.Translate("Decide (only a person can)"), []*cobra.Command{
			reviewCommand(a), approveCommand(a), rejectCommand(a), retireCommand(a), revertCommand(a), allowOnceCommand(a),
		}},
		{a.lang.Translate("Look things up"), []*cobra.Command{
			listCommand(a), showCommand(a), searchCommand(a), historyCommand(a), logCommand(a), whyCommand(a),
		}},
		{a.lang.Translate("Try rules"), []*cobra.Command{
			testCommand(a), checkCommand(a), replayCommand(a),
		}},
		{a.lang.Translate("Keep and share what is learned"), []*cobra.Command{
			agentsCommand(a), findingCommand(a), meCommand(a), refreshCommand(a), teamCommand(a), exportCommand(a),
		}},
		{a.lang.Translate("Set up and maintain"), []*cobra.Command{
			initCommand(a), configCommand(a), doctorCommand(a), completionCommand(a), mcpCommand(a), compileCommand(a), helpCommand(a),
		}},
	}
}

func (a *app) addCommands(root *cobra.Command) {
	cobra.EnableCommandSorting = false
	for _, t := range themes(a) {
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
