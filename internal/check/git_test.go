package check_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/gitrepo"
	"ringi/internal/base/project"
	"ringi/internal/check"
)

func (r repo) id(t *testing.T, revision string) string {
	t.Helper()
	id, err := gitrepo.At(r.Root, r.Home.Env).Commit(t.Context(), revision)
	require.NoError(t, err)
	return id
}

// withTwoBranches is on topic. It and main have each added a match to one file, and changed one protected file.
func withTwoBranches(t *testing.T) repo {
	t.Helper()
	r, middle := withHistory(t), strings.Repeat("-\n", 9)
	r.Write("src/both.ts", middle)
	r.Write("db/both.sql", middle)
	r.commit()
	r.Git("branch", "topic")
	r.Write("src/both.ts", "console.log('main')\n"+middle)
	r.Write("db/both.sql", "main\n"+middle)
	r.Write("db/1.sql", "changed on main\n")
	r.commit()
	r.Git("switch", "-q", "topic")
	r.Write("src/both.ts", middle+"console.log('topic')\n")
	r.Write("db/both.sql", middle+"topic\n")
	r.commit()
	return r
}

func TestAMergeIsBlamedOnlyForWhatNeitherBranchHad(t *testing.T) {
	r, ctx := withTwoBranches(t), t.Context()
	r.Git("merge", "-q", "--no-commit", "main")
	assert.Empty(t, places(t)(r.Staged(ctx)))
	assert.Empty(t, places(t)(r.Uncommitted(ctx)))
	assert.Equal(t, []string{"db/both.sql:0", "src/both.ts:11"}, places(t)(r.Since(ctx, "main")))

	r.Write("src/new.ts", "console.log(2)\n")
	r.Write("db/1.sql", "changed in the merge\n")
	r.Git("add", "-A")
	want := []string{"db/1.sql:0", "src/new.ts:1"}
	assert.Equal(t, want, places(t)(r.Staged(ctx)))

	require.NoError(t, os.Remove(r.Path(".git/MERGE_HEAD")))
	r.Judge.Home.Env = r.Home.Env.With("GITHEAD_"+r.id(t, "main"), "main")
	assert.Equal(t, want, places(t)(r.Staged(ctx)), "in a pre-merge-commit hook")
}

func TestAPullRequestIsNotBlamedForWhatItsBaseGained(t *testing.T) {
	r := withTwoBranches(t)
	stale := r.id(t, "main~")
	r.Git("switch", "-q", "--detach", "main")
	r.Git("merge", "-q", "--no-ff", "-m", "As GitHub merges it", "topic")
	want := []string{"db/both.sql:0", "src/both.ts:11"}
	assert.Equal(t, want, places(t)(r.Since(t.Context(), "main")))

	event := fmt.Sprintf(`{"pull_request": {"base": {"sha": %q}, "head": {"sha": %q}}}`, stale, r.id(t, "topic"))
	r.Judge.Home.Env = r.Home.Env.With("GITHUB_EVENT_PATH", r.Write("../event.json", event))
	assert.Equal(t, want, places(t)(r.Since(t.Context(), stale)))
	assert.Contains(t, places(t)(r.Since(t.Context(), "main~2")), "db/1.sql:0", "any other revision stands as given")
}

func TestABrokenRuleFailsTheChangeThatAddsItAndNotItsRepair(t *testing.T) {
	const file, broken = ".ringi/rules/new.md", "---\nforbid:\n  - command: make clean\n---\n"
	r, ctx := withHistory(t), t.Context()
	r.Write(file, broken)
	r.Git("add", "-A")
	for _, run := range []func() (check.Report, error){
		func() (check.Report, error) { return r.Staged(ctx) },
		func() (check.Report, error) { return r.Since(ctx, "main") },
		func() (check.Report, error) { return r.Tree(ctx) },
	} {
		report, err := run()
		require.NoError(t, err)
		require.Len(t, report.Unchecked, 1)
		require.ErrorContains(t, report.Unchecked[0].Cause, file+":3")
	}

	r.commit()
	rulesAtMain := func(staged bool) (check.Rules, error) {
		return check.CommittedAt(ctx, r.Home, r.Project(), "main", staged)
	}
	_, err := rulesAtMain(false)
	require.ErrorContains(t, err, "main:"+file)

	r.Write(file, house)
	rules, err := rulesAtMain(false)
	require.NoError(t, err)
	assert.Len(t, rules.Items, 1)
	assert.Equal(t, []string{"new.md"}, rules.Repaired)
	_, err = rulesAtMain(true)
	require.Error(t, err, "the repair is not staged")

	r.Git("rm", "-qf", file)
	rules, err = rulesAtMain(true)
	require.NoError(t, err)
	assert.Empty(t, rules.Items)
}

func TestFilesAreCheckedThroughTheirFilters(t *testing.T) {
	r, ctx := newRepo(t), t.Context()
	r.Git("config", "filter.hide.clean", "tr a-z n-za-m")
	r.Git("config", "filter.hide.smudge", "tr a-z n-za-m")
	r.Git("config", "filter.strip.clean", "sed /output/d")
	r.Write(".gitattributes", "src/hidden filter=hide\nsrc/notebook filter=strip\n")
	r.Write("src/hidden", "console.log(1)\n")
	r.Write("src/notebook", "cell\n")
	r.commit()

	r.Write("src/hidden", "console.log(1)\nconsole.log(2)\n")
	r.Write("src/notebook", "cell\nanother\noutput: console.log(3)\n")
	assert.Equal(t, []string{"src/hidden:2"}, places(t)(r.Uncommitted(ctx)))
	assert.Equal(t, []string{"src/hidden:1", "src/hidden:2"}, places(t)(r.Tree(ctx)))
	r.Git("add", "-A")
	assert.Equal(t, []string{"src/hidden:2"}, places(t)(r.Staged(ctx)))
}

func TestABloblessCloneFetchesWhatItLacks(t *testing.T) {
	r := withHistory(t)
	r.Write(".ringi/rules/house.md", house)
	r.commit()
	r.Git("switch", "-qc", "topic")
	r.Write("src/old.ts", "start()\nconsole.log(1)\nconsole.log(2)\n")
	r.Write(".ringi/rules/house.md", house+"Reworded.\n")
	r.commit()
	r.Git("config", "uploadpack.allowFilter", "true")
	clone := r.Path("../clone")
	r.Git("clone", "-q", "--filter=blob:none", "file:///"+strings.TrimPrefix(filepath.ToSlash(r.Root), "/"), clone)
	p, err := project.Find(r.Home, clone)
	require.NoError(t, err)

	rules, err := check.CommittedAt(t.Context(), r.Home, p, "origin/main", false)
	require.NoError(t, err)
	checker, err := check.New(r.Home, p, rules.Items...)
	require.NoError(t, err)
	report, err := checker.Since(t.Context(), "origin/main")
	require.True(t, err != nil || len(report.Unchecked) > 0, "the clone lacks the old text")
	checker.Fetch = true
	assert.Equal(t, []string{"src/old.ts:3"}, places(t)(checker.Since(t.Context(), "origin/main")))
}

func TestARepositoryOfAnotherUserIsNamed(t *testing.T) {
	r, ctx := withHistory(t), t.Context()
	r.Judge.Home.Env = r.Home.Env.With("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
	errorOf := func(_ check.Report, err error) error { return err }
	_, rulesErr := check.CommittedAt(ctx, r.Judge.Home, r.Project(), "main", false)
	for _, err := range []error{rulesErr, errorOf(r.Staged(ctx)), errorOf(r.Uncommitted(ctx)), errorOf(r.Since(ctx, "main")), errorOf(r.Tree(ctx))} {
		require.ErrorContains(t, err, "another user owns it (safe.directory)")
		assert.NotContains(t, err.Error(), "cannot find the commit")
	}
}
