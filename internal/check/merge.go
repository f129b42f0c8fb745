package check

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/base/gitrepo"
	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
)

// merging lists the commits that are being merged into HEAD.
func merging(p project.Project, env home.Env) []string {
	heads, _ := os.ReadFile(filepath.Join(p.GitDir, "MERGE_HEAD")) // it exists only during a merge
	commits := strings.Fields(string(heads))
	// A pre-merge-commit hook runs before that file is written, but git names each commit in a variable.
	for _, variable := range env {
		if rest, ok := strings.CutPrefix(variable, "GITHEAD_"); ok && len(heads) == 0 {
			commit, _, _ := strings.Cut(rest, "=")
			commits = append(commits, commit)
		}
	}
	return commits
}

// sinceParents checks what the next commit adds to HEAD. During a merge, it keeps only what is also new to the other
// branches: the rest is their work. against checks the same files against any commit.
func (c Checker) sinceParents(ctx context.Context, against func(context.Context, string) (Report, error)) (Report, error) {
	if err := needGit(ctx, c.repo(), c.Judge.Project); err != nil {
		return Report{}, err
	}
	head, err := c.repo().Commit(ctx, "HEAD")
	if err != nil {
		head, err = c.repo().EmptyTree(ctx) // there is no commit yet
	}
	if err != nil {
		return Report{}, err
	}
	report, err := against(ctx, head)
	for _, other := range merging(c.Judge.Project, c.Judge.Home.Env) {
		if err != nil || len(report.Violations)+len(report.Unchecked) == 0 {
			break
		}
		var theirs Report
		if theirs, err = against(ctx, other); err == nil {
			report.keepShared(theirs, c.changedOnBoth(ctx, head, other))
		}
	}
	return report, err
}

// changedOnBoth lists the files that two branches have both changed, so that a merge differs from each of them.
func (c Checker) changedOnBoth(ctx context.Context, ours, theirs string) (paths []string) {
	// Unrelated histories have no merge base, and then no file is excused.
	byUs, _ := c.repo().Diff(ctx, theirs+"..."+ours)
	byThem, _ := c.repo().Diff(ctx, ours+"..."+theirs)
	changed := make(map[string]bool, len(byUs))
	for _, d := range byUs {
		changed[d.Path] = true
	}
	for _, d := range byThem {
		if changed[d.Path] {
			paths = append(paths, d.Path)
		}
	}
	return paths
}

// keepShared drops what another report of the same files lacks, and the acts on the files that had to be merged.
func (r *Report) keepShared(other Report, merged []string) {
	type place struct {
		rule, path, match string
		line              int
	}
	shared := map[place]bool{}
	for _, v := range other.Violations {
		shared[place{v.Rule, v.Path, v.Match, v.Line}] = true
	}
	r.Violations = slices.DeleteFunc(r.Violations, func(v Violation) bool {
		return !shared[place{v.Rule, v.Path, v.Match, v.Line}] || v.Line == 0 && slices.Contains(merged, v.Path)
	})
	r.Unchecked = slices.DeleteFunc(r.Unchecked, func(u Unchecked) bool {
		return !slices.ContainsFunc(other.Unchecked, func(o Unchecked) bool { return o.Path == u.Path })
	})
}

// forkPoint returns the merge base with another commit, so that the other branch's later changes are not blamed on
// this one. A shallow clone may have no merge base, and then it returns the other commit.
func forkPoint(ctx context.Context, repo gitrepo.Repo, h home.Home, p project.Project, other string) string {
	if base, ok := mergedBase(ctx, repo, h.Env, other); ok {
		return base
	}
	if fork, err := repo.MergeBase(ctx, other, append(merging(p, h.Env), "HEAD")...); err == nil {
		return fork
	}
	return other
}

// mergedBase corrects a pull request's `base.sha` in GitHub Actions. That is where the base branch once stood, but
// the job checks out a merge with where it stands now, which is the first parent.
func mergedBase(ctx context.Context, repo gitrepo.Repo, env home.Env, given string) (string, bool) {
	if env.Get("GITHUB_EVENT_PATH") == "" {
		return "", false
	}
	event, _ := safefile.ReadIfExists(env.Get("GITHUB_EVENT_PATH")) // without the event, the revision stands as given
	request := gjson.GetBytes(event, "pull_request")
	merged, err := repo.Commit(ctx, "HEAD^2")
	if err != nil || request.Get("base.sha").Str != given || request.Get("head.sha").Str != merged {
		return "", false
	}
	base, err := repo.Commit(ctx, "HEAD^1")
	return base, err == nil
}
