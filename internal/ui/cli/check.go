package cli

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
)

type checkOptions struct {
	staged, all              bool
	since, rulesFrom, format string
	teamKey                  string
}

func checkCommand(a *app) *cobra.Command {
	var o checkOptions
	cmd := &cobra.Command{
		Use:         "check [--staged | --since REV | --all]",
		Short:       a.lang.Translate("Apply the rules to a diff or the whole tree; by default, to what is not committed"),
		Example:     "  ringi check --staged\n  ringi check --since origin/main --rules-from origin/main --format github",
		Args:        cobra.NoArgs,
		Annotations: map[string]string{needsNoHome: "with --rules-from"},
	}
	flags := cmd.Flags()
	flags.BoolVar(&o.staged, "staged", false, a.lang.Translate("what the next commit would hold"))
	flags.StringVar(&o.since, "since", "", a.lang.Translate("all that changed since this branch left `REV`"))
	flags.BoolVar(&o.all, "all", false, a.lang.Translate("every file, old matches too"))
	flags.StringVar(&o.rulesFrom, "rules-from", "", a.lang.Translate("use the rule files committed at `REV`, not the approved rules"))
	flags.StringVar(&o.teamKey, "team-key", "", a.lang.Translate("use what the team of this founder's `KEY` (file, text or fingerprint) had signed at the base"))
	flags.StringVar(&o.format, "format", "text", "text, json, github")
	asJSON := a.jsonFlag(cmd)
	cmd.MarkFlagsMutuallyExclusive("staged", "since", "all")
	cmd.MarkFlagsMutuallyExclusive("json", "format")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		// An unset variable in CI must not turn into a check of nothing.
		if flags.Changed("since") && o.since == "" || flags.Changed("rules-from") && o.rulesFrom == "" {
			return wrongCall(lang.Errorf("the revision is empty"))
		}
		if flags.Changed("team-key") && o.teamKey == "" {
			return wrongCall(lang.Errorf("the key is empty"))
		}
		if *asJSON {
			o.format = "json"
		}
		if !slices.Contains([]string{"text", "json", "github"}, o.format) {
			return wrongCall(lang.Errorf("%q is not text, json or github", o.format))
		}
		return a.check(cmd.Context(), o)
	}
	return cmd
}

func (a *app) check(ctx context.Context, o checkOptions) error {
	p, err := a.projectWithFiles()
	if err != nil {
		return err
	}
	rules, ofTeam, err := a.teamAndRules(ctx, p, o)
	if err != nil {
		// A change that deletes the last rule's statement should hear of that first.
		if len(ofTeam) > 0 {
			err = errors.Join(err, a.printReport(check.Report{Violations: ofTeam}, o.format))
		}
		return err
	}
	checker, err := check.New(a.home, p, rules.Items...)
	if err != nil {
		return err
	}
	done := a.progress("Checking…")
	report, err := o.run(ctx, checker)
	done()
	if err != nil {
		return err
	}
	report.Violations = append(ofTeam, report.Violations...)
	if err := a.printReport(report, o.format); err != nil {
		return err
	}
	for _, caveat := range rules.Caveats(o.all) {
		a.remark(lang.Msg("note: %s", caveat))
	}
	a.remark(lang.Msg("rules: %d, %s", len(rules.Items), report.Summary()))
	if report.Failed() {
		return errReported
	}
	return nil
}

// projectWithFiles is the current project, for a command that has nothing to look at without one.
func (a *app) projectWithFiles() (project.Project, error) {
	p, err := a.project()
	if err == nil && !p.Exists() {
		err = lang.Errorf("the home directory is not a project").WithHint("run this in a project's folder")
	}
	return p, err
}

// teamAndRules is the rules to apply, and what is wrong with the change's part in the team.
func (a *app) teamAndRules(ctx context.Context, p project.Project, o checkOptions) (check.Rules, []check.Violation, error) {
	auditor := check.Team{Home: a.home, Project: p, Pin: o.teamKey}
	base, rulesFrom := cmp.Or(o.since, o.rulesFrom, "HEAD"), cmp.Or(o.rulesFrom, o.since, "HEAD")
	if o.teamKey == "" {
		violations, teamErr := auditor.Change(ctx, base, o.staged, nil)
		rules, err := a.rulesToCheck(ctx, p, o.rulesFrom)
		return rules, violations, errors.Join(teamErr, err)
	}
	if founder, err := sshkey.Read(a.home, o.teamKey); err == nil {
		auditor.Pin = string(founder.Key)
	}
	rules, history, err := auditor.Rules(ctx, rulesFrom)
	if err != nil {
		return rules, nil, err
	}
	if base != rulesFrom {
		history = nil
	}
	violations, err := auditor.Change(ctx, base, o.staged, history)
	return rules, violations, err
}

func (a *app) rulesToCheck(ctx context.Context, p project.Project, revision string) (check.Rules, error) {
	switch {
	case revision != "":
		return check.CommittedAt(ctx, a.home, p, revision)
	case a.homeErr != nil:
		return check.Rules{}, a.homeErr
	}
	// What a trusted team has signed since the last command counts too.
	if _, err := a.workspace(); err != nil {
		return check.Rules{}, err
	}
	return check.Approved(a.home, p)
}

func (o checkOptions) run(ctx context.Context, checker check.Checker) (check.Report, error) {
	switch {
	case o.staged:
		return checker.Staged(ctx)
	case o.all:
		return checker.Tree(ctx)
	case o.since != "":
		return checker.Since(ctx, o.since)
	}
	return checker.Uncommitted(ctx)
}

func (a *app) printReport(report check.Report, format string) error {
	lines := report.Lines
	switch format {
	case "json":
		return printJSONList(a, report.Rows(a.lang))
	case "github":
		lines = report.Annotations
	}
	for _, line := range lines(a.lang) {
		a.print(line)
	}
	return nil
}
