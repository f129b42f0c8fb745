package try

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/check"
	"ringi/internal/team/sshkey"
	"ringi/internal/ui/cli/app"
)

type checkOptions struct {
	check.Selection
	rulesFrom, format string
	teamKey           string
}

// CheckCommand returns `ringi check`.
func CheckCommand(a *app.App) *cobra.Command {
	var o checkOptions
	cmd := &cobra.Command{
		Use:         "check [--staged | --since REV | --all]",
		Short:       a.Lang.Translate("Check uncommitted changes, a diff or all files against the rules"),
		Example:     "  ringi check --staged\n  ringi check --since origin/main --rules-from origin/main --format github",
		Args:        cobra.NoArgs,
		Annotations: map[string]string{app.NeedsNoHome: "with --rules-from"},
	}
	flags := cmd.Flags()
	flags.BoolVar(&o.Staged, "staged", false, a.Lang.Translate("check the staged changes"))
	flags.StringVar(&o.Since, "since", "", a.Lang.Translate("check everything that changed since this branch forked from `REV`"))
	flags.BoolVar(&o.All, "all", false, a.Lang.Translate("check every file, including existing matches"))
	flags.StringVar(&o.rulesFrom, "rules-from", "", a.Lang.Translate("use the rule files committed at `REV`, not the approved rules"))
	flags.StringVar(&o.teamKey, "team-key", "", a.Lang.Translate("use the rules that a team had signed at the base revision; `KEY` is its founder's key (file, text or fingerprint)"))
	flags.StringVar(&o.format, "format", "text", "text, json, github")
	asJSON := a.JSONFlag(cmd)
	cmd.MarkFlagsMutuallyExclusive("staged", "since", "all")
	cmd.MarkFlagsMutuallyExclusive("json", "format")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		// An unset variable in CI must not turn into a check of nothing.
		if flags.Changed("since") && o.Since == "" || flags.Changed("rules-from") && o.rulesFrom == "" {
			return app.Usage(lang.Errorf("the revision is empty"))
		}
		if flags.Changed("team-key") && o.teamKey == "" {
			return app.Usage(lang.Errorf("the key is empty"))
		}
		if *asJSON {
			o.format = "json"
		}
		if !slices.Contains([]string{"text", "json", "github"}, o.format) {
			return app.Usage(lang.Errorf("%q is not text, json or github", o.format))
		}
		return runCheck(cmd.Context(), a, o)
	}
	return cmd
}

func runCheck(ctx context.Context, a *app.App, o checkOptions) error {
	p, err := a.ProjectWithFiles()
	if err != nil {
		return err
	}
	rules, ofTeam, err := teamAndRules(ctx, a, p, o)
	if err != nil {
		// Report the team's violations too: a deleted statement may be why no rule was found.
		if len(ofTeam) > 0 {
			err = errors.Join(err, printReport(a, check.Report{Violations: ofTeam}, o.format))
		}
		return err
	}
	done := a.Progress("Checking…")
	report, err := rules.Check(ctx, a.Home, p, o.Selection)
	done()
	if err != nil {
		return err
	}
	report.Violations = append(ofTeam, report.Violations...)
	if err := printReport(a, report, o.format); err != nil {
		return err
	}
	for _, caveat := range rules.Caveats(o.All) {
		a.Note(lang.Msg("note: %s", caveat))
	}
	if left := rules.LeftToGuard(o.Selection); !left.IsZero() {
		a.Note(lang.Msg("note: %s", left))
	}
	if how := report.HowToAllow(a.Home.Command(), o.Selection); !how.IsZero() {
		a.Note(lang.Msg("note: %s", how))
	}
	a.Note(lang.Msg("rules: %d, %s", len(rules.All()), report.Summary()))
	if report.Failed() {
		return app.ErrReported
	}
	return nil
}

// teamAndRules returns the rules to apply, and the violations in the change's team statements and signed items.
func teamAndRules(ctx context.Context, a *app.App, p project.Project, o checkOptions) (check.Rules, []check.Violation, error) {
	auditor := check.Team{Home: a.Home, Project: p, Pin: o.teamKey}
	base, rulesFrom := cmp.Or(o.Since, o.rulesFrom, "HEAD"), cmp.Or(o.rulesFrom, o.Since, "HEAD")
	if o.teamKey == "" {
		change, teamErr := auditor.Change(ctx, base, o.Staged, nil)
		rules, err := rulesToCheck(ctx, a, p, o)
		if err == nil && o.rulesFrom != "" {
			err = rules.AddSigned(change.History)
		}
		return rules, change.Violations, errors.Join(teamErr, err)
	}
	if founder, err := sshkey.Read(a.Home, o.teamKey); err == nil {
		auditor.Pin = string(founder.Key)
	}
	rules, history, err := auditor.Rules(ctx, rulesFrom)
	if err != nil {
		return rules, nil, err
	}
	if base != rulesFrom {
		history = nil
	}
	change, err := auditor.Change(ctx, base, o.Staged, history)
	err = errors.Join(err, rules.AddSigned(change.History))
	return rules, change.Violations, err
}

func rulesToCheck(ctx context.Context, a *app.App, p project.Project, o checkOptions) (check.Rules, error) {
	switch {
	case o.rulesFrom != "":
		return check.CommittedAt(ctx, a.Home, p, o.rulesFrom, o.Staged)
	case a.HomeErr != nil:
		return check.Rules{}, a.HomeErr
	}
	// What a trusted team has signed since the last command counts too.
	if _, err := a.Workspace(); err != nil {
		return check.Rules{}, err
	}
	return check.Approved(a.Home, p)
}

func printReport(a *app.App, report check.Report, format string) error {
	lines := report.Lines
	switch format {
	case "json":
		return app.PrintJSONList(a, report.Rows(a.Lang))
	case "github":
		lines = report.Annotations
	}
	for _, line := range lines(a.Lang) {
		a.Print(line)
	}
	return nil
}
