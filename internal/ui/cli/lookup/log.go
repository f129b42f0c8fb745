package lookup

import (
	"slices"

	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/guard/objection"
	"ringi/internal/ui/cli/app"
)

// LogCommand returns `ringi log`.
func LogCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "log",
		Short:   a.Lang.Translate("List the tool calls that the guard blocked, asked or warned about, oldest first"),
		Example: "  ringi log\n  ringi log --rule no-console --json",
		Args:    cobra.NoArgs,
	}
	asJSON := a.JSONFlag(cmd)
	all := cmd.Flags().Bool("all", false, a.Lang.Translate("include all projects"))
	only := cmd.Flags().String("rule", "", a.Lang.Translate("show only this rule"))
	limit := cmd.Flags().IntP("limit", "n", 0, a.Lang.Translate("show only the last `N`"))
	cmd.RunE = func(*cobra.Command, []string) error {
		if *limit < 0 {
			return app.Usage(lang.Errorf("--limit takes a number of 1 or more"))
		}
		entries, err := objections(a, *all, *only)
		if err != nil {
			return err
		}
		if *limit > 0 {
			entries = entries[max(len(entries)-*limit, 0):]
		}
		if *asJSON {
			return app.PrintJSONList(a, entries)
		}
		if len(entries) == 0 {
			a.Say("The guard has made no objection.")
		}
		for _, e := range entries {
			a.Print(e.In(a.Lang))
		}
		return nil
	}
	return cmd
}

func objections(a *app.App, everywhere bool, rule string) ([]objection.Entry, error) {
	entries, err := objection.Log(a.Home)
	if err != nil {
		return nil, err
	}
	if rule != "" {
		id, err := app.ParseID(rule)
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
	p, err := a.Project()
	return slices.DeleteFunc(entries, func(e objection.Entry) bool { return !e.Concerns(p) }), err
}
