// Package propose holds the commands that make and withdraw a proposal.
package propose

import (
	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/check/dryrun"
	"ringi/internal/item"
	"ringi/internal/review/proposing"
	"ringi/internal/ui/cli/app"
)

func Command(a *app.App) *cobra.Command {
	var p proposing.Proposal
	cmd := &cobra.Command{
		Use:     "propose rule|memory|skill FILE",
		Short:   a.Lang.Translate("Check a file and store it as a proposal; prints its id"),
		Example: "  ringi propose rule no-console.md --reason \"Corrected twice today\"",
		Args:    cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) (err error) {
			kind, err := item.ParseProposableKind(args[0])
			if err != nil {
				return app.Usage(err)
			}
			if p.Item, err = item.ReadFile(kind, args[1]); err != nil {
				return err
			}
			return propose(a, p)
		},
	}
	a.PersonalFlag(cmd)
	cmd.Flags().StringVar(&p.Reason, "reason", "", a.Lang.Translate("why, for whoever decides"))
	cmd.Flags().StringArrayVar(&p.Evidence, "evidence", nil, a.Lang.Translate("what it rests on, such as a file; may be repeated"))
	cmd.Flags().StringVar(&p.Base, "base", "", a.Lang.Translate("refuse unless this version is the one in force"))
	return cmd
}

// propose stores a proposal. The id alone is the output; the rest is for a reader.
func propose(a *app.App, p proposing.Proposal) error {
	workspace, err := a.WorkspaceAsStored()
	if err != nil {
		return err
	}
	p.By = a.Author()
	receipt, err := proposing.Propose(workspace, p)
	if err != nil {
		return err
	}
	a.Print(string(receipt.ID))
	if receipt.Version == receipt.InForce() {
		a.Remark(lang.Msg("That text is in force already."))
		return nil
	}
	a.Remark(dryrun.PreviewOf(a.Home, workspace.Project, p.Item))
	a.Remark(proposing.NeighboursAt(workspace).Repeats(p.Item))
	a.Remark(lang.Msg("Nothing changes until a person approves it: %s approve %s, or /ringi:approve %[2]s in Claude Code.",
		a.Home.Command(), receipt.ID))
	return nil
}
