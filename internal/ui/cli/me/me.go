// Package me holds `ringi me` and its subcommands.
package me

import (
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/learning/preferences"
	"ringi/internal/review"
	"ringi/internal/review/deciding"
	"ringi/internal/review/upkeep"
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

// A preferenceListing is one version of a preference in JSON.
type preferenceListing struct {
	ID       item.ID        `json:"id"`
	Version  int            `json:"version"`
	State    approval.State `json:"state"`
	Text     string         `json:"text"`
	Quote    string         `json:"quote,omitempty"`
	Evidence []string       `json:"evidence,omitempty"`
	By       approval.Actor `json:"by"`
	At       time.Time      `json:"at"`
}

func printPreferencesJSON(a *app.App, all []preferences.Preference) error {
	listings := make([]preferenceListing, len(all))
	for i, p := range all {
		listings[i] = preferenceListing{p.ID, p.Number, p.State, p.Text, p.Quote, p.Proposal.Evidence, p.Proposal.Actor, p.Proposal.Time}
	}
	return app.PrintJSONList(a, listings)
}

func listCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list",
		Short:   a.Lang.Translate("List your approved and waiting preferences"),
		Example: "  ringi me list --all",
		Args:    cobra.NoArgs,
	}
	asJSON := a.JSONFlag(cmd)
	all := cmd.Flags().Bool("all", false, a.Lang.Translate("include rejected, expired and earlier versions"))
	cmd.RunE = func(*cobra.Command, []string) error {
		workspace := preferences.Workspace(a.Home)
		if _, err := upkeep.Run(workspace); err != nil {
			return err
		}
		kept, err := preferences.List(workspace)
		if err != nil {
			return err
		}
		kept = slices.DeleteFunc(kept, func(p preferences.Preference) bool {
			return !*all && p.State != approval.Approved && p.State != approval.Proposed
		})
		if *asJSON {
			return printPreferencesJSON(a, kept)
		}
		printPreferences(a, kept)
		return nil
	}
	return cmd
}

func printPreferences(a *app.App, all []preferences.Preference) {
	var inUse, waiting, past []string
	for _, p := range all {
		switch line := "  " + string(p.ID) + "  " + p.Text; p.State {
		case approval.Approved:
			inUse = append(inUse, line)
		case approval.Proposed:
			waiting = append(waiting, line, a.Lang.Sprintf("    you said: %q", p.Quote),
				a.Lang.Sprintf("    to use it: %s approve %s", a.Home.Command(), p.ID))
		default:
			past = append(past, line+"  ("+p.State.In(a.Lang)+")")
		}
	}
	group := func(heading string, lines []string) {
		if len(lines) > 0 {
			a.Print(heading + "\n" + strings.Join(lines, "\n"))
		}
	}
	group(a.Lang.Translate("In use"), inUse)
	group(a.Lang.Translate("Not in use yet"), waiting)
	group(a.Lang.Translate("No longer in use"), past)
	if len(all) == 0 {
		a.Note(lang.Msg("No preferences yet. To add one: %s me teach WORDS", a.Home.Command()))
	}
}

func explainCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "explain ID",
		Short:   a.Lang.Translate("Show what you said that led to a preference"),
		Example: "  ringi me explain pref-1a2b3c4d",
		Args:    cobra.ExactArgs(1),
	}
	asJSON := a.JSONFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		versions, err := preferences.Versions(preferences.Workspace(a.Home), item.ID(strings.ToLower(args[0])))
		if err != nil {
			return err
		}
		if *asJSON {
			return printPreferencesJSON(a, versions)
		}
		for _, p := range versions {
			explainPreference(a, p)
		}
		return nil
	}
	return cmd
}

func explainPreference(a *app.App, p preferences.Preference) {
	const minute = "2006-01-02 15:04"
	a.Say("%s, version %d: %s\n%s", p.ID, p.Number, p.State, review.Quote(p.Text))
	a.Say("Taught by %s at %s", p.Proposal.Actor, p.Proposal.Time.Format(minute))
	if p.Quote == "" {
		a.Say("These are your own words, typed in a terminal.")
	} else {
		a.Say("You typed (%s):\n%s", strings.Join(p.Proposal.Evidence, ", "), review.Quote(p.Quote))
	}
	if d := p.Decision; d.Act != "" {
		a.Say("Decision: %s, by %s at %s", d.Act, d.Actor, d.Time.Format(minute))
	}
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
