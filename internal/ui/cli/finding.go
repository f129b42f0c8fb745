package cli

import (
	"strings"
	"time"

	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/knowledge/evidence"
	"ringi/internal/knowledge/findings"
	"ringi/internal/review"
)

func findingCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "finding",
		Short:   a.lang.Translate("Conclusions drawn from code, delivered while their files are unchanged"),
		Example: "  ringi finding list",
	}
	cmd.AddCommand(findingAddCommand(a), findingListCommand(a), findingWithdrawCommand(a))
	return cmd
}

func (a *app) findingWriter() (findings.Writer, error) {
	p, err := a.project()
	return findings.Writer{Home: a.home, Project: p, By: a.author()}, err
}

func findingAddCommand(a *app) *cobra.Command {
	var d findings.Draft
	cmd := &cobra.Command{
		Use:     "add --subject KEY --claim TEXT --evidence FILE[:FROM-TO]...",
		Short:   a.lang.Translate("Verify the evidence and record a finding; prints its id"),
		Example: `  ringi finding add --subject token-refresh --claim "Tokens refresh on a 401 only." --evidence src/auth.ts:40-62`,
		RunE: func(_ *cobra.Command, moreEvidence []string) error {
			writer, err := a.findingWriter()
			if err != nil {
				return err
			}
			d.Evidence, d.Dir = append(d.Evidence, moreEvidence...), project.Resolve(".")
			f, err := writer.Add(d)
			if err != nil {
				return err
			}
			a.print(string(f.ID))
			if f.Contradicts != "" {
				a.remark(lang.Msg("It and %s are withheld until one is withdrawn.", f.Contradicts))
			}
			return nil
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&d.Subject, "subject", "", a.lang.Translate("a short, stable key for the topic"))
	flags.StringVar(&d.Claim, "claim", "", a.lang.Translate("the conclusion, in at most 500 characters"))
	flags.StringArrayVar(&d.Evidence, "evidence", nil, a.lang.Translate("a file or its lines; may be repeated"))
	flags.StringVar((*string)(&d.Confirms), "confirms", "", a.lang.Translate("the id of a finding that this one agrees with"))
	flags.StringVar((*string)(&d.Replaces), "replaces", "", a.lang.Translate("the id of a finding that this one stands instead of"))
	flags.StringVar((*string)(&d.Contradicts), "contradicts", "", a.lang.Translate("the id of a finding that this one disagrees with"))
	for _, name := range []string{"subject", "claim", "evidence"} {
		_ = cmd.MarkFlagRequired(name) // fails only for a flag that does not exist
	}
	cmd.MarkFlagsMutuallyExclusive("confirms", "replaces", "contradicts")
	return cmd
}

func findingListCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list",
		Short:   a.lang.Translate("List the findings, and whether each holds in this checkout"),
		Example: "  ringi finding list --all --json",
		Args:    cobra.NoArgs,
	}
	asJSON := a.jsonFlag(cmd)
	all := cmd.Flags().Bool("all", false, a.lang.Translate("the withdrawn and replaced ones too"))
	cmd.RunE = func(*cobra.Command, []string) error {
		p, err := a.project()
		if err != nil {
			return err
		}
		reports, err := findings.Survey(a.home, p, *all)
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSONList(a, reports)
		}
		if len(reports) == 0 {
			a.remark(lang.Msg("There are no findings."))
		}
		for _, r := range reports {
			a.print(string(r.ID) + "  " + r.Subject + "  " + r.Reason.In(a.lang))
			a.print(review.Quote(r.Claim))
			a.say("  %q, by %s on %s", strings.Join(evidence.Strings(r.Evidence), " "), r.By, r.At.Format(time.DateOnly))
		}
		return nil
	}
	return cmd
}

func findingWithdrawCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "withdraw ID",
		Short:   a.lang.Translate("Take a finding out of use"),
		Example: "  ringi finding withdraw f-1a2b3c4d\n  ringi finding withdraw --undo f-1a2b3c4d",
		Args:    cobra.ExactArgs(1),
	}
	undo := cmd.Flags().Bool("undo", false, a.lang.Translate("bring a withdrawn or replaced finding back"))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		writer, err := a.findingWriter()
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
		a.print(done.In(a.lang))
		return nil
	}
	return cmd
}
