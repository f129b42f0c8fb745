package decide

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/unicode/norm"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/check"
	"ringi/internal/guard/objection"
	"ringi/internal/item"
	"ringi/internal/review/allowing"
	"ringi/internal/ui/cli/app"
)

// AllowOnceCommand returns `ringi allow-once`.
func AllowOnceCommand(a *app.App) *cobra.Command {
	var selection check.Selection
	cmd := &cobra.Command{
		Use:   "allow-once [FILE... [--staged | --since REV | --all]]",
		Short: a.Lang.Translate("Allow the last blocked tool call, or a change that check refuses"),
		Long: a.Lang.Translate("Allow the last blocked tool call or, with files, what ringi check finds in them.\n" +
			"A change to a file becomes an exception, which lasts until you retire it. Any other call passes once."),
		Example: "  ringi allow-once\n  ringi allow-once --staged src/api/orders.ts",
	}
	flags := cmd.Flags()
	flags.BoolVar(&selection.Staged, "staged", false, a.Lang.Translate("check the staged changes"))
	flags.StringVar(&selection.Since, "since", "", a.Lang.Translate("check everything that changed since this branch forked from `REV`"))
	flags.BoolVar(&selection.All, "all", false, a.Lang.Translate("check every file, including existing matches"))
	cmd.MarkFlagsMutuallyExclusive("staged", "since", "all")
	cmd.RunE = func(cmd *cobra.Command, files []string) error {
		if len(files) == 0 && selection != (check.Selection{}) {
			return app.Usage(lang.Errorf("name the files to allow"))
		}
		person, err := a.Terminal()
		if err != nil {
			return err
		}
		defer person.Close()
		if len(files) == 0 {
			return allowLastCall(a, person)
		}
		return allowFiles(cmd.Context(), a, person, selection, files)
	}
	return cmd
}

func allowLastCall(a *app.App, person *app.Terminal) error {
	p, err := a.Project()
	if err != nil {
		return err
	}
	refused, err := objection.LastRefused(a.Home, p, "")
	if err != nil {
		return err
	}
	offer, err := allowing.ForCall(a.Home, refused)
	if err != nil {
		return err
	}
	if err := confirmAndGrant(a, person, offer, offer.In(a.Lang)); err != nil {
		return err
	}
	a.Say("The agent will be told with your next message.")
	return refused.LeaveRetryNotice(a.Home)
}

func allowFiles(ctx context.Context, a *app.App, person *app.Terminal, selection check.Selection, files []string) error {
	workspace, err := a.Workspace()
	if err != nil {
		return err
	}
	rules, err := check.Approved(a.Home, workspace.Project)
	if err != nil {
		return err
	}
	checker, err := check.New(a.Home, workspace.Project, rules.WithExceptions()...)
	checker.Fetch = true
	if err != nil {
		return err
	}
	report, err := checker.Run(ctx, selection)
	if err != nil {
		return err
	}
	report = check.Report{Violations: slices.DeleteFunc(report.Violations, func(v check.Violation) bool {
		return v.Exception == nil || !slices.ContainsFunc(files, func(file string) bool { return names(workspace.Project, file, v.Path) })
	})}
	wanted, fit := objection.Merge(report.Exceptions())
	switch {
	case !fit:
		return lang.Errorf("these are too many matches for an exception").WithHint("name fewer files, or leave them out of the rule's scope")
	case len(wanted) == 0:
		return lang.Errorf("ringi check finds nothing there that an exception could let through").
			WithHint("give the same --staged, --since or --all as you gave to check")
	}
	for i, g := range wanted {
		record, err := workspace.Find(item.ID(g.Rule))
		wanted[i].Personal = err == nil && record.Personal()
	}
	offer, err := allowing.ForExceptions(a.Home, wanted)
	if err != nil {
		return err
	}
	return confirmAndGrant(a, person, offer, strings.Join(append(report.Lines(a.Lang), offer.In(a.Lang)), "\n"))
}

// names reports whether an argument names a file of the project: from the current folder, or from the root as check prints it.
func names(p project.Project, argument, path string) bool {
	fromHere, _ := p.Rel(project.Resolve(argument))
	return norm.NFC.String(fromHere) == path || norm.NFC.String(argument) == path
}

func confirmAndGrant(a *app.App, person *app.Terminal, offer allowing.Offer, shown string) error {
	if err := person.Confirm(shown, offer.Question()); err != nil {
		return err
	}
	granted, err := offer.Grant(person.Actor)
	if granted != "" {
		a.Print(granted)
	}
	return err
}
