package check

import (
	"context"
	"iter"
	"maps"
	"slices"

	"ringi/internal/base/gitrepo"
	"ringi/internal/guard/snapshot"
	"ringi/internal/rule"
)

// commitsAtOnce is how many commits share one `git log` and one read of their texts.
const commitsAtOnce = 20

// A CheckedCommit is a commit, and what the rules have against it.
type CheckedCommit struct {
	gitrepo.Commit
	Report Report
}

// History checks the last n commits, newest first. A merge is passed over, since its commits are checked themselves.
func (c Checker) History(ctx context.Context, n int) iter.Seq2[CheckedCommit, error] {
	return func(yield func(CheckedCommit, error) bool) {
		for skip := 0; skip < n; skip += commitsAtOnce {
			commits, err := c.repo().Log(ctx, skip, min(commitsAtOnce, n-skip))
			if err == nil {
				c.fetched, err = c.fetchTexts(ctx, commits)
			}
			if err != nil {
				yield(CheckedCommit{}, err)
				return
			}
			for _, commit := range commits {
				if commit.Parent == "" && c.repo().IsShallow(ctx) {
					continue // it would seem to create every file
				}
				report, err := c.commit(ctx, commit)
				if !yield(CheckedCommit{commit, report}, err) || err != nil {
					return
				}
			}
			if len(commits) < commitsAtOnce {
				return
			}
		}
	}
}

// fetchTexts reads with one process the texts that some commits need, unless they are too many to hold.
func (c Checker) fetchTexts(ctx context.Context, commits []gitrepo.Commit) (map[string]string, error) {
	paths := map[string]string{}
	for _, commit := range commits {
		stored, _ := textsOf(c.watched(commit.Differences))
		maps.Copy(paths, stored)
	}
	switch {
	case !slices.ContainsFunc(c.Judge.Rules, needsTexts):
		empty := map[string]string{}
		for id := range paths {
			empty[id] = ""
		}
		return empty, nil
	case len(paths) > 5*batchSize:
		return nil, nil
	}
	return c.repo().CheckedOut(ctx, paths)
}

// needsTexts is false if every constraint on files goes by their names.
func needsTexts(s *snapshot.Snapshot) bool {
	for kind := range rule.Kinds() {
		if kind != rule.FilePath && kind.AppliesOn(rule.OnFile) && s.Has(kind) {
			return true
		}
	}
	return false
}

// commit checks a commit's changes, and its message as the argument of `git commit`.
func (c Checker) commit(ctx context.Context, commit gitrepo.Commit) (Report, error) {
	c.oneCommit = true
	report, err := c.diff(ctx, commit.Differences)
	if c.has(rule.RequiredMessage) {
		c.message(&report, commit.ID, commit.Message)
	}
	if !c.has(rule.Command) {
		return report, err
	}
	// A message that cannot be judged counts for nothing, as one that the guard cannot know does.
	objections, _ := c.Judge.Command("git commit -m "+shellWord(commit.Message), c.Judge.Project.Root)
	for _, o := range objections {
		if o.Constraint.Kind == rule.Command && o.Constraint.Content != "" {
			report.Violations = append(report.Violations, violationOf(o).ofMessage(o.Match))
		}
	}
	return report, err
}
