// Package finding holds `ringi finding` and its subcommands.
package finding

import (
	"strings"
	"time"

	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/knowledge/evidence"
	"ringi/internal/knowledge/findings"
	"ringi/internal/review"
	"ringi/internal/review/teamsync"
	"ringi/internal/ui/cli/app"
)

// Command returns `ringi finding`.
func Command(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "finding",
		Short:   a.Lang.Translate("Manage findings: conclusions that are delivered while their files are unchanged"),
		Example: "  ringi finding list",
	}
	cmd.AddCommand(addCommand(a), listCommand(a), withdrawCommand(a))
	return cmd
}

// syncedProject returns the current project, once it has the findings that a pull has brought.
func syncedProject(a *app.App) (project.Project, error) {
	workspace, err := a.WorkspaceAsStored()
	if err == nil && workspace.Project.Exists() {
		if _, syncErr := teamsync.Sync(workspace, workspace.Project.Key); syncErr != nil {
			a.Warn(syncErr)
		}
	}
	return workspace.Project, err
}

func findingWriter(a *app.App) (findings.Writer, error) {
	p, err := syncedProject(a)
	return findings.Writer{Home: a.Home, Project: p, By: a.Author()}, err
}

func addCommand(a *app.App) *cobra.Command {
	var d findings.Draft
	cmd := &cobra.Command{
		Use:     "add --subject KEY --claim TEXT --evidence FILE[:FROM-TO]...",
		Short:   a.Lang.Translate("Check the evidence, record a finding, and print its id"),
		Example: `  ringi finding add --subject token-refresh --claim "Tokens refresh on a 401 only." --evidence src/auth.ts:40-62`,
		RunE: func(_ *cobra.Command, moreEvidence []string) error {
			writer, err := findingWriter(a)
			if err != nil {
				return err
			}
			d.Evidence, d.Dir = append(d.Evidence, moreEvidence...), project.Resolve(".")
			f, err := writer.Add(d)
			if err != nil {
				return err
			}
			a.Print(string(f.ID))
			if f.Contradicts != "" {
				a.Note(lang.Msg("It and %s are withheld until one is withdrawn.", f.Contradicts))
			}
			return nil
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&d.Subject, "subject", "", a.Lang.Translate("a short, stable key for the topic"))
	flags.StringVar(&d.Claim, "claim", "", a.Lang.Translate("the conclusion, in at most 500 characters"))
	flags.StringArrayVar(&d.Evidence, "evidence", nil, a.Lang.Translate("a file or its lines; may be repeated"))
	flags.StringVar((*string)(&d.Confirms), "confirms", "", a.Lang.Translate("the id of a finding that this one agrees with"))
	flags.StringVar((*string)(&d.Replaces), "replaces", "", a.Lang.Translate("the id of a finding that this one replaces"))
	flags.StringVar((*string)(&d.Contradicts), "contradicts", "", a.Lang.Translate("the id of a finding that this one disagrees with"))
	for _, name := range []string{"subject", "claim", "evidence"} {
		_ = cmd.MarkFlagRequired(name) // fails only for a flag that does not exist
	}
	cmd.MarkFlagsMutuallyExclusive("confirms", "replaces", "contradicts")
	return cmd
}

func listCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list",
		Short:   a.Lang.Translate("List the findings, and whether each is current in this checkout"),
		Example: "  ringi finding list --all --json",
		Args:    cobra.NoArgs,
	}
	asJSON := a.JSONFlag(cmd)
	all := cmd.Flags().Bool("all", false, a.Lang.Translate("include withdrawn and replaced findings"))
	cmd.RunE = func(*cobra.Command, []string) error {
		p, err := syncedProject(a)
		if err != nil {
			return err
		}
		reports, err := findings.List(a.Home, p, *all)
		if err != nil {
			return err
		}
		if *asJSON {
			return app.PrintJSONList(a, reports)
		}
		if len(reports) == 0 {
			a.Note(lang.Msg("There are no findings."))
		}
		for _, r := range reports {
			a.Print(string(r.ID) + "  " + r.Subject + "  " + r.Reason.In(a.Lang))
			a.Print(review.Quote(r.Claim))
			a.Say("  %q, by %s on %s", strings.Join(evidence.Strings(r.Evidence), " "), r.By, r.At.Format(time.DateOnly))
		}
		return nil
	}
	return cmd
}

func withdrawCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "withdraw ID",
		Short:   a.Lang.Translate("Stop delivering a finding"),
		Example: "  ringi finding withdraw f-1a2b3c4d\n  ringi finding withdraw --undo f-1a2b3c4d",
		Args:    cobra.ExactArgs(1),
	}
	undo := cmd.Flags().Bool("undo", false, a.Lang.Translate("bring a withdrawn or replaced finding back"))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		writer, err := findingWriter(a)
		if err != nil {
			return err
		}
		id := findings.ID(strings.ToLower(args[0]))
		change, done := writer.Withdraw, lang.Msg("Withdrew %s.", id)
		if *undo {
			change, done = writer.Restore, lang.Msg("Restored %s.", id)
		}
		if err := change(id); err != nil {
			return err
		}
		a.Print(done.In(a.Lang))
		return nil
	}
	return cmd
}
