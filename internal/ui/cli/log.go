package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/guard/objection"
)

func logCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "log",
		Short:   a.lang.Translate("List the guard's objections, oldest first"),
		Example: "  ringi log\n  ringi log --rule no-console --json",
		Args:    cobra.NoArgs,
	}
	asJSON := a.jsonFlag(cmd)
	all := cmd.Flags().Bool("all", false, a.lang.Translate("of every project"))
	only := cmd.Flags().String("rule", "", a.lang.Translate("of this rule only"))
	limit := cmd.Flags().IntP("limit", "n", 0, a.lang.Translate("only the last so many"))
	cmd.RunE = func(*cobra.Command, []string) error {
		if *limit < 0 {
			return wrongCall(lang.Errorf("--limit takes a number of 1 or more"))
		}
		entries, err := a.objections(*all, *only)
		if err != nil {
			return err
		}
		if *limit > 0 {
			entries = entries[max(len(entries)-*limit, 0):]
		}
		if *asJSON {
			return printJSONList(a, entries)
		}
		if len(entries) == 0 {
			a.say("The guard has made no objection.")
		}
		for _, e := range entries {
			a.print(e.In(a.lang))
		}
		return nil
	}
	return cmd
}

func (a *app) objections(everywhere bool, rule string) ([]objection.Entry, error) {
	entries, err := objection.Log(a.home)
	if err != nil {
		return nil, err
	}
	if rule != "" {
		id, err := idArg(rule)
		if err != nil {
			return nil, err
		}
		entries = slices.DeleteFunc(entries, func(e objection.Entry) bool {
			return !slices.ContainsFunc(e.Hits, func(hit objection.Hit) bool { return hit.Rule == string(id) })
		})
	}
	if everywhere {
		return entries, nil
	}
	p, err := a.project()
	return slices.DeleteFunc(entries, func(e objection.Entry) bool { return !e.Concerns(p) }), err
}
