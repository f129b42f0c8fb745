package lookup

import (
	"strconv"

	"github.com/spf13/cobra"

	"ringi/internal/approval"
	"ringi/internal/ui/cli/app"
)

// A historyEntry is a line of the ledger, with the number of the version that it is about.
type historyEntry struct {
	approval.Entry
	Version int `json:"version"`
}

// HistoryCommand returns `ringi history`.
func HistoryCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "history ID",
		Short:   a.Lang.Translate("List who did what to an item, oldest first"),
		Example: "  ringi history no-console",
		Args:    cobra.ExactArgs(1),
	}
	a.PersonalFlag(cmd)
	asJSON := a.JSONFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		_, f, err := a.LookUp(a.EnterOwner(args[0]))
		if err != nil {
			return err
		}
		acts, rows := make([]historyEntry, len(f.History)), make([][]string, len(f.History))
		for i, e := range f.History {
			acts[i] = historyEntry{e, f.Version(e.Digest).Number}
			rows[i] = []string{
				e.Time.In(a.Home.Now().Location()).Format("2006-01-02 15:04"), "v" + strconv.Itoa(acts[i].Version),
				e.Digest.Short(), e.Act.In(a.Lang), e.Actor.In(a.Lang), e.Reason,
			}
		}
		if *asJSON {
			return app.PrintJSONList(a, acts)
		}
		return a.Table(rows)
	}
	return cmd
}
