package check_test

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/lang"
	"ringi/internal/check"
	"ringi/internal/host/toolcall"
	"ringi/internal/item"
	"ringi/internal/test/testenv"
)

const house = `---
scope: src/**
forbid:
  - {content: 'console\.log', instead: Use the logger.}
  - {content: 'TODO', action: warn, instead: File it.}
  - {content: 'pin \d+', secret: true, instead: Use the vault.}
  - {path: db/**, when: [change, delete], instead: Add a migration.}
---
`

type repo struct {
	*testenv.Machine
	check.Checker
}

func newRepo(t *testing.T) repo {
	t.Helper()
	w := testenv.New(t)
	it, err := item.Parse(item.Rule, "house", "house.md", []byte(house))
	require.NoError(t, err)
	checker, err := check.New(w.Home, w.Project(), it)
	require.NoError(t, err)
	return repo{w, checker}
}

func withHistory(t *testing.T) repo {
	t.Helper()
	r := newRepo(t)
	r.Write("src/old.ts", "start()\nconsole.log(1)\nend()\n")
	r.Write("tools/loud.ts", "console.log('tool')\n")
	r.Write("db/1.sql", "create table a;\n")
	r.commit()
	return r
}

func (r repo) commit() {
	r.Git("add", "-A")
	r.Git("commit", "-qm", "work")
}

// places lists where a report found something, to be called as places(t)(r.Staged(ctx)).
func places(t *testing.T) func(check.Report, error) []string {
	return func(report check.Report, err error) []string {
		t.Helper()
		require.NoError(t, err)
		require.Empty(t, report.Unchecked)
		var found []string
		for _, v := range report.Violations {
			found = append(found, fmt.Sprintf("%s:%d", v.Path, v.Line))
		}
		return found
	}
}

func TestEachModeSeesItsOwnChanges(t *testing.T) {
	r, ctx := withHistory(t), t.Context()
	r.Git("switch", "-qc", "topic")
	r.Write("src/committed.ts", "console.log(2)\n")
	r.commit()
	r.Write("src/staged.ts", "\nconsole.log(3)\n")
	r.Git("add", "-A")
	r.Write("src/staged.ts", "fixed on disk only\n")
	r.Write("src/untracked.ts", "console.log(4)\nconsole.log(5)\n")

	assert.Equal(t, []string{"src/staged.ts:2"}, places(t)(r.Staged(ctx)))
	assert.Equal(t, []string{"src/untracked.ts:1", "src/untracked.ts:2"}, places(t)(r.Uncommitted(ctx)))
	assert.Equal(t, []string{"src/committed.ts:1", "src/untracked.ts:1", "src/untracked.ts:2"}, places(t)(r.Since(ctx, "main")))
	assert.Equal(t, []string{"src/committed.ts:1", "src/old.ts:2", "src/untracked.ts:1", "src/untracked.ts:2"}, places(t)(r.Tree(ctx)))
}

func TestSinceLeavesOutWhatTheBaseGainedMeanwhile(t *testing.T) {
	r := withHistory(t)
	r.Git("branch", "topic")
	r.Write("db/2.sql", "create table b;\n")
	r.Write("src/old.ts", "cleaned\n")
	r.commit()
	r.Git("switch", "-q", "topic")

	assert.Empty(t, places(t)(r.Since(t.Context(), "main")))
}

func TestRenamesAndDeletions(t *testing.T) {
	r := withHistory(t)
	require.NoError(t, os.Rename(r.Path("src/old.ts"), r.Path("src/new.ts")))
	require.NoError(t, os.Rename(r.Path("tools/loud.ts"), r.Path("src/loud.ts")))
	require.NoError(t, os.Rename(r.Path("db/1.sql"), r.Path("db/one.sql")))
	want := []string{"db/1.sql:0", "src/loud.ts:1"}

	assert.ElementsMatch(t, want, places(t)(r.Uncommitted(t.Context())), "not staged")
	r.Git("add", "-A")
	assert.ElementsMatch(t, want, places(t)(r.Staged(t.Context())))
	r.commit()
	r.Git("rm", "-qr", "db", "src")
	assert.Equal(t, []string{"db/one.sql:0"}, places(t)(r.Staged(t.Context())))
}

func TestBeforeTheFirstCommit(t *testing.T) {
	r := newRepo(t)
	r.Write("src/a.ts", "console.log(1)\n")
	r.Git("add", "-A")

	assert.Equal(t, []string{"src/a.ts:1"}, places(t)(r.Staged(t.Context())))
	assert.Equal(t, []string{"src/a.ts:1"}, places(t)(r.Uncommitted(t.Context())))
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	r := withHistory(t)
	r.Write("src/old.ts", "\uFEFFstart()\r\nconsole.log(1)\r\nend()\r\n")
	r.Write("src/image.png", "\x89PNG\x00console.log")
	r.Write("src/utf16.ts", "\xff\xfe\n\x00T\x00O\x00D\x00O\x00")
	r.Write("src/sjis.ts", "\x93\xfa\x96\x7b\nconsole.log")
	r.Write("db/1.sql", "\x00binary now")
	want := []string{"db/1.sql:0", "src/sjis.ts:2", "src/utf16.ts:2"}

	assert.Equal(t, want, places(t)(r.Uncommitted(t.Context())))
	r.Git("add", "-A")
	assert.Equal(t, want, places(t)(r.Staged(t.Context())))
}

func TestOddNamesStayText(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such names")
	}
	r := newRepo(t)
	r.Write("src/日本 語,100%:\n::error::x.ts", "console.log")
	require.NoError(t, os.Symlink("../tools/loud.ts", r.Path("src/link.ts")))
	r.Write("tools/loud.ts", "console.log")
	r.Git("add", "-A")

	for _, run := range []func() (check.Report, error){
		func() (check.Report, error) { return r.Staged(t.Context()) },
		func() (check.Report, error) { return r.Tree(t.Context()) },
	} {
		report, err := run()
		require.NoError(t, err)
		assert.Equal(t, []string{"\"src/日本 語,100%:\\n::error::x.ts\":1: deny: house: `console.log`", "  instead: Use the logger."},
			report.Lines(lang.English))
		assert.Equal(t, []string{"::error file=src/日本 語%2C100%25%3A%0A%3A%3Aerror%3A%3Ax.ts,line=1,title=ringi house::`console.log`%0AInstead: Use the logger."},
			report.Annotations(lang.English))
	}
}

func TestAWarningPassesAndASecretIsNeverShown(t *testing.T) {
	r := newRepo(t)
	r.Write("src/a.ts", "TODO\n")
	report, err := r.Tree(t.Context())
	require.NoError(t, err)
	assert.False(t, report.Failed())
	assert.Contains(t, report.Annotations(lang.English)[0], "::warning ")

	r.Write("src/a.ts", "pin 9876\npin 5432")
	report, err = r.Tree(t.Context())
	require.NoError(t, err)
	assert.True(t, report.Failed())
	assert.NotRegexp(t, "9876|5432", fmt.Sprint(report.Lines(lang.English), report.Annotations(lang.English), report.Rows(lang.English)))
}

func TestAFileThatCannotBeJudgedFails(t *testing.T) {
	r := newRepo(t)
	huge := strings.Repeat("x", toolcall.MaxFileSize+1)
	r.Write("src/huge.ts", huge)
	r.Write("src/huge.bin", "\x00"+huge)
	r.Write("elsewhere.ts", huge)

	report, err := r.Tree(t.Context())

	require.NoError(t, err)
	assert.True(t, report.Failed())
	require.Len(t, report.Unchecked, 1)
	assert.Equal(t, "src/huge.ts", report.Unchecked[0].Path)
}

func TestCommittedRulesAreThoseOfTheRevision(t *testing.T) {
	r := withHistory(t)
	at := func(revision string) (check.Rules, error) {
		return check.CommittedAt(t.Context(), r.Home, r.Project(), revision, false)
	}
	r.Write(".ringi/rules/house.md", house)
	r.commit()
	r.Write(".ringi/rules/house.md", "---\ntitle: Anything goes\n---\n")
	r.Write(".ringi/rules/broken.md", "---\nforbid: [{content: x}]\n---\n")
	r.commit()

	rules, err := at("HEAD~1")
	require.NoError(t, err)
	assert.Equal(t, house, rules.Items[0].Text)
	assert.Equal(t, []string{"broken.md"}, rules.NotApplied)
	assert.NoDirExists(t, r.Home.Dir)

	for revision, want := range map[string]string{
		"HEAD": "HEAD:.ringi/rules/broken.md:2:", "HEAD~2": "no rule files", "nope": "fetch-depth", "--all": "cannot find",
	} {
		_, err = at(revision)
		assert.ErrorContains(t, err, want)
	}
}
