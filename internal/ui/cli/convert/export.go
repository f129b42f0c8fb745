package convert

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/knowledge/export"
	"ringi/internal/ui/cli/app"
)

// ExportCommand returns `ringi export`.
func ExportCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export",
		Short: a.Lang.Translate("Write the approved items as instruction files for other tools"),
		Long: a.Lang.Translate("Writes the project's approved rules, memories and team patterns for other clients, and for teammates without ringi.\n" +
			"What people wrote is never replaced, and nothing personal is written."),
		Example: "  ringi export\n  ringi export --for agents,copilot\n  ringi export --check",
		Args:    cobra.NoArgs,
	}
	names := cmd.Flags().StringSlice("for", []string{"agents", "claude"},
		"agents (AGENTS.md), claude (.claude/rules/ringi/), copilot (.github/instructions/ringi/)")
	check := cmd.Flags().Bool("check", false, a.Lang.Translate("write nothing; fail if a file is out of date"))
	cmd.RunE = func(*cobra.Command, []string) error {
		clients, err := clientsNamed(*names)
		if err != nil {
			return err
		}
		p, err := a.Project()
		if err != nil {
			return err
		}
		return runExport(a, p, clients, *check)
	}
	return cmd
}

func clientsNamed(names []string) ([]export.Client, error) {
	var clients []export.Client
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		at := slices.IndexFunc(export.Clients(), func(c export.Client) bool { return strings.EqualFold(c.Name, strings.TrimSpace(name)) })
		if at < 0 {
			return nil, app.Usage(lang.Errorf("--for takes agents, claude or copilot, not %q", name))
		}
		clients = append(clients, export.Clients()[at])
	}
	return clients, nil
}

func runExport(a *app.App, p project.Project, clients []export.Client, onlyCheck bool) error {
	if !p.Exists() {
		return lang.Errorf("there is no project here").WithHint("run this in a project's folder")
	}
	store := approval.Open(a.Home, p.Key)
	ledger, err := store.Load()
	if err != nil {
		return err
	}
	// In a fresh clone nothing is approved yet, and that is no reason to delete a teammate's export.
	if !slices.ContainsFunc(ledger.Records(), func(r *approval.Record) bool { return r.InForce() != nil || r.Previous() != nil }) {
		a.Note(lang.Msg("Nothing is approved in this project, so there is nothing to export."))
		return nil
	}
	inForce, err := store.InForce()
	if err != nil {
		return err
	}
	var changes []export.Change
	for _, client := range clients {
		more, refusals := export.Plan(p, client, inForce)
		changes, err = append(changes, more...), errors.Join(err, refusals)
		if !onlyCheck { // at once, since what the next client lacks depends on the shared file
			err = errors.Join(err, applyExport(a, p, more))
		}
	}
	if len(changes) == 0 && err == nil {
		a.Note(lang.Msg("The export is up to date."))
	}
	if onlyCheck {
		return errors.Join(err, outOfDate(a, changes))
	}
	return err
}

func outOfDate(a *app.App, changes []export.Change) error {
	if len(changes) == 0 {
		return nil
	}
	for _, change := range changes {
		a.Print(change.Path)
	}
	return lang.Errorf("the export is out of date").WithHint("run %s export", a.Home.Command())
}

func applyExport(a *app.App, p project.Project, changes []export.Change) error {
	for _, change := range changes {
		if err := change.Apply(p); err != nil {
			return err
		}
		if change.Removes() {
			a.Say("Removed %s", change.Path)
		} else {
			a.Say("Wrote %s", change.Path)
		}
	}
	return nil
}
