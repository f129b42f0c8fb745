// Package try holds the commands that apply rules outside a session: test, check and replay.
package try

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/check/dryrun"
	"ringi/internal/item"
	"ringi/internal/rule"
	"ringi/internal/ui/cli/app"
)

type testOptions struct {
	command, file, tool, input string
	commits                    int
	inForce                    bool
}

// TestCommand returns `ringi test`.
func TestCommand(a *app.App) *cobra.Command {
	var o testOptions
	cmd := &cobra.Command{
		Use:   "test RULE [--command TEXT | --file PATH | --tool NAME | --commits N]",
		Short: a.Lang.Translate("Try a rule, approved or not, and explain the verdict"),
		Long: a.Lang.Translate("Try a rule, given by its id or as a file, and explain the verdict. Nothing is run or changed.\n" +
			"With no flag, test its examples and show what it matches in the tree today."),
		Example: "  ringi test no-force-push --command 'git push -f'\n  ringi test ./no-console.md --commits 50",
		Args:    cobra.ExactArgs(1),
	}
	flags := cmd.Flags()
	flags.StringVar(&o.command, "command", "", a.Lang.Translate("try this Bash command line"))
	flags.StringVar(&o.file, "file", "", a.Lang.Translate("try this file, as if it were newly created"))
	flags.StringVar(&o.tool, "tool", "", a.Lang.Translate("try a call of the tool with this name"))
	flags.StringVar(&o.input, "input", "{}", a.Lang.Translate("the arguments for --tool, as JSON"))
	flags.IntVar(&o.commits, "commits", 0, a.Lang.Translate("try the last `N` commits"))
	flags.BoolVar(&o.inForce, "in-force", false, a.Lang.Translate("use the approved version, even if a change is waiting"))
	a.PersonalFlag(cmd)
	cmd.MarkFlagsMutuallyExclusive("command", "file", "tool", "commits")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case flags.Changed("commits") && o.commits < 1:
			return app.Usage(lang.Errorf("--commits takes a number, 1 or more"))
		case flags.Changed("input") && (o.tool == "" || !json.Valid([]byte(o.input))):
			return app.Usage(lang.Errorf("--input takes JSON, and needs --tool"))
		case (flags.Changed("command") || flags.Changed("file") || flags.Changed("tool")) && o.command+o.file+o.tool == "":
			return app.Usage(lang.Errorf("the command, file or tool to try is empty"))
		}
		return runTest(cmd.Context(), a, a.EnterOwner(args[0]), o)
	}
	return cmd
}

func runTest(ctx context.Context, a *app.App, name string, o testOptions) error {
	it, err := ruleToTest(a, name, o.inForce)
	if err != nil {
		return err
	}
	p, err := a.Project()
	if err != nil {
		return err
	}
	runner, err := dryrun.Of(a.Home, p, it)
	if err != nil {
		return err
	}
	if len(it.Constraints) == 0 {
		a.Note(lang.Msg("%s has no `forbid` or `require`: it is delivered, and never blocks.", it.ID))
	}
	switch cwd := project.Resolve("."); {
	case o.command != "":
		return printVerdict(a, runner.Command(o.command, cwd))
	case o.tool != "":
		return printVerdict(a, runner.Call(o.tool, o.input, cwd))
	case o.file != "":
		verdict, err := runner.File(o.file)
		if err != nil {
			return err
		}
		return printVerdict(a, verdict)
	case o.commits > 0:
		return testCommits(ctx, a, runner, o.commits)
	}
	a.Say("%s is valid, and passes its examples.", it.ID)
	a.Note(dryrun.PreviewOf(a.Home, p, it))
	return nil
}

// ruleToTest reads a file if the name is one, and else the newest live version of an id.
func ruleToTest(a *app.App, name string, inForce bool) (item.Item, error) {
	_, statErr := os.Stat(name)
	if strings.ContainsAny(name, `/\`) || statErr == nil && strings.HasSuffix(strings.ToLower(name), ".md") {
		it, err := item.ReadFile(item.Rule, name)
		return it, cmp.Or(err, dryrun.Vet(it))
	}
	id, err := app.ParseID(name)
	if err != nil {
		return item.Item{}, err
	}
	workspace, err := a.Workspace()
	if err != nil {
		return item.Item{}, err
	}
	record, err := workspace.Find(id)
	if err != nil {
		return item.Item{}, err
	}
	version := cmp.Or(record.Pending(), record.InForce(), record.Latest())
	if inForce {
		version = record.InForce()
	}
	switch {
	case record.Kind != item.Rule:
		return item.Item{}, lang.Errorf("%s is not a rule (%s)", id, record.Kind)
	case version == nil:
		return item.Item{}, lang.Errorf("no version of %s is in force", id)
	}
	a.Note(lang.Msg("Trying %s, version %d (%s).", id, version.Number, version.State))
	it, err := workspace.Read(record, version)
	return it, cmp.Or(err, dryrun.Vet(it))
}

func printVerdict(a *app.App, v dryrun.Verdict) error {
	for _, step := range v.Steps {
		a.Print(step.In(a.Lang))
	}
	if len(v.Steps) == 0 && v.Unjudged == nil {
		a.Say("none of the rule's constraints applies to this")
	}
	a.Say("verdict: %s", v.Action())
	for _, o := range v.Objections {
		a.Print(o.In(a.Lang))
	}
	if v.Unjudged != nil {
		a.Say("It cannot be judged in full: %w", v.Unjudged)
	}
	if v.Action() > rule.Warn {
		return app.ErrReported
	}
	return nil
}

func testCommits(ctx context.Context, a *app.App, runner dryrun.Runner, n int) error {
	done := a.Progress("Trying the commits…")
	commits, err := runner.Commits(ctx, n)
	done()
	if err != nil {
		return err
	}
	objected, failed := 0, false
	for _, commit := range commits {
		lines := commit.Report.Lines(a.Lang)
		if len(lines) > 0 {
			objected, failed = objected+1, failed || commit.Report.Failed()
			a.Print(commit.ID[:12] + " " + text.OneLine(commit.Subject()) + "\n  " + strings.Join(lines, "\n  "))
		}
	}
	a.Say("The rule objects to %d of the last %d commits.", objected, len(commits))
	if failed {
		return app.ErrReported
	}
	return nil
}
