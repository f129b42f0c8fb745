package dryrun

import (
	"context"
	"slices"

	"ringi/internal/base/gitrepo"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/secrets"
	"ringi/internal/base/text"
	"ringi/internal/check"
	"ringi/internal/guard"
	"ringi/internal/item"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/pattern"
)

// recentCommits is how many commits a preview tries.
const recentCommits = 100

// History is what a rule would have done to the last commits. It is zero if commits cannot show that.
type History struct {
	Tried   int `json:"tried"`
	Refused int `json:"refused"` // those that it would have denied or asked about
	Warned  int `json:"warned"`  // those that it would only have warned about
	// Partial says that some commits could not be tried, for lack of time or of their texts.
	Partial  bool      `json:"partial,omitempty"`
	Examples []Example `json:"examples,omitempty"`
}

// An Example is one commit that a rule objects to, with its first violation.
type Example struct {
	Commit  string `json:"commit"`
	Subject string `json:"subject,omitempty"` // with secrets masked; "" if the rule has a secret constraint
	Place   string `json:"place"`

	violation lang.Message
}

// showsInCommits reports whether a commit can break a constraint.
func showsInCommits(c rule.Constraint) bool {
	if c.Kind == rule.RequiredChange || c.Kind == rule.RequiredMessage {
		return guard.StandsBeforeCommit(c)
	}
	if c.Kind == rule.Command {
		return c.Content != "" && slices.ContainsFunc(c.Commands, func(source string) bool {
			p, err := pattern.Parse(source)
			return err == nil && p.Match(shell.Command{Program: "git", Args: []string{"commit", "-m", "text"}})
		})
	}
	return aboutFiles(c) && c.When != rule.Read && !c.OnlyTheGuardCanJudge()
}

func historyWithin(ctx context.Context, h home.Home, p project.Project, it item.Item) (history History) {
	if !p.InGit() || !slices.ContainsFunc(it.Constraints, showsInCommits) {
		return history
	}
	checker, err := check.New(h, p, it)
	if err != nil {
		return history
	}
	checker.Judge.Estimate = true
	hideText := slices.ContainsFunc(it.Constraints, func(c rule.Constraint) bool { return c.Secret })
	for commit, err := range checker.History(ctx, recentCommits) {
		if err != nil {
			_, noCommit := gitrepo.At(p.Root, h.Env).Commit(ctx, "HEAD")
			history.Partial = noCommit == nil || ctx.Err() != nil
			break
		}
		history.add(commit, hideText)
	}
	return history
}

func (h *History) add(commit check.CheckedCommit, hideText bool) {
	violations := commit.Report.Violations
	if len(violations) == 0 && len(commit.Report.Unchecked) > 0 {
		h.Partial = true
		return
	}
	if h.Tried++; len(violations) == 0 {
		return
	}
	worst := slices.MaxFunc(violations, func(a, b check.Violation) int { return int(a.Action) - int(b.Action) })
	if worst.Action == rule.Warn {
		h.Warned++
	} else {
		h.Refused++
	}
	if len(h.Examples) < maxSamples {
		const shortID, longestSubject = 8, 60
		example := Example{Commit: commit.ID[:shortID], Place: check.Place(worst.Path, worst.Line), violation: worst.Message}
		if !hideText {
			example.Subject = text.Clip(secrets.Mask(commit.Subject()), longestSubject)
		}
		if worst.Line > 0 {
			example.violation = lang.Msg("%s gains %s", example.Place, worst.Message)
		}
		h.Examples = append(h.Examples, example)
	}
}

// Violation says what the commit did that the rule objects to.
func (e Example) Violation() lang.Message { return e.violation }

// Summary gives the count. It is zero if there are no commits to try.
func (h History) Summary() lang.Message {
	commits := lang.Count(h.Tried, "the last %d commit", "the last %d commits")
	var summary lang.Message
	switch {
	case h.Tried == 0 && h.Partial:
		return lang.Msg("It could not be tried on recent commits here; ringi test --commits 100 has no time limit.")
	case h.Tried == 0:
		return summary
	case h.Warned == 0:
		summary = lang.Msg("It would have refused %d of %s.", h.Refused, commits)
	case h.Refused == 0:
		summary = lang.Msg("It would have warned about %d of %s.", h.Warned, commits)
	default:
		summary = lang.Msg("It would have refused %d of %s, and warned about %d more.", h.Refused, commits, h.Warned)
	}
	if h.Partial {
		return lang.Msg("%s The others could not be tried in time, or git lacks their texts.", summary)
	}
	return summary
}

func (h History) lines(l lang.Language) []string {
	if h.Summary().IsZero() {
		return nil
	}
	lines := []string{h.Summary().In(l)}
	for _, e := range h.Examples {
		lines = append(lines, "  "+text.VisibleLine(e.Commit+" "+e.Subject)+": "+text.Clip(e.violation.In(l), maxSampleText))
	}
	return lines
}
