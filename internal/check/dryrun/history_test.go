package dryrun_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"ringi/internal/base/lang"
	"ringi/internal/check/dryrun"
	_ "ringi/internal/guard/region/lexer" // in place of the ringi program
	"ringi/internal/test/testenv"
)

func TestAPreviewCountsTheCommitsThatARuleWouldHaveRefused(t *testing.T) {
	w := testenv.New(t)
	summary := func(front string) string {
		return dryrun.PreviewOf(w.Home, w.Project(), parseRule(t, front)).History.Summary().In(lang.English)
	}
	const noConsole = `forbid: [{content: 'console\.log\(', in: code, instead: Log.}]`
	assert.Empty(t, summary(noConsole), "there is no commit yet")

	commit := func(message, path, content string) {
		w.Write(path, content)
		w.Git("add", "-A")
		w.Git("commit", "-q", "--allow-empty", "-m", message)
	}
	commit("Start", "db/1.sql", "a\n")
	commit("Log it", "src/a.ts", "ok()\nconsole.log(1)\n")
	commit("Change nothing\n\nCo-authored-by: It's me", "src/a.ts", "ok()\nconsole.log(1)\n")
	w.Git("mv", "src/a.ts", "src/b c.ts")
	commit("Move it", "db/1.sql", "b\n")
	commit("Mention it", "src/d.ts", "// console.log(1)\n")

	preview := dryrun.PreviewOf(w.Home, w.Project(), parseRule(t, noConsole)).In(lang.English)
	assert.Regexp(t, "^It would have refused 1 of the last 5 commits.\n  [0-9a-f]{8} Log it: src/a.ts:2 gains `console.log\\(`\n", preview)
	for front, want := range map[string]string{
		`forbid: [{path: db/**, when: change, instead: No.}]`:                        "It would have refused 1 of the last 5 commits.",
		`forbid: [{path: db/**, action: warn, instead: No.}]`:                        "It would have warned about 2 of the last 5 commits.",
		`forbid: [{path: docs/**, instead: No.}]`:                                    "It would have refused 0 of the last 5 commits.",
		`forbid: [{command: git commit, content: '^Co-authored-by:', instead: No.}]`: "It would have refused 1 of the last 5 commits.",
		`forbid: [{command: git push, instead: No.}]`:                                "",
		`forbid: [{path: db/**, when: read, instead: No.}]`:                          "",
	} {
		assert.Equal(t, want, summary(front), front)
	}

	commit("Uncomment it", "src/d.ts", "console.log(1)\n")
	commit("Work nearby", "src/d.ts", "console.log(1)\nok()\n")
	assert.Equal(t, "It would have refused 2 of the last 7 commits.", summary(noConsole))

	w.Git("clone", "-q", "--depth=2", "file://"+w.Root, "../shallow")
	w.Root = w.Path("../shallow")
	assert.Equal(t, "It would have refused 0 of the last 1 commit.", summary(noConsole), "its oldest commit only seems to add every file")
}

func TestAPreviewTriesAHundredCommits(t *testing.T) {
	w := testenv.New(t)
	var stream strings.Builder
	for n := range 130 {
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter t <t@example.com> %d +0000\ndata 1\nm\nM 644 inline f%d.%d\ndata 4\nTODO\n", n, n, n%10)
	}
	w.Write("../stream", stream.String())
	w.Git("-c", "alias.load=!git fast-import --quiet < ../stream", "load")

	history := dryrun.PreviewOf(w.Home, w.Project(), parseRule(t, "scope: '*.0'\nforbid: [{content: TODO, instead: No.}]")).History

	assert.Equal(t, "It would have refused 10 of the last 100 commits.", history.Summary().In(lang.English))
	assert.Len(t, history.Examples, 3)
}
