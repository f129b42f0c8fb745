package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"ringi/internal/base/lang"
	"ringi/internal/ui/cli/app"
)

// translateUsageErrors replaces cobra's usage errors, which are only in English. It also makes an unknown
// subcommand an error, where cobra would print the help and exit 0.
func translateUsageErrors(root *cobra.Command) {
	root.SetFlagErrorFunc(explainFlag)
	for _, cmd := range everyCommand(root) {
		switch {
		case cmd.HasSubCommands() && !cmd.Runnable():
			cmd.Args, cmd.RunE = cobra.ArbitraryArgs, requireSubcommand
			cmd.Annotations = map[string]string{app.NeedsNoHome: "true"}
		case cmd.Args != nil:
			cmd.Args = explainArguments(cmd.Args)
		}
	}
}

func requireSubcommand(cmd *cobra.Command, args []string) error {
	switch {
	case len(args) > 0:
		return app.Usage(unknownCommand(cmd, args[0]))
	case !cmd.HasParent():
		return cmd.Help()
	}
	return errors.Join(cmd.Help(), app.Usage(lang.Errorf("name a subcommand")))
}

func unknownCommand(parent *cobra.Command, name string) error {
	var hint lang.Message
	parent.SuggestionsMinimumDistance = 2
	if near := parent.SuggestionsFor(name); len(near) > 0 {
		hint = lang.Msg("").WithHint("did you mean %s?", strings.Join(near, ", "))
	}
	return lang.Errorf("unknown command %q for %q%s", name, parent.CommandPath(), hint)
}

func explainArguments(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		err := check(cmd, args)
		if _, worded := err.(lang.Translatable); err == nil || worded {
			return err
		}
		return lang.Errorf("wrong arguments").WithHint("usage: %s", cmd.UseLine())
	}
}

func explainFlag(cmd *cobra.Command, err error) error {
	if cmd.HasSubCommands() && cmd.Flags().NArg() > 0 {
		return unknownCommand(cmd, cmd.Flags().Arg(0))
	}
	if e, ok := errors.AsType[*pflag.NotExistError](err); ok {
		dashes := "--"
		if e.GetSpecifiedShortnames() != "" {
			dashes = "-"
		}
		return lang.Errorf("unknown flag: %s", dashes+e.GetSpecifiedName())
	}
	if e, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return lang.Errorf("--%s needs a value", e.GetFlag().Name)
	}
	if e, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return lang.Errorf("--%s cannot be %q", e.GetFlag().Name, e.GetValue())
	}
	return err
}
