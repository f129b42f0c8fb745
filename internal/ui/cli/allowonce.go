package cli

import (
	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/guard/objection"
)

func allowOnceCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "allow-once",
		Short:   a.lang.Translate("Let the last refused call through, once"),
		Example: "  ringi allow-once",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return a.allowOnce() },
	}
}

func (a *app) allowOnce() error {
	person, err := a.person()
	if err != nil {
		return err
	}
	defer person.close()
	p, err := a.project()
	if err != nil {
		return err
	}
	refused, err := objection.LastRefused(a.home, p, "")
	if err != nil {
		return err
	}
	if err := person.confirm(refused.In(a.lang), lang.Msg("Let this very call through, once?")); err != nil {
		return err
	}
	if err := objection.Grant(a.home, refused); err != nil {
		return err
	}
	a.say("Allowed once. Tell the agent to repeat the same call within an hour.")
	return nil
}
