package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/ui/cli/app"
)

func completionCommand(a *app.App) *cobra.Command {
	return &cobra.Command{
		Use:   "completion bash|zsh|fish|powershell",
		Short: a.Lang.Translate("Print a shell script for Tab completion of commands and ids"),
		Example: "  source <(ringi completion bash)    # ~/.bashrc\n  source <(ringi completion zsh)     # ~/.zshrc\n" +
			"  ringi completion fish | source     # ~/.config/fish/config.fish\n" +
			"  ringi completion powershell | Out-String | Invoke-Expression    # $PROFILE",
		Args:        cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs),
		ValidArgs:   []string{"bash", "zsh", "fish", "powershell"},
		Annotations: map[string]string{app.NeedsNoHome: "true"},
		RunE: func(cmd *cobra.Command, args []string) error {
			switch root := cmd.Root(); args[0] {
			case "bash":
				return root.GenBashCompletionV2(a.Out, true)
			case "zsh":
				return root.GenZshCompletion(a.Out)
			case "fish":
				return root.GenFishCompletion(a.Out, true)
			default:
				return root.GenPowerShellCompletionWithDesc(a.Out)
			}
		},
	}
}

// addCompletions says what Tab offers for each command's arguments. Elsewhere, the shell offers files.
func addCompletions(a *app.App, root *cobra.Command) {
	waiting, preference := completeIDs(a, isWaiting), firstOnly(completeIDs(a, isA(item.Preference)))
	arguments := map[string]cobra.CompletionFunc{
		"ringi approve": waiting, "ringi reject": waiting, "ringi withdraw": firstOnly(waiting),
		"ringi retire": completeIDs(a, isInForce), "ringi refresh request": firstOnly(completeIDs(a, isInForce)),
		"ringi show": completeIDThenVersion(a), "ringi revert": completeIDThenVersion(a),
		"ringi history": firstOnly(completeIDs(a, anyItem)), "ringi why": completeIDs(a, anyItem),
		"ringi me explain": preference, "ringi me forget": preference,
		"ringi test":    orFile(firstOnly(completeIDs(a, isA(item.Rule)))),
		"ringi propose": orFile(firstOnly(completeKinds(item.ProposableKinds()...))),
	}
	for _, cmd := range everyCommand(root) {
		if complete := arguments[cmd.CommandPath()]; complete != nil {
			cmd.ValidArgsFunction = complete
		}
		_ = cmd.RegisterFlagCompletionFunc("kind", completeKinds(item.Kinds()...)) // most commands have no such flag
	}
}

func completeKinds(kinds ...item.Kind) cobra.CompletionFunc {
	names := make([]cobra.Completion, len(kinds))
	for i, kind := range kinds {
		names[i] = string(kind)
	}
	return cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)
}

// An itemFilter picks the items that a command can act on.
type itemFilter func(review.Record) bool

func anyItem(review.Record) bool     { return true }
func isWaiting(f review.Record) bool { return f.Pending() != nil }
func isInForce(f review.Record) bool { return f.InForce() != nil }

func isA(kind item.Kind) itemFilter { return func(f review.Record) bool { return f.Kind == kind } }

// completeIDs completes every argument with an id that is not on the line yet.
func completeIDs(a *app.App, wanted itemFilter) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		listings, _ := a.Listings(func(f review.Record) bool { // an error is reported when the command is run
			return wanted(f) && strings.HasPrefix(string(f.ID), typed) && !slices.Contains(args, string(f.ID))
		})
		ids := make([]cobra.Completion, len(listings))
		for i, l := range listings {
			ids[i] = cobra.CompletionWithDesc(string(l.ID), strings.TrimSpace(l.Kind.In(a.Lang)+" "+text.VisibleLine(l.Title)))
		}
		return ids, cobra.ShellCompDirectiveNoFileComp
	}
}

// completeIDThenVersion completes an id, and then the number of one of its versions.
func completeIDThenVersion(a *app.App) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) != 1 {
			return firstOnly(completeIDs(a, anyItem))(cmd, args, typed)
		}
		var numbers []cobra.Completion
		if _, f, err := a.LookUp(args[0]); err == nil {
			for _, v := range f.Versions {
				numbers = append(numbers, cobra.CompletionWithDesc(strconv.Itoa(v.Number), v.State.In(a.Lang)))
			}
		}
		return numbers, cobra.ShellCompDirectiveNoFileComp
	}
}

// firstOnly completes the first argument and no others.
func firstOnly(complete cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return complete(cmd, args, typed)
	}
}

// orFile lets the shell offer files where nothing else fits.
func orFile(complete cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		found, _ := complete(cmd, args, typed)
		return found, cobra.ShellCompDirectiveDefault
	}
}

func completeCommands(cmd *cobra.Command, args []string, _ string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	parent, _, _ := cmd.Root().Find(args)
	for _, sub := range parent.Commands() {
		if sub.IsAvailableCommand() {
			names = append(names, cobra.CompletionWithDesc(sub.Name(), sub.Short))
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
