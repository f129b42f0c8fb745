package cli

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
)

func meCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "me",
		Short:   a.lang.Translate("Your preferences, for all your projects"),
		Example: "  ringi me teach \"Answer in Japanese\"\n  ringi me list",
	}
	cmd.AddCommand(meTeachCommand(a), meProposeCommand(a), meListCommand(a), meExplainCommand(a), meForgetCommand(a))
	return cmd
}

func meTeachCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "teach WORDS...",
		Short:   a.lang.Translate("State a preference in your own words, and put it in force"),
		Example: `  ringi me teach "Give me the conclusion first"`,
		Args:    cobra.MinimumNArgs(1),
	}
	replaces := a.replacesFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, words []string) error {
		workspace := preferences.Workspace(a.home)
		it, err := preferences.Write(workspace, strings.Join(words, " "), "", replaces())
		if err != nil {
			return err
		}
		person, err := a.confirm(review.Quote(it.Title), lang.Msg("Use this in all your projects?"))
		if err != nil {
			return err
		}
		outcomes, err := preferences.Adopt(workspace, person, it)
		if err == nil && len(outcomes) == 0 {
			a.say("%s is in force already.", it.ID)
		}
		return a.report(outcomes, err)
	}
	return cmd
}

func meProposeCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "propose WORDS... --quote TEXT",
		Short:   a.lang.Translate("For an agent: propose a preference that the person stated; prints its id"),
		Example: `  ringi me propose "Keep answers short" --quote "shorter answers from now on, please"`,
		Args:    cobra.MinimumNArgs(1),
	}
	quote := cmd.Flags().String("quote", "", a.lang.Translate("the person's exact words from this conversation"))
	replaces := a.replacesFlag(cmd)
	_ = cmd.MarkFlagRequired("quote") // fails only for a flag that does not exist
	cmd.RunE = func(_ *cobra.Command, words []string) error {
		heard := preferences.Heard{Words: strings.Join(words, " "), Quote: *quote, Replaces: replaces()}
		receipt, err := preferences.Propose(preferences.Workspace(a.home), a.author(), heard)
		if err != nil {
			return err
		}
		a.print(string(receipt.ID))
		if receipt.Version != receipt.InForce() {
			a.remark(lang.Msg("It is not in use until the person approves it: /ringi:approve %s", receipt.ID))
		}
		return nil
	}
	return cmd
}

func (a *app) replacesFlag(cmd *cobra.Command) func() item.ID {
	id := cmd.Flags().String("replaces", "", a.lang.Translate("the id of a preference that this one changes"))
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

func (a *app) printPreferencesJSON(all []preferences.Preference) error {
	listings := make([]preferenceListing, len(all))
	for i, p := range all {
		listings[i] = preferenceListing{p.ID, p.Number, p.State, p.Text, p.Quote, p.Proposal.Evidence, p.Proposal.Actor, p.Proposal.Time}
	}
	return printJSONList(a, listings)
}

func meListCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list",
		Short:   a.lang.Translate("List your preferences, and those that wait for you"),
		Example: "  ringi me list --all",
		Args:    cobra.NoArgs,
	}
	asJSON := a.jsonFlag(cmd)
	all := cmd.Flags().Bool("all", false, a.lang.Translate("the rejected, expired and earlier ones too"))
	cmd.RunE = func(*cobra.Command, []string) error {
		workspace := preferences.Workspace(a.home)
		if _, err := workspace.Tend(); err != nil {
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
			return a.printPreferencesJSON(kept)
		}
		a.printPreferences(kept)
		return nil
	}
	return cmd
}

func (a *app) printPreferences(all []preferences.Preference) {
	var inUse, waiting, past []string
	for _, p := range all {
		switch line := "  " + string(p.ID) + "  " + p.Text; p.State {
		case approval.Approved:
			inUse = append(inUse, line)
		case approval.Proposed:
			waiting = append(waiting, line, a.lang.Sprintf("    you said: %q", p.Quote),
				a.lang.Sprintf("    to use it: %s approve %s", a.home.Command(), p.ID))
		default:
			past = append(past, line+"  ("+p.State.In(a.lang)+")")
		}
	}
	group := func(heading string, lines []string) {
		if len(lines) > 0 {
			a.print(heading + "\n" + strings.Join(lines, "\n"))
		}
	}
	group(a.lang.Translate("In use"), inUse)
	group(a.lang.Translate("Not in use yet"), waiting)
	group(a.lang.Translate("No longer in use"), past)
	if len(all) == 0 {
		a.remark(lang.Msg("No preferences yet. To add one: %s me teach WORDS", a.home.Command()))
	}
}

func meExplainCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "explain ID",
		Short:   a.lang.Translate("Show the words that a preference rests on"),
		Example: "  ringi me explain pref-1a2b3c4d",
		Args:    cobra.ExactArgs(1),
	}
	asJSON := a.jsonFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		versions, err := preferences.Versions(preferences.Workspace(a.home), item.ID(strings.ToLower(args[0])))
		if err != nil {
			return err
		}
		if *asJSON {
			return a.printPreferencesJSON(versions)
		}
		for _, p := range versions {
			a.explainPreference(p)
		}
		return nil
	}
	return cmd
}

func (a *app) explainPreference(p preferences.Preference) {
	const minute = "2006-01-02 15:04"
	a.say("%s, version %d: %s\n%s", p.ID, p.Number, p.State, review.Quote(p.Text))
	a.say("Taught by %s at %s", p.Proposal.Actor, p.Proposal.Time.Format(minute))
	if p.Quote == "" {
		a.say("These are your own words, typed in a terminal.")
	} else {
		a.say("You typed (%s):\n%s", strings.Join(p.Proposal.Evidence, ", "), review.Quote(p.Quote))
	}
	if d := p.Decision; d.Act != "" {
		a.say("Decision: %s, by %s at %s", d.Act, d.Actor, d.Time.Format(minute))
	}
}

func meForgetCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "forget ID",
		Short:   a.lang.Translate("Reject a preference for good, and erase its text"),
		Example: "  ringi me forget pref-1a2b3c4d",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			workspace, id := preferences.Workspace(a.home), item.ID(strings.ToLower(args[0]))
			if _, err := preferences.Versions(workspace, id); err != nil {
				return err
			}
			view, err := workspace.Show(approval.Erase, id, "")
			if err != nil {
				return err
			}
			person, err := a.confirm(workspace.Render(a.lang, view), review.Question(view))
			if err != nil {
				return err
			}
			return a.report(preferences.Forget(workspace, person, view.Decision))
		},
	}
}
