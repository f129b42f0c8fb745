package lookup

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/knowledge/delivery"
	"ringi/internal/ui/cli/app"
)

// SearchCommand returns `ringi search`.
func SearchCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "search WORDS...",
		Short:   a.Lang.Translate("Search the approved items and the current findings"),
		Example: "  ringi search token refresh\n  ringi search 請求書の締め日 --json",
		Args:    cobra.MinimumNArgs(1),
	}
	asJSON := a.JSONFlag(cmd)
	limit := cmd.Flags().Uint16("limit", 10, a.Lang.Translate("the maximum number of results"))
	cmd.RunE = func(_ *cobra.Command, words []string) error {
		p, err := a.Project()
		if err != nil {
			return err
		}
		results, err := delivery.Search(a.Home, a.WithRevision(p), strings.Join(words, " "), int(*limit))
		if *asJSON {
			return errors.Join(app.PrintJSONList(a, results), err)
		}
		if len(results) == 0 {
			a.Note(lang.Msg("Nothing approved matches."))
		}
		rows := make([][]string, len(results))
		for i, r := range results {
			rows[i] = []string{r.ID, r.Kind.In(a.Lang), r.Title}
			if r.Kind == delivery.Finding {
				rows[i] = []string{r.ID, a.Lang.Translate("finding"), r.Body}
			}
		}
		return errors.Join(a.Table(rows), err)
	}
	return cmd
}
