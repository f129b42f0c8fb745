package try

import (
	"fmt"

	"github.com/spf13/cobra"

	"ringi/internal/host/plugin"
	"ringi/internal/ui/cli/app"
	"ringi/internal/ui/replay"
)

// ReplayCommand returns `ringi replay`.
func ReplayCommand(a *app.App) *cobra.Command {
	var player replay.Player
	cmd := &cobra.Command{
		Use:         "replay FIXTURE…",
		Short:       a.Lang.Translate("Run test fixtures through the real hooks, in a temporary home"),
		Long:        a.Lang.Translate("A fixture holds files, hook events, and the expected replies and files; see docs/reference/fixtures.md.\nGive a folder to run every .txtar file in it."),
		Example:     "  ringi replay testdata\n  ringi replay --rule .ringi/rules/no-console.md cases.txtar",
		Args:        cobra.MinimumNArgs(1),
		Annotations: map[string]string{app.NeedsNoHome: "true"},
		RunE: func(_ *cobra.Command, args []string) error {
			files, err := replay.Find(args...)
			if err != nil {
				return app.Usage(err)
			}
			player.Env = a.Home.Env
			if player.Bin, err = plugin.Bin(); err != nil {
				return err
			}
			return runFixtures(a, player, files)
		},
	}
	cmd.Flags().StringArrayVar(&player.Rules, "rule", nil, a.Lang.Translate("count this rule `file` as approved in each fixture; may be repeated"))
	cmd.Flags().BoolVar(&player.Update, "update", false, a.Lang.Translate("update failing fixtures to expect the actual results"))
	return cmd
}

func runFixtures(a *app.App, player replay.Player, files []string) error {
	defer a.Progress("Replaying…")()
	failed := 0
	for _, file := range files {
		result, err := player.PlayFile(file)
		verdict := "ok"
		switch {
		case err != nil || len(result.Mismatches) > 0:
			verdict = "FAIL"
			failed++
		case result.Updated:
			verdict = "updated"
		}
		a.Print(fmt.Sprintf("%-7s %s", verdict, file))
		for _, mismatch := range result.Mismatches {
			a.Print(mismatch.In(a.Lang))
		}
		if err != nil {
			a.Warn(err)
		}
	}
	a.Say("%d passed, %d failed", len(files)-failed, failed)
	if failed > 0 {
		return app.ErrReported
	}
	return nil
}
