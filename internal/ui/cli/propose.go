package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/check/dryrun"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/proposing"
)

func proposeCommand(a *app) *cobra.Command {
	var p review.Proposal
	cmd := &cobra.Command{
		Use:     "propose rule|memory|skill FILE",
		Short:   a.lang.Translate("Check a file and store it as a proposal; prints its id"),
		Example: "  ringi propose rule no-console.md --reason \"Corrected twice today\"",
		Args:    cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) (err error) {
			kind, _ := item.ParseKind(args[0])
			if !slices.Contains([]item.Kind{item.Rule, item.Memory, item.Skill}, kind) {
				return wrongCall(lang.Errorf("%q is not rule, memory or skill", args[0]))
			}
			if p.Item, err = item.ReadFile(kind, args[1]); err != nil {
				return err
			}
			return a.propose(p)
		},
	}
	a.personalFlag(cmd)
	cmd.Flags().StringVar(&p.Reason, "reason", "", a.lang.Translate("why, for whoever decides"))
	cmd.Flags().StringArrayVar(&p.Evidence, "evidence", nil, a.lang.Translate("what it rests on, such as a file; may be repeated"))
	cmd.Flags().StringVar(&p.Base, "base", "", a.lang.Translate("refuse unless this version is the one in force"))
	return cmd
}

// propose stores a proposal. The id alone is the output; the rest is for a reader.
func (a *app) propose(p review.Proposal) error {
	workspace, err := a.untendedWorkspace()
	if err != nil {
		return err
	}
	p.By = a.author()
	receipt, err := workspace.Propose(p)
	if err != nil {
		return err
	}
	a.print(string(receipt.ID))
	if receipt.Version == receipt.InForce() {
		a.remark(lang.Msg("That text is in force already."))
		return nil
	}
	a.remark(dryrun.PreviewOf(a.home, workspace.Project, p.Item))
	a.remark(proposing.NeighboursAt(workspace).Repeats(p.Item))
	a.remark(lang.Msg("Nothing changes until a person approves it: %s approve %s, or /ringi:approve %[2]s in Claude Code.",
		a.home.Command(), receipt.ID))
	return nil
}
