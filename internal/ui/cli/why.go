package cli

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/knowledge/delivery"
	"ringi/internal/review/caller"
)

func whyCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "why [ID...]",
		Short:   a.lang.Translate("Show what a session was sent and what was withheld, with the reasons"),
		Example: "  ringi why\n  ringi why no-console\n  ringi why --session 1b9d6bcd --json",
	}
	asJSON := a.jsonFlag(cmd)
	session := cmd.Flags().String("session", "", a.lang.Translate("a session's id, or its start; by default this project's latest"))
	cmd.RunE = func(_ *cobra.Command, ids []string) error {
		accounts, err := a.accounts(*session)
		if len(ids) > 0 {
			accounts = slices.DeleteFunc(accounts, func(one delivery.Account) bool { return !slices.Contains(ids, one.ID) })
		}
		switch {
		case err != nil && len(accounts) == 0:
			return err
		case *asJSON:
			return cmp.Or(printJSONList(a, accounts), err)
		}
		return cmp.Or(a.printAccounts(accounts), err)
	}
	return cmd
}

// accounts explains the session asked for; else the one that runs this command; else the latest.
func (a *app) accounts(asked string) ([]delivery.Account, error) {
	p, err := a.project()
	if err != nil {
		return nil, err
	}
	session, found, err := delivery.FindSession(a.home, p, cmp.Or(asked, string(caller.OfProcess(a.home).Session)))
	if err == nil && !found && asked == "" {
		session, found, err = delivery.FindSession(a.home, p, "")
	}
	switch {
	case err != nil:
		return nil, err
	case found:
		return delivery.Explain(a.home, p, session, a.lang)
	case asked != "":
		return nil, lang.Errorf("no delivery to a session %q is on record", asked).
			WithHint("leave out --session to see the latest")
	}
	return nil, nil
}

func (a *app) printAccounts(accounts []delivery.Account) error {
	if len(accounts) == 0 {
		a.remark(lang.Msg("No delivery is on record."))
		return nil
	}
	a.say("Session %s", accounts[0].Session)
	var headings []string
	groups := map[string][][]string{}
	for _, one := range accounts {
		heading, kind := a.accountHeading(one), one.Kind.In(a.lang)
		if one.Kind == delivery.Finding {
			kind = a.lang.Translate("finding")
		}
		if groups[heading] == nil {
			headings = append(headings, heading)
		}
		groups[heading] = append(groups[heading], []string{one.ID, kind, one.Reason})
	}
	for _, heading := range headings {
		a.print("\n" + heading)
		if err := a.table(groups[heading]); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) accountHeading(one delivery.Account) string {
	heading := a.lang.Translate("Withheld")
	if one.Delivered {
		heading = a.lang.Translate("Delivered")
	}
	if one.Context != delivery.MainContext {
		heading += a.lang.Sprintf(", subagent %s %s", one.Agent, one.Context)
	}
	return heading + ":"
}
