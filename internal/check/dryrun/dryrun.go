package dryrun

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/tidwall/gjson"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/check"
	"ringi/internal/guard"
	"ringi/internal/host/clients"
	"ringi/internal/item"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
)

// A Runner tries one rule in one project. It changes nothing and logs nothing.
type Runner struct {
	rule    item.Item
	checker check.Checker
}

// Of returns a Runner for a rule.
func Of(h home.Home, p project.Project, it item.Item) (Runner, error) {
	checker, err := check.New(h, p, it)
	return Runner{it, checker}, err
}

// A Verdict is what the guard would answer, and how it would get there.
type Verdict struct {
	Steps      []lang.Message
	Objections []guard.Objection
	Unjudged   error // why some part could not be judged
}

// Action returns the guard's answer, or zero for a pass. If some part could not be judged, it is at least ask.
func (v Verdict) Action() rule.Action {
	if v.Unjudged != nil {
		return max(guard.Strongest(v.Objections), rule.Ask)
	}
	return guard.Strongest(v.Objections)
}

// Command tries a command line, as the Bash tool would run it in cwd.
func (r Runner) Command(line, cwd string) Verdict {
	var v Verdict
	v.Objections, v.Unjudged = r.judge(&v).Command(line, cwd)
	if script, err := shell.Parse(shell.Bash, line, cwd, r.checker.Judge.Home); err == nil && script.Unforeseen && r.aboutFiles() {
		v.Steps = append(v.Steps, lang.Msg("may write files that cannot be predicted; those are checked after it runs"))
	}
	return v
}

// Call tries one use of a tool, whose input is JSON.
func (r Runner) Call(tool, input, cwd string) Verdict {
	var v Verdict
	v.Objections, v.Unjudged = r.judge(&v).Call(clients.Default().DecodeCall(tool, gjson.Parse(input)), cwd)
	return v
}

// File tries writing a file anew with the text that it has now, then each other act that the rule's `when` lists.
func (r Runner) File(path string) (Verdict, error) {
	p := r.checker.Judge.Project
	rel, within := p.Rel(project.Resolve(path))
	info, statErr := os.Stat(path)
	switch {
	case !within:
		return Verdict{}, lang.Errorf("%q is outside the project, where rules do not reach", path).
			WithHint("copy it to the place where it would be written")
	case statErr == nil && info.IsDir():
		return Verdict{}, lang.Errorf("%q is a folder", path).WithHint("name a file in it")
	case statErr != nil && !r.constrains(rule.Write|rule.Read):
		return Verdict{}, lang.Errorf("there is no text to try: %s", statErr).
			WithHint("name a file that exists, or give the text with --tool Write --input JSON")
	}
	content, err := check.ReadText(p, rel)
	if err != nil {
		return Verdict{}, err
	}
	var v Verdict
	for _, act := range []rule.When{rule.Create, rule.Change, rule.Delete, rule.Read} {
		change := guard.Change{Path: rel, Act: act, After: content}
		if act != rule.Create {
			change.Before = content
		}
		if act == rule.Create || r.constrains(act) {
			objections, unjudged := r.judge(&v).Change(change)
			v.Objections, v.Unjudged = append(v.Objections, objections...), errors.Join(v.Unjudged, unjudged)
		}
	}
	return v, nil
}

func (r Runner) aboutFiles() bool { return slices.ContainsFunc(r.rule.Constraints, aboutFiles) }

func (r Runner) constrains(acts rule.When) bool {
	return slices.ContainsFunc(r.rule.Constraints, func(c rule.Constraint) bool { return c.When&acts != 0 })
}

func (r Runner) judge(into *Verdict) guard.Judge {
	judge := r.checker.Judge
	judge.Trace = func(step lang.Message) { into.Steps = append(into.Steps, step) }
	return judge
}

// Commits tries the last n commits, newest first, with no time limit.
func (r Runner) Commits(ctx context.Context, n int) (commits []check.CheckedCommit, _ error) {
	if !slices.ContainsFunc(r.rule.Constraints, showsInCommits) {
		return nil, lang.Errorf("%s has no constraint on files, so commits cannot show what it would stop", r.rule.ID).
			WithHint("try it with --command or --tool")
	}
	for commit, err := range r.checker.History(ctx, n) {
		if err != nil {
			return nil, err
		}
		commits = append(commits, commit)
	}
	return commits, nil
}
