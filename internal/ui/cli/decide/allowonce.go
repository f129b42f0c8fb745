package decide

import (
	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/guard/objection"
	"ringi/internal/ui/cli/app"
)

// AllowOnceCommand returns `ringi allow-once`.
func AllowOnceCommand(a *app.App) *cobra.Command {
	return &cobra.Command{
		Use:     "allow-once",
		Short:   a.Lang.Translate("Allow the last blocked tool call, once"),
		Example: "  ringi allow-once",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return allowOnce(a) },
	}
}

func allowOnce(a *app.App) error {
	person, err := a.Terminal()
	if err != nil {
		return err
	}
	defer person.Close()
	p, err := a.Project()
	if err != nil {
		return err
	}
	refused, err := objection.LastRefused(a.Home, p, "")
	if err != nil {
		return err
	}
	if err := person.Confirm(refused.In(a.Lang), lang.Msg("Allow this exact call, once?")); err != nil {
		return err
	}
	if err := objection.Grant(a.Home, refused); err != nil {
		return err
	}
	a.Say("Allowed once. Tell the agent to repeat the same call within an hour.")
	return nil
}
