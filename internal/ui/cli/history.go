package cli

import (
	"strconv"

	"github.com/spf13/cobra"

	"ringi/internal/approval"
	"ringi/internal/review"
)

// A pastAct is a line of the ledger, with the number of the version that it is about.
type pastAct struct {
	approval.Entry
	Version int `json:"version"`
}

func historyCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "history ID",
		Short:   a.lang.Translate("List who did what to an item, oldest first"),
		Example: "  ringi history no-console",
		Args:    cobra.ExactArgs(1),
	}
	a.personalFlag(cmd)
	asJSON := a.jsonFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		_, f, err := a.lookUp(args[0])
		if err != nil {
			return err
		}
		acts, rows := make([]pastAct, len(f.History)), make([][]string, len(f.History))
		for i, e := range f.History {
			acts[i] = pastAct{e, f.Version(e.Digest).Number}
			rows[i] = []string{
				e.Time.In(a.home.Now().Location()).Format("2006-01-02 15:04"), "v" + strconv.Itoa(acts[i].Version),
				e.Digest.Short(), e.Act.In(a.lang), e.Actor.In(a.lang), e.Reason,
			}
		}
		if *asJSON {
			return printJSONList(a, acts)
		}
		return a.table(rows)
	}
	return cmd
}

// lookUp opens the workspace, and finds the item that an argument names.
func (a *app) lookUp(arg string) (*review.Workspace, review.Filed, error) {
	id, err := idArg(arg)
	if err != nil {
		return nil, review.Filed{}, err
	}
	workspace, err := a.workspace()
	if err != nil {
		return nil, review.Filed{}, err
	}
	f, err := workspace.Find(id)
	return workspace, f, err
}
