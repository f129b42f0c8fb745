package dryrun_test

import (
	"context"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/lang"
	"ringi/internal/check/dryrun"
	"ringi/internal/test/testenv"
)

func tree(t *testing.T) *testenv.Machine {
	t.Helper()
	w := testenv.New(t)
	w.Write(".gitignore", "dist\n")
	w.Write("dist/a.ts", "console.log(0)\n")
	w.Write("top.ts", "console.log(0)\n")
	w.Write("src/api/a.ts", "ok()\r\n  console.log('password=fake-1234')\r\nconsole.log(2)\r\n")
	w.Write("src/api/a.test.ts", "console.log(3)\n")
	w.Write("src/api/b.ts", "console.log('\x1b[2J')\n")
	w.Write("src/api/c.bin", "\x00console.log(")
	return w
}

func TestPreviewShowsWhatARuleMatchesToday(t *testing.T) {
	w := tree(t)
	it := parseRule(t, `scope: [src/api/**, "!**/*.test.ts"]
forbid:
  - {content: 'console\.log\(', instead: Log.}
  - {content: '\w{3}\w+', check: luhn, instead: Log.}
  - {path: top.ts, instead: Leave it.}`)

	preview := dryrun.PreviewOf(w.Home, w.Project(), it)

	assert.Equal(t, "scope `src/api/**` matches 4 files (src/api/a.test.ts, src/api/a.ts, src/api/b.ts, …)\n"+
		"scope `!**/*.test.ts` matches 1 file (src/api/a.test.ts)\n"+
		"path `top.ts` matches 1 file (top.ts)\n"+
		"content `console\\.log\\(` has 3 matches in 2 files today; the rule applies only to new matches\n"+
		"  src/api/a.ts:2: console.log('password=[masked]')\n"+
		"  src/api/b.ts:1: console.log('<U+001B>[2J')\n"+
		"content `\\w{3}\\w+` matches nothing today\n"+
		"warning: `\\w{3}\\w+` will be slow on large texts: it has no fixed word to look for first. Add one if you can.",
		preview.In(lang.English))
	assert.Contains(t, preview.In(lang.Japanese), "今 3 件（2 ファイル）")
}

func TestPreviewShowsNoLineOfARuleWithASecret(t *testing.T) {
	w := tree(t)
	it := parseRule(t, `forbid: [{content: fake-\d+, secret: true, instead: No.}, {content: console, instead: No.}]`)

	preview := dryrun.PreviewOf(w.Home, w.Project(), it)

	assert.Equal(t, []dryrun.Sample{{Path: "src/api/a.ts", Line: 2}}, preview.Contents[0].Samples)
	assert.NotContains(t, preview.In(lang.English), "console.log")
}

func TestPreviewHintsAtCommonMistakesInGlobs(t *testing.T) {
	w := tree(t)
	for glob, want := range map[string]string{
		"*.ts": "**/*.ts", "!*.test.ts": "!**/*.test.ts", "src/api": "src/api/**", "api/**": "**/api/**", "api": "**/api/**",
		"src/*.ts": "src/**/*.ts", "src/**.ts": "src/**/*.ts", "src/*": "src/**/*", "SRC/**": "src/**",
		"src/**, top.ts": "{src/**,top.ts}", "src/**": "", "top.ts": "", "lib/**": "",
	} {
		if glob == "SRC/**" && w.Project().IgnoresCase() {
			want = "" // it matches as it is
		}
		var got string
		if hint := dryrun.PreviewOf(w.Home, w.Project(), parseRule(t, "scope: '"+glob+"'")).Scope[0].Hint; hint != nil {
			got = hint.Glob
		}
		assert.Equal(t, want, got, glob)
	}
}

func TestPreviewWorksOutsideGit(t *testing.T) {
	w := tree(t)
	require.NoError(t, os.RemoveAll(w.Path(".git")))
	w.Write("node_modules/x/index.ts", "")

	assert.Equal(t, 5, dryrun.PreviewOf(w.Home, w.Project(), parseRule(t, "scope: '**/*.ts'")).Scope[0].Files)
}

func TestPreviewSaysWhenTimeRanOut(t *testing.T) {
	w := tree(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()

	preview := dryrun.PreviewWithin(ctx, w.Home, w.Project(), parseRule(t, "forbid: [{content: console, instead: No.}]"))

	assert.Contains(t, preview.In(lang.English), "Not all of the tree")
}

func TestPreviewOfACommandRuleIsEmpty(t *testing.T) {
	w := tree(t)
	assert.Empty(t, dryrun.PreviewOf(w.Home, w.Project(), parseRule(t, "forbid: [{command: rm, instead: No.}]")).In(lang.English))
}
