package dryrun

import (
	"context"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/base/gitrepo"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/check"
	"ringi/internal/guard"
	"ringi/internal/item"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
)

// A Trial tries one rule in one project. It changes nothing and logs nothing.
type Trial struct {
	rule    item.Item
	checker check.Checker
}

// Of prepares a trial of a rule.
func Of(h home.Home, p project.Project, it item.Item) (Trial, error) {
	checker, err := check.New(h, p, it)
	return Trial{it, checker}, err
}

// A Verdict is what the guard would answer, and how it would get there.
type Verdict struct {
	Steps      []lang.Message
	Objections []guard.Objection
	Doubt      error // why some part could not be judged
}

// Action is the answer: zero for a pass. A guard in doubt asks.
func (v Verdict) Action() rule.Action {
	if v.Doubt != nil {
		return max(guard.Strongest(v.Objections), rule.Ask)
	}
	return guard.Strongest(v.Objections)
}

// Command tries a command line, as the Bash tool would run it in cwd.
func (t Trial) Command(line, cwd string) Verdict {
	var v Verdict
	v.Objections, v.Doubt = t.judge(&v).Command(line, cwd)
	if script, err := shell.Parse(shell.Bash, line, cwd, t.checker.Judge.Home); err == nil && script.Unforeseen && t.aboutFiles() {
		v.Steps = append(v.Steps, lang.Msg("may write more than can be foreseen; that is audited afterwards"))
	}
	return v
}

// Call tries one use of a tool, whose input is JSON.
func (t Trial) Call(tool, input, cwd string) Verdict {
	var v Verdict
	v.Objections, v.Doubt = t.judge(&v).Call(tool, gjson.Parse(input), cwd)
	return v
}

// File tries writing a file anew with the text that it has now, then each other act that the rule's `when` lists.
func (t Trial) File(path string) (Verdict, error) {
	p := t.checker.Judge.Project
	rel, within := p.Rel(project.Resolve(path))
	info, statErr := os.Stat(path)
	switch {
	case !within:
		return Verdict{}, lang.Errorf("%q is outside the project, where rules do not reach", path).
			WithHint("copy it to the place where it would be written")
	case statErr == nil && info.IsDir():
		return Verdict{}, lang.Errorf("%q is a folder", path).WithHint("name a file in it")
	case statErr != nil && !t.minds(rule.Write|rule.Read):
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
		if act == rule.Create || t.minds(act) {
			objections, doubt := t.judge(&v).Change(change)
			v.Objections, v.Doubt = append(v.Objections, objections...), errors.Join(v.Doubt, doubt)
		}
	}
	return v, nil
}

func (t Trial) aboutFiles() bool { return slices.ContainsFunc(t.rule.Forbid, aboutFiles) }

func (t Trial) minds(acts rule.When) bool {
	return slices.ContainsFunc(t.rule.Forbid, func(c rule.Constraint) bool { return c.When&acts != 0 })
}

func (t Trial) judge(into *Verdict) guard.Judge {
	judge := t.checker.Judge
	judge.Trace = func(step lang.Message) { into.Steps = append(into.Steps, step) }
	return judge
}

// A Commit is what a rule would have made of one commit.
type Commit struct {
	ID, Subject string
	Report      check.Report
}

// Commits tries the last n commits, newest first. A merge is passed over, since its commits are tried themselves.
func (t Trial) Commits(ctx context.Context, n int) ([]Commit, error) {
	if !t.aboutFiles() {
		return nil, lang.Errorf("%s has no constraint on files, so commits cannot show what it would stop", t.rule.ID).
			WithHint("try it with --command or --tool")
	}
	judge := t.checker.Judge
	log, err := gitrepo.At(judge.Project.Root, judge.Home.Env).Run(ctx,
		"log", "-z", "--no-merges", "--no-show-signature", "--max-count="+strconv.Itoa(n), "--format=%H %P %s")
	if err != nil {
		return nil, err
	}
	var commits []Commit
	for entry := range strings.SplitSeq(log, "\x00") {
		fields := strings.SplitN(entry, " ", 3)
		if len(fields) < 3 {
			continue
		}
		report, err := t.checker.Commit(ctx, fields[1], fields[0])
		if err != nil {
			return nil, err
		}
		commits = append(commits, Commit{fields[0], fields[2], report})
	}
	return commits, nil
}
