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
	"ringi/internal/review/upkeep"
	"ringi/internal/ui/cli/app"
)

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
