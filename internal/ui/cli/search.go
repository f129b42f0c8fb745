package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/knowledge/delivery"
)

func searchCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "search WORDS...",
		Short:   a.lang.Translate("Search what is approved, and the findings that hold here"),
		Example: "  ringi search token refresh\n  ringi search 請求書の締め日 --json",
		Args:    cobra.MinimumNArgs(1),
	}
	asJSON := a.jsonFlag(cmd)
	limit := cmd.Flags().Uint16("limit", 10, a.lang.Translate("the most results to show"))
	cmd.RunE = func(_ *cobra.Command, words []string) error {
		p, err := a.project()
		if err != nil {
			return err
		}
		results, err := delivery.Search(a.home, p, strings.Join(words, " "), int(*limit))
		if *asJSON {
			return errors.Join(printJSONList(a, results), err)
		}
		if len(results) == 0 {
			a.remark(lang.Msg("Nothing approved matches."))
		}
		rows := make([][]string, len(results))
		for i, r := range results {
			rows[i] = []string{r.ID, r.Kind.In(a.lang), r.Title}
			if r.Kind == delivery.Finding {
				rows[i] = []string{r.ID, a.lang.Translate("finding"), r.Body}
			}
		}
		return errors.Join(a.table(rows), err)
	}
	return cmd
}
