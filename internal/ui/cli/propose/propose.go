// Package propose holds the commands that make and withdraw a proposal.
package propose

import (
	"strings"

	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/check/dryrun"
	"ringi/internal/item"
	"ringi/internal/review/proposing"
	"ringi/internal/ui/cli/app"
)

// Command returns `ringi propose`.
func Command(a *app.App) *cobra.Command {
	var p proposing.Proposal
	cmd := &cobra.Command{
		Use:     "propose " + strings.Join(item.KindNames(item.ProposableKinds()), "|") + " FILE",
		Short:   a.Lang.Translate("Check a file, store it as a proposal, and print its id"),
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
	cmd.Flags().StringVar(&p.Reason, "reason", "", a.Lang.Translate("the reason, shown to the person who decides"))
	cmd.Flags().StringArrayVar(&p.Evidence, "evidence", nil, a.Lang.Translate("evidence for it, such as a file; may be repeated"))
	cmd.Flags().StringVar(&p.Base, "base", "", a.Lang.Translate("fail unless this is the version in force"))
	return cmd
}

// propose stores a proposal. It prints only the id to standard output, and its notes to standard error.
func propose(a *app.App, p proposing.Proposal) error {
	workspace, err := a.WorkspaceAsStored()
	if err != nil {
		return err
	}
	p.By = a.Author()
	result, err := proposing.Propose(workspace, p)
	if err != nil {
		return err
	}
	a.Print(string(result.ID))
	if result.Version == result.InForce() {
		a.Note(lang.Msg("That text is in force already."))
		return nil
	}
	a.Note(dryrun.PreviewOf(a.Home, workspace.Project, p.Item))
	a.Note(proposing.NeighboursAt(workspace).Repeats(p.Item))
	a.Note(lang.Msg("Nothing changes until a person approves it: %s approve %s, or /ringi:approve %[2]s in Claude Code.",
		a.Home.Command(), result.ID))
	return nil
}
