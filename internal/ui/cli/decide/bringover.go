package decide

import (
	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/review/bringover"
	"ringi/internal/ui/cli/app"
)

// BringOverCommand returns `ringi bring-over`.
func BringOverCommand(a *app.App) *cobra.Command {
	return &cobra.Command{
		Use:     "bring-over",
		Short:   a.Lang.Translate("Put back in force what you approved before this folder moved"),
		Example: "  ringi bring-over",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return bringOver(a) },
	}
}

func bringOver(a *app.App) error {
	workspace, err := a.Workspace()
	if err != nil {
		return err
	}
	offer, found := bringover.Find(workspace)
	if !found {
		return bringover.NothingFound(workspace)
	}
	person, err := a.Confirm(offer.In(a.Lang), lang.Msg("Put them in force here?"))
	if err != nil {
		return err
	}
	if err := offer.Accept(workspace, person); err != nil {
		return err
	}
	a.Print(offer.Done().In(a.Lang))
	return nil
}
