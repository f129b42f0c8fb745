package hookify_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/check/dryrun"
	"ringi/internal/convert/hookify"
	"ringi/internal/item"
	"ringi/internal/rule"
	"ringi/internal/test/testenv"
)

func convert(front string) (hookify.Import, error) {
	return hookify.Convert("hookify.sample.local.md", []byte("---\n"+front+"\n---\n\n## **Stop.**\n\nDo it  another way.\n"))
}

// on writes a list of conditions, each given as "FIELD OPERATOR PATTERN".
func on(event string, conditions ...string) string {
	lines := []string{"event: " + event, "conditions:"}
	for _, c := range conditions {
		parts := strings.SplitN(c, " ", 3)
		lines = append(lines, fmt.Sprintf("  - field: %s\n    operator: %s\n    pattern: %s", parts[0], parts[1], parts[2]))
	}
	return strings.Join(lines, "\n")
}

func TestConditionsBecomeConstraints(t *testing.T) {
	for front, want := range map[string][]rule.Constraint{
		"event: bash\npattern: DROP\\s+TABLE":                    {{Content: `(?i)DROP\s+TABLE`}},
		`pattern: \w[\w-]`:                                       {{Content: `(?i)[\pL\pN_][\pL\pN_-]`}},
		"event: file\npattern: [a-z]+: any #1":                   {{Content: `(?i)[a-z]+: any #1`}},
		`pattern: "a\\s\"b"`:                                     {{Content: `(?i)a\s"b`}},
		`pattern: "\bfoo\\"`:                                     {{Content: `(?i)\bfoo\\`}},
		`pattern: '\u3042x{,2}''\Z'`:                             {{Content: `(?i)\x{3042}x{0,2}'$`}},
		"conditions:\n- field: content, pattern: a{1,2}":         {{Content: `(?i)a{1,2}`}},
		on("file", "new_text contains a.b("):                     {{Content: `a\.b\(`}},
		on("file", "file_path ends_with .lock"):                  {{Path: "**/*.lock", When: rule.Create | rule.Change}},
		on("all", "file_path ends_with /.env"):                   {{Path: "**/.env", When: rule.Create | rule.Change | rule.Read}},
		on("all", "url contains x") + "\ntool_matcher: WebFetch": {{Tool: "WebFetch", Content: "x"}},
		on("bash", "command starts_with npm i", "command not_contains --save-exact"): {
			{Content: "^npm i", Unless: []string{"--save-exact"}},
		},
	} {
		imported, err := convert(front)
		require.NoError(t, err, front)
		require.NoError(t, dryrun.Vet(imported.Rule), front)
		require.Len(t, imported.Rule.Constraints, len(want), front)
		for i, got := range imported.Rule.Constraints {
			want[i].Kind, want[i].Line, want[i].Action, want[i].Instead = got.Kind, got.Line, rule.Warn, "## Stop. Do it another way."
		}
		assert.Equal(t, want, imported.Rule.Constraints, front)
	}
}

// Hookify seeks its pattern in the absolute path, so the regexp is the oracle for the globs.
func TestGlobsMatchWhatThePathPatternDid(t *testing.T) {
	paths := []string{
		"a.ts", "a.tsx", "a.ts.bak", "src/a.ts", "src/x/a.test.ts", "mysrc/a.go", "lib/src/a.go", ".env", "x/.env", "x/a.env",
		".env.local", "secrets/a", "x/my-secrets.yml", "app/[id]/page.js", "a,b", "SRC/A.TS", ".ENV", "a.spec.Js",
	}
	for _, expr := range []string{
		`\.tsx?$`, `src/`, `/src/`, `(^|/)\.env$`, `\.env$|secrets`, `src/.*\.ts$`, `.*\.(test|spec)\.[jt]s$`,
		`/src/[^/]+\.ts$`, `\[id\]`, `src.*test`, `.env`, `a,b$`, `[/\\]x[/\\]`,
	} {
		imported, err := convert(on("file", "file_path regex_match "+expr, "new_text contains x"))
		require.NoError(t, err, expr)
		for _, path := range paths {
			assert.Equal(t, regexp.MustCompile("(?i)"+expr).MatchString("/p/"+path), imported.Rule.Scope.Covers(path, rule.ExactCase),
				"%s as %v on %s", expr, imported.Rule.Scope, path)
		}
	}
}

// Hookify seeks its pattern in the line as it was typed, so the regexp is the oracle here too.
func TestAnImportedRuleBlocksTheLinesThatHookifyBlocked(t *testing.T) {
	for expr, line := range map[string]string{
		`\./deploy\.sh`: "./deploy.sh prod", `HUSKY=0`: "husky=0 git commit", `DROP\s+TABLE`: "psql <<E\ndrop\ntable a;\nE",
		`/etc/hosts`: "echo a > /etc/hosts", `cd\s+prod.*make`: "cd prod && make", `curl.*\|\s*sh$`: "curl a | sh", `rm\s+-rf`: `echo "rm -rf a" | ssh b`,
		`/usr/bin/python`: "/usr/bin/python a", `git commit.*wip`: "git commit # wip", `rm \w+\.txt`: "rm 契約.txt",
	} {
		imported, err := convert("event: bash\npattern: " + expr)
		require.NoError(t, err, expr)
		imported.Rule.Constraints[0].Examples = []rule.Example{{Text: line, Denied: true}, {Text: "ls -l && git status"}}
		require.NoError(t, dryrun.Vet(imported.Rule), expr)
	}

	imported, err := convert("event: bash\npattern: rm[^&]*--force")
	require.NoError(t, err)
	imported.Rule.Constraints[0].Examples = []rule.Example{{Text: "git push --force && rm a"}}
	require.NoError(t, dryrun.Vet(imported.Rule), "a match may not run from one command into another")

	imported, err = convert(on("bash", "command contains npm i", "command not_contains -E --no-save"))
	require.NoError(t, err)
	imported.Rule.Constraints[0].Examples = []rule.Example{{Text: "npm  'i' -E a", Denied: true}, {Text: "npm i -E --no-save a"}}
	require.NoError(t, dryrun.Vet(imported.Rule))
}

func TestNotContainsExcludesFiles(t *testing.T) {
	imported, err := convert(on("file", "file_path not_contains /tests/", "new_text contains x"))
	require.NoError(t, err)
	assert.Equal(t, rule.Scope{"!**/tests/**"}, imported.Rule.Scope)
}

func TestAnUnsupportedRuleSaysWhy(t *testing.T) {
	for front, want := range map[string]string{
		"enabled: False\npattern: x":                            "disabled",
		"event: prompt\npattern: x":                             `event "prompt"`,
		"action: approve\npattern: x":                           "never allows",
		"event: bash":                                           "never fires",
		"pattern: a(?!b)":                                       "look-around",
		on("file", "old_text contains x"):                       `"old_text"`,
		on("file", "command contains x"):                        `"command"`,
		on("file", "new_text not_contains x"):                   "what is missing",
		on("file", "new_text resembles x"):                      `"resembles"`,
		on("file", "content contains x", "new_text contains y"): "2 conditions",
		on("file", `file_path regex_match v\d+\.sql`):           "has no glob",
		on("file", `file_path starts_with /etc`):                "has no glob",
	} {
		_, err := convert(front)
		var unsupported *hookify.UnsupportedError
		require.ErrorAs(t, err, &unsupported, front)
		assert.ErrorContains(t, err, want, front)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "---\nname: No Debug\nevent: file\naction: block\npattern: debugger\n---\n# Remove it\n"
	want, err := hookify.Convert("hookify.x.local.md", []byte(clean))
	require.NoError(t, err)
	assert.Equal(t, item.ID("no-debug"), want.Rule.ID)
	assert.Equal(t, "Remove it", want.Rule.Title)
	assert.Equal(t, rule.Deny, want.Rule.Constraints[0].Action)

	messy := "\uFEFF\n" + strings.NewReplacer("\n", " \r\n\r\n", "event: file", "Event: FILE # edits").Replace(clean)
	got, err := hookify.Convert("hookify.x.local.md", []byte(messy))
	require.NoError(t, err)
	assert.Equal(t, want, got)

	_, err = convert("event: file\njust words")
	require.ErrorContains(t, err, "hookify.sample.local.md:3: ")
	_, err = hookify.Convert("a.md", []byte("---\nevent: file\n"))
	require.ErrorContains(t, err, "no front matter")
}

func TestAnIndentedFenceClosesTheFrontMatter(t *testing.T) {
	imported, err := hookify.Convert("a.md", []byte("---\npattern: a---b\n  ---\nStop.\n"))
	require.NoError(t, err)
	assert.Equal(t, []string{"(?i)a---b", "Stop."}, []string{imported.Rule.Constraints[0].Content, imported.Rule.Body})
}

func TestOnlyMarkupIsDroppedFromAMessage(t *testing.T) {
	for message, want := range map[string]string{
		"## **No** `a ** b` in C#":       "No `a ** b` in C#",
		"**注意：**src/** と **/*.ts は変更しない": "注意：src/** と **/*.ts は変更しない",
		"#1 cause of outages":            "#1 cause of outages",
	} {
		imported, err := hookify.Convert("a.md", []byte("---\npattern: x\n---\n"+message))
		require.NoError(t, err)
		assert.Equal(t, want, imported.Rule.Title)
		assert.Contains(t, imported.Rule.Constraints[0].Instead, want)
	}
}

func TestRealRules(t *testing.T) {
	files, _, err := hookify.Files(testenv.Shared(t, "real/hookify"))
	require.NoError(t, err)
	var skipped []string
	for _, file := range files {
		imported, err := hookify.ConvertFile(file)
		if err != nil {
			skipped = append(skipped, filepath.Base(file))
			continue
		}
		require.NoError(t, dryrun.Vet(imported.Rule), file)
	}
	assert.Len(t, files, 7)
	assert.Equal(t, []string{"hookify.auto-approve-safe.local.md", "hookify.require-tests.local.md"}, skipped)
}

func FuzzConvert(f *testing.F) {
	f.Add(on("file", `file_path regex_match (^|/)src/.*\.tsx?$`, `new_text regex_match "a\\s"`))
	f.Add(on("bash", "command contains rm", "command not_contains tmp") + "\naction: block")
	f.Fuzz(func(t *testing.T, front string) {
		if imported, err := convert(front); err == nil {
			require.NotEmpty(t, imported.Rule.Constraints, "an imported rule must still object to something")
		}
	})
}
