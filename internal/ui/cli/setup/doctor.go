package setup

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/host/plugin"
	"ringi/internal/ui/cli/app"
	"ringi/internal/ui/doctor"
)

type diagnosis struct {
	Topic   doctor.Topic `json:"topic"`
	Level   doctor.Level `json:"level"`
	Message string       `json:"message"`
}

// DoctorCommand returns `ringi doctor`.
func DoctorCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "doctor",
		Short:   a.Lang.Translate("Check that approved rules are enforced, and repair damaged files"),
		Example: "  ringi doctor\n  ringi doctor --salvage",
		Args:    cobra.NoArgs,
	}
	asJSON := a.JSONFlag(cmd)
	salvage := cmd.Flags().Bool("salvage", false, a.Lang.Translate("keep the readable part of a ledger that cannot be fully repaired; needs a person"))
	cmd.MarkFlagsMutuallyExclusive("json", "salvage")
	cmd.RunE = func(*cobra.Command, []string) error {
		bin, err := plugin.Bin()
		if err == nil && *salvage {
			err = salvageLedgers(a)
		}
		if err != nil {
			return err
		}
		var found []diagnosis
		for _, r := range doctor.Examine(a.Home, bin, ".") {
			found = append(found, diagnosis{r.Topic, r.Level, r.Message.In(a.Lang)})
		}
		if *asJSON {
			err = app.PrintJSONList(a, found)
		} else {
			printDiagnoses(a, found)
		}
		if err == nil && slices.ContainsFunc(found, func(d diagnosis) bool { return d.Level == doctor.Problem }) {
			return app.ErrReported
		}
		return err
	}
	return cmd
}

// salvageLedgers asks a person about each damaged ledger that doctor cannot repair without loss.
func salvageLedgers(a *app.App) error {
	person, err := a.Terminal()
	if err != nil {
		return err
	}
	defer person.Close()
	workspace, err := a.WorkspaceAsStored()
	if err != nil {
		return err
	}
	for _, key := range workspace.Project.Keys() {
		left, err := workspace.Store(key).Inspect()
		if err != nil {
			return err
		}
		if left == nil || left.Complete() {
			continue
		}
		if err := person.Confirm(doctor.Describe(left, a.Lang), lang.Msg("Continue with the entries that are left?")); err != nil {
			return err
		}
		keptAs, err := workspace.Store(key).Restore(left, person.Actor)
		if err != nil {
			return err
		}
		a.Say("The ledger is repaired.%s", doctor.Kept(keptAs))
	}
	return nil
}

func printDiagnoses(a *app.App, found []diagnosis) {
	for _, d := range found {
		head := fmt.Sprintf("%-8s %-9s", d.Level, d.Topic)
		a.Print(head + strings.ReplaceAll(d.Message, "\n", "\n"+strings.Repeat(" ", len(head))))
	}
}
