package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/ui/cli/app"
)

// addHelp gives every command its help in the person's language.
func addHelp(a *app.App, root *cobra.Command) {
	root.SetUsageTemplate(usageTemplate(a.Lang))
	root.Flags().BoolP("version", "v", false, a.Lang.Translate("print the version"))
	root.PersistentFlags().BoolP("help", "h", false, a.Lang.Translate("show this help"))
}

func helpCommand(a *app.App) *cobra.Command {
	return &cobra.Command{
		Use:               "help [COMMAND]",
		Short:             a.Lang.Translate("Show a command's help, with examples"),
		Example:           "  ringi help approve\n  ringi help config set",
		Annotations:       map[string]string{app.NeedsNoHome: "true"},
		ValidArgsFunction: completeCommands,
		RunE: func(cmd *cobra.Command, args []string) error {
			topic, rest, _ := cmd.Root().Find(args) // an unknown name is returned in rest
			if len(rest) > 0 {
				return app.Usage(unknownCommand(topic, rest[0]))
			}
			return topic.Help()
		},
	}
}

// usageTemplate puts the examples before the flags, since most people come for those.
func usageTemplate(l lang.Language) string {
	return strings.NewReplacer(
		"USAGE", l.Translate("Usage"), "EXAMPLES", l.Translate("Examples"),
		"COMMANDS", l.Translate("Commands"), "FLAGS", l.Translate("Flags"),
		"MORE", l.Translate("For more on one command"),
	).Replace(`USAGE:
  {{if .HasAvailableSubCommands}}{{.CommandPath}} COMMAND{{else}}{{.UseLine}}{{end}}

EXAMPLES:
{{.Example}}
{{- range $group := .Groups}}

{{.Title}}:
{{- range $.Commands}}{{if and (eq .GroupID $group.ID) (not .Hidden)}}
  {{rpad .Name .NamePadding}} {{.Short}}{{end}}{{end}}
{{- else}}{{if .HasAvailableSubCommands}}

COMMANDS:
{{- range .Commands}}{{if not .Hidden}}
  {{rpad .Name .NamePadding}} {{.Short}}{{end}}{{end}}{{end}}{{end}}

FLAGS:
{{.Flags.FlagUsages | trimTrailingWhitespaces}}
{{- if .HasAvailableSubCommands}}

MORE: {{.CommandPath}} COMMAND --help{{end}}
`)
}

// everyCommand lists a command and all its subcommands, at any depth.
func everyCommand(cmd *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{cmd}
	for _, sub := range cmd.Commands() {
		all = append(all, everyCommand(sub)...)
	}
	return all
}
