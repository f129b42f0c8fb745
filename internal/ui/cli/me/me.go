// Package me holds `ringi me` and its subcommands.
package me

import (
	"strings"

	"github.com/spf13/cobra"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/learning/preferences"
	"ringi/internal/review"
	"ringi/internal/review/deciding"
	"ringi/internal/ui/cli/app"
)

// Command returns `ringi me`.
func Command(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "me",
		Short:   a.Lang.Translate("Manage your preferences, which apply in all your projects"),
		Example: "  ringi me teach \"Answer in Japanese\"\n  ringi me list",
	}
	cmd.AddCommand(teachCommand(a), proposeCommand(a), listCommand(a), explainCommand(a), forgetCommand(a))
	return cmd
}

func teachCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "teach WORDS...",
		Short:   a.Lang.Translate("State a preference in your own words, and put it in force"),
		Example: `  ringi me teach "Give me the conclusion first"`,
		Args:    cobra.MinimumNArgs(1),
	}
	replaces := replacesFlag(a, cmd)
	cmd.RunE = func(_ *cobra.Command, words []string) error {
		workspace := preferences.Workspace(a.Home)
		it, err := preferences.Write(workspace, strings.Join(words, " "), "", replaces())
		if err != nil {
			return err
		}
		person, err := a.Confirm(review.Quote(it.Title), lang.Msg("Use this in all your projects?"))
		if err != nil {
			return err
		}
		outcomes, err := preferences.Adopt(workspace, person, it)
		if err == nil && len(outcomes) == 0 {
			a.Say("%s is in force already.", it.ID)
		}
		return a.Report(outcomes, err)
	}
	return cmd
}

func proposeCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "propose WORDS... --quote TEXT",
		Short:   a.Lang.Translate("For agents: propose a preference that the person stated, and print its id"),
		Example: `  ringi me propose "Keep answers short" --quote "shorter answers from now on, please"`,
		Args:    cobra.MinimumNArgs(1),
	}
	quote := cmd.Flags().String("quote", "", a.Lang.Translate("the person's exact words from this conversation"))
	replaces := replacesFlag(a, cmd)
	_ = cmd.MarkFlagRequired("quote") // fails only for a flag that does not exist
	cmd.RunE = func(_ *cobra.Command, words []string) error {
		heard := preferences.Heard{Words: strings.Join(words, " "), Quote: *quote, Replaces: replaces()}
		result, err := preferences.Propose(preferences.Workspace(a.Home), a.Author(), heard)
		if err != nil {
			return err
		}
		a.Print(string(result.ID))
		if result.Version != result.InForce() {
			a.Note(lang.Msg("It is not in use until the person approves it: /ringi:approve %s", result.ID))
		}
		return nil
	}
	return cmd
}

func replacesFlag(a *app.App, cmd *cobra.Command) func() item.ID {
	id := cmd.Flags().String("replaces", "", a.Lang.Translate("the id of a preference that this one changes"))
	return func() item.ID { return item.ID(strings.ToLower(*id)) }
}

func forgetCommand(a *app.App) *cobra.Command {
	return &cobra.Command{
		Use:     "forget ID",
		Short:   a.Lang.Translate("Reject a preference permanently, and erase its text"),
		Example: "  ringi me forget pref-1a2b3c4d",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			workspace, id := preferences.Workspace(a.Home), item.ID(strings.ToLower(args[0]))
			if _, err := preferences.Versions(workspace, id); err != nil {
				return err
			}
			view, err := deciding.Show(workspace, approval.Erase, id, "")
			if err != nil {
				return err
			}
			person, err := a.Confirm(deciding.Render(workspace, a.Lang, view), review.Question(view))
			if err != nil {
				return err
			}
			return a.Report(preferences.Forget(workspace, person, view.Decision))
		},
	}
}
