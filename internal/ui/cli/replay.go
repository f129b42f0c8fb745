package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"ringi/internal/host/plugin"
	"ringi/internal/ui/replay"
)

func replayCommand(a *app) *cobra.Command {
	var player replay.Player
	cmd := &cobra.Command{
		Use:         "replay FIXTURE…",
		Short:       a.lang.Translate("Run fixtures through the real hooks, in a scratch home"),
		Long:        a.lang.Translate("A fixture holds files, events, and the replies and files to expect; see docs/fixtures.md.\nA folder stands for every .txtar file under it."),
		Example:     "  ringi replay testdata\n  ringi replay --rule .ringi/rules/no-console.md cases.txtar",
		Args:        cobra.MinimumNArgs(1),
		Annotations: map[string]string{needsNoHome: "true"},
		RunE: func(_ *cobra.Command, args []string) error {
			files, err := replay.Find(args...)
			if err != nil {
				return wrongCall(err)
			}
			player.Env = a.home.Env
			if player.Bin, err = plugin.Bin(); err != nil {
				return err
			}
			return a.replay(player, files)
		},
	}
	cmd.Flags().StringArrayVar(&player.Rules, "rule", nil, a.lang.Translate("count this rule `file` as approved in each fixture; may be repeated"))
	cmd.Flags().BoolVar(&player.Update, "update", false, a.lang.Translate("rewrite failing fixtures to expect what came"))
	return cmd
}

func (a *app) replay(player replay.Player, files []string) error {
	defer a.progress("Replaying…")()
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
		a.print(fmt.Sprintf("%-7s %s", verdict, file))
		for _, mismatch := range result.Mismatches {
			a.print(mismatch.In(a.lang))
		}
		if err != nil {
			a.warn(err)
		}
	}
	a.say("%d passed, %d failed", len(files)-failed, failed)
	if failed > 0 {
		return errReported
	}
	return nil
}
