package lookup

import (
	"cmp"
	"path"
	"slices"

	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/knowledge/delivery"
	"ringi/internal/review/caller"
	"ringi/internal/ui/cli/app"
)

// WhyCommand returns `ringi why`.
func WhyCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "why [ID...]",
		Short:   a.Lang.Translate("Show what a session was sent and what was withheld, with the reasons"),
		Example: "  ringi why\n  ringi why no-console\n  ringi why --session 1b9d6bcd --json",
	}
	asJSON := a.JSONFlag(cmd)
	session := cmd.Flags().String("session", "", a.Lang.Translate("a session's id, or its first characters (default: this project's latest session)"))
	cmd.RunE = func(_ *cobra.Command, ids []string) error {
		accounts, err := deliveriesOf(a, *session)
		onRecord := len(accounts) > 0
		if len(ids) > 0 {
			accounts = slices.DeleteFunc(accounts, func(one delivery.Explanation) bool {
				return !slices.Contains(ids, one.ID) && !slices.Contains(ids, path.Base(one.ID)) // as in ../no-console
			})
		}
		switch {
		case err != nil && len(accounts) == 0:
			return err
		case *asJSON:
			return cmp.Or(app.PrintJSONList(a, accounts), err)
		case onRecord && len(accounts) == 0:
			a.Note(lang.Msg("That session knows no such id. Leave it out to see them all."))
			return nil
		}
		return cmp.Or(printAccounts(a, accounts), err)
	}
	return cmd
}

// deliveriesOf explains the deliveries to the given session. By default that is the session running this command,
// or else the latest one.
func deliveriesOf(a *app.App, asked string) ([]delivery.Explanation, error) {
	p, err := a.Project()
	if err != nil {
		return nil, err
	}
	session, found, err := delivery.FindSession(a.Home, p, cmp.Or(asked, string(caller.OfProcess(a.Home).Session)))
	if err == nil && !found && asked == "" {
		session, found, err = delivery.FindSession(a.Home, p, "")
	}
	switch {
	case err != nil:
		return nil, err
	case found:
		return delivery.Explain(a.Home, p, session, a.Lang)
	case asked != "":
		return nil, lang.Errorf("no delivery to a session %q is on record", asked).
			WithHint("leave out --session to see the latest")
	}
	return nil, nil
}

func printAccounts(a *app.App, accounts []delivery.Explanation) error {
	if len(accounts) == 0 {
		a.Note(lang.Msg("No delivery is on record."))
		return nil
	}
	a.Say("Session %s", accounts[0].Session)
	var headings []string
	groups := map[string][][]string{}
	for _, one := range accounts {
		heading, kind := accountHeading(a, one), one.Kind.In(a.Lang)
		if one.Kind == delivery.Finding {
			kind = a.Lang.Translate("finding")
		}
		if groups[heading] == nil {
			headings = append(headings, heading)
		}
		groups[heading] = append(groups[heading], []string{one.ID, kind, one.Reason})
	}
	for _, heading := range headings {
		a.Print("\n" + heading)
		if err := a.Table(groups[heading]); err != nil {
			return err
		}
	}
	return nil
}

func accountHeading(a *app.App, one delivery.Explanation) string {
	heading := a.Lang.Translate("Withheld")
	if one.Delivered {
		heading = a.Lang.Translate("Delivered")
	}
	if one.Context != delivery.MainContext {
		heading += a.Lang.Sprintf(", subagent %s %s", one.Agent, one.Context)
	}
	return heading + ":"
}
