package team

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/learning/sharing"
	"ringi/internal/team"
	"ringi/internal/ui/cli/app"
)

// evidencePerStatement keeps a statement well under its limit.
const evidencePerStatement = 100

func shareCommand(a *app.App) *cobra.Command {
	var written []string
	cmd := &cobra.Command{
		Use:     "share [findings|corrections|objections|ID]...",
		Short:   a.Lang.Translate("Review your evidence and share it with the team"),
		Example: "  ringi team share\n  ringi team share findings\n  ringi team share --correction \"Dates in reports are ISO 8601\"",
		RunE: asPerson(a, func(s teamSession, chosen []string) error {
			own, membership, err := s.membership()
			if err != nil {
				return err
			}
			evidence, err := sharing.Gather(s.workspace, own, membership.Member, written)
			if err != nil {
				return err
			}
			if len(written) > 0 {
				chosen = append(chosen, "") // the empty subject selects the texts given with --correction
			}
			if evidence, err = sharing.Select(evidence, chosen); err != nil {
				return err
			} else if len(evidence) == 0 {
				s.Say("There is nothing new to share.")
				return nil
			}
			lines := []string{s.Lang.Sprintf("This goes into the repository, under your name %s:", membership.Name)}
			for _, p := range evidence {
				lines = append(lines, "  "+sharing.Describe(p).In(s.Lang))
			}
			var statements []team.Statement
			for some := range slices.Chunk(evidence, evidencePerStatement) {
				statements = append(statements, team.Statement{Act: team.Share, Shared: some})
			}
			return s.confirmAndSign(own, lines, lang.Msg("Share it with the team %q?", own.Name()), statements...)
		}),
	}
	cmd.Flags().StringArrayVar(&written, "correction", nil, a.Lang.Translate("a correction that you often make, as `TEXT` in your own words"))
	return cmd
}

func analyzeCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "analyze",
		Short:   a.Lang.Translate("Look for patterns in what the team has shared"),
		Example: "  ringi team analyze",
		Args:    cobra.NoArgs,
	}
	asJSON := a.JSONFlag(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		workspace, err := a.Workspace()
		if err != nil {
			return err
		}
		own, err := projectTeam(workspace)
		if err != nil {
			return err
		}
		done := a.Progress("Reading the evidence…")
		patterns, err := sharing.Analyze(workspace, own)
		done()
		if *asJSON {
			return errors.Join(err, app.PrintJSONList(a, patterns))
		}
		return errors.Join(err, printPatterns(a, patterns))
	}
	return cmd
}

func printPatterns(a *app.App, patterns []sharing.Pattern) error {
	if len(patterns) == 0 {
		a.Say("No shared evidence shows a pattern.")
		return nil
	}
	rows := [][]string{strings.Fields(a.Lang.Translate("ID STATE PEOPLE TITLE"))}
	for _, p := range patterns {
		rows = append(rows, []string{string(p.ID), p.State.In(a.Lang), strconv.Itoa(len(p.People)), p.Title})
	}
	err := a.Table(rows)
	if slices.ContainsFunc(patterns, func(p sharing.Pattern) bool { return p.State == approval.Proposed }) {
		a.Say("An owner or admin decides on what is proposed: ringi review")
	}
	return err
}
