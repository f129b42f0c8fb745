package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/host/plugin"
	"ringi/internal/ui/doctor"
)

type diagnosis struct {
	Topic   doctor.Topic `json:"topic"`
	Level   doctor.Level `json:"level"`
	Message string       `json:"message"`
}

func doctorCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "doctor",
		Short:   a.lang.Translate("Check that what is approved is enforced, and mend what can be derived"),
		Example: "  ringi doctor\n  ringi doctor --salvage",
		Args:    cobra.NoArgs,
	}
	asJSON := a.jsonFlag(cmd)
	salvage := cmd.Flags().Bool("salvage", false, a.lang.Translate("accept what is left of a ledger that cannot be wholly repaired; needs a person"))
	cmd.MarkFlagsMutuallyExclusive("json", "salvage")
	cmd.RunE = func(*cobra.Command, []string) error {
		bin, err := plugin.Bin()
		if err == nil && *salvage {
			err = a.salvage()
		}
		if err != nil {
			return err
		}
		var found []diagnosis
		for _, r := range doctor.Examine(a.home, bin, ".") {
			found = append(found, diagnosis{r.Topic, r.Level, r.Says.In(a.lang)})
		}
		if *asJSON {
			err = printJSONList(a, found)
		} else {
			a.printDiagnoses(found)
		}
		if err == nil && slices.ContainsFunc(found, func(d diagnosis) bool { return d.Level == doctor.Problem }) {
			return errReported
		}
		return err
	}
	return cmd
}

// salvage asks about each damaged ledger that the check-up could not repair by itself.
func (a *app) salvage() error {
	person, err := a.person()
	if err != nil {
		return err
	}
	defer person.close()
	workspace, err := a.untendedWorkspace()
	if err != nil {
		return err
	}
	for _, key := range workspace.Project.Keys() {
		left, err := workspace.Store(key).Inspect()
		if err != nil {
			return err
		}
		if left == nil || left.Whole() {
			continue
		}
		if err := person.confirm(doctor.Describe(left, a.lang), lang.Msg("Go on with what is left?")); err != nil {
			return err
		}
		keptAs, err := workspace.Store(key).Restore(left, person.Actor)
		if err != nil {
			return err
		}
		a.say("The ledger is sound again.%s", doctor.Kept(keptAs))
	}
	return nil
}

func (a *app) printDiagnoses(found []diagnosis) {
	for _, d := range found {
		head := fmt.Sprintf("%-8s %-9s", d.Level, d.Topic)
		a.print(head + strings.ReplaceAll(d.Message, "\n", "\n"+strings.Repeat(" ", len(head))))
	}
}
