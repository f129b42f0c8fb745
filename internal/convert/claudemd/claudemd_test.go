package claudemd

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/item/compose"
	"ringi/internal/rule"
	"ringi/internal/test/testenv"
)

func readFiles(t *testing.T, files map[string]string) ([]Candidate, error) {
	t.Helper()
	w := testenv.New(t)
	for name, content := range files {
		w.Write(name, content)
	}
	return read(w.Project(), slices.Collect(maps.Keys(files)))
}

func outline(t *testing.T, candidates []Candidate) (lines []string) {
	t.Helper()
	for _, p := range candidates {
		_, err := compose.New(p.Kind, p.ID, p.Fields)
		require.NoError(t, err)
		lines = append(lines, fmt.Sprintf("%s %s %q %v %v", p.Kind, p.ID, p.Title, p.Scope, p.Evidence))
	}
	return lines
}

const instructions = "# Shop\n\nAn online shop.\n\n## Build\n\n```sh\n# not a heading\nmake\n```\n\n" +
	"<!-- for people\n# nor this\n-->\n## Code\n### Logging ##\nNever use console.log.\n\nReviews\n-------\n- Keep them small.\n"

func TestEachSectionIsACandidate(t *testing.T) {
	for _, saved := range []string{instructions, "\uFEFF" + strings.ReplaceAll(instructions, "\n", "\r\n")} {
		candidates, err := readFiles(t, map[string]string{"CLAUDE.md": saved})
		require.NoError(t, err)
		require.Equal(t, []string{
			`memory shop "Shop" [] [CLAUDE.md:1-3]`,
			`memory build "Build" [] [CLAUDE.md:5-10]`,
			`rule code-logging "Code: Logging" [] [CLAUDE.md:16-17]`,
			`rule reviews "Reviews" [] [CLAUDE.md:19-21]`,
		}, outline(t, candidates))
		assert.Equal(t, "```sh\n# not a heading\nmake\n```", candidates[1].Body)
	}
}

func TestWhatCountsAsAHeading(t *testing.T) {
	for markdown, want := range map[string][]string{
		"<rules>\n# A\n```\n\n# code\n```\n</rules>\n# B\n": {"A", "B"},
		"#\u3000概要\n":                                    {"概要"},
		"#tag\n\n#\n\n    # code\n":                      nil,
		"- a\n  ```\n  # code\n# B\n":                    {"B"},
		"> # quoted\n\n- # listed\n":                     nil,
		"Two lines\nof prose\n---\n\nOne\n-\n\nA\n===\n": {"A"},
	} {
		var got []string
		for _, s := range split(markdown, 1)[1:] {
			got = append(got, s.headings[len(s.headings)-1])
		}
		assert.Equal(t, want, got, markdown)
	}
}

func TestCodeAndCommentsImportNothing(t *testing.T) {
	const markdown = "@a_b_c.md `` ` @span.md `` `over\n@lines.md`\n\n~~~\n@fenced.md\n~~~\n\n    @indented.md\n\n<!-- @hidden.md --> @d.md\n"
	assert.Equal(t, []string{"a_b_c.md", "d.md"}, split(markdown, 1)[0].imports)
}

func TestAFileIsScopedToItsFolder(t *testing.T) {
	candidates, err := readFiles(t, map[string]string{
		".claude/CLAUDE.md":            "@../AGENTS.md\n@../CLAUDE.local.md\n@../../user/private.md\n@missing.md\n",
		"AGENTS.md":                    "## Git\nAlways rebase. See @.claude/CLAUDE.md and `@README.md`.\n",
		"README.md":                    "Not imported.\n",
		"CLAUDE.local.md":              "My sandbox's address.\n",
		"../user/private.md":           "Mine.\n",
		"app/[id]/CLAUDE.md":           "Pages render on the server.\n",
		".claude/rules/api/errors.md":  "---\npaths:\n  - \"src/api/**/*.{ts,tsx}\"\n---\n# API errors\nWrap them.\n\n## Codes\nUse the table.\n",
		"web/.claude/rules/styling.md": "---\npaths: ['**/*.css', '!vendor/']\n---\nUse tokens.\n",
	})
	require.NoError(t, err)
	require.Equal(t, []string{
		`rule git "Git" [] [AGENTS.md:1-2]`,
		`memory app-id-claude-md "app/[id]/CLAUDE.md" [app/\[id\]/**] [app/[id]/CLAUDE.md:1-1]`,
		`rule errors "API errors" [src/api/**/*.{ts,tsx} src/api/**/*.{ts,tsx}/**] [.claude/rules/api/errors.md]`,
		`rule web-styling "styling" [web/**/*.css web/**/*.css/** !web/**/vendor/**] [web/.claude/rules/styling.md]`,
	}, outline(t, candidates))
	assert.Equal(t, "Wrap them.\n\n## Codes\n\nUse the table.", candidates[2].Body)
}

func TestPathsMatchAsInGitignore(t *testing.T) {
	for pattern, covers := range map[string]bool{
		"*.ts": true, "src/api": true, "api/**": true, "src/*": true, "api": true, "api/": true, "/src": true, "a.ts": true, "**/*": true,
		"src/**/*": true, "{lib/x,api}": true, "./src/api/**": true,
		"/api": false, "/*.ts": false, "api/*.ts": false, "src/*.ts": false, "*.tsx": false, "!api": false,
	} {
		assert.Equal(t, covers, rule.Scope(scopeOf(".", []string{pattern})).Covers("src/api/a.ts", rule.ExactCase), pattern)
	}
}

func TestEveryCandidateGetsAnIDOfItsOwn(t *testing.T) {
	candidates, err := readFiles(t, map[string]string{"CLAUDE.md": "## 概要\n通販サイト。\n## 命名\n必ず英語にする。\n## API の設計\nREST。\n## Notes\na\n## Notes\nb\n## Notes\nc\n"})
	require.NoError(t, err)
	ids := map[string]bool{}
	for _, line := range outline(t, candidates) {
		ids[strings.Fields(line)[1]] = true
	}
	assert.Len(t, ids, 6)
	assert.Equal(t, "memory rule", fmt.Sprint(candidates[0].Kind, " ", candidates[1].Kind))
}

func TestPathsAsPeopleWriteThem(t *testing.T) {
	for _, front := range []string{
		"paths: ['**/*.{ts,tsx}', src/**]",
		"paths: [\n  '**/*.{ts,tsx}',\n  src/**\n]",
		"paths: **/*.{ts,tsx}, src/**",
		"Paths : \"**/*.{ts,tsx},src/**\"",
		"description: Use when: x\npaths:\n- **/*.{ts,tsx}  # code\n\n# more\n- src/**\nother: 1",
	} {
		doc, err := parse("r.md", []byte("\n--- \n"+front+"\n---\nText"))
		require.NoError(t, err, front)
		assert.Equal(t, []string{"**/*.{ts,tsx}", "src/**"}, doc.paths, front)
		assert.Equal(t, "Text", doc.markdown)
	}
}

func TestAFileWhosePathsCannotBeReadIsNotWidened(t *testing.T) {
	candidates, err := readFiles(t, map[string]string{
		".claude/rules/a.md": "---\npaths: [\"src/**\n---\nText\n",
		".claude/rules/b.md": "---\npaths: src/**\nText\n",
		".claude/rules/c.md": "---\n---\nText\n",
	})
	require.ErrorContains(t, err, ".claude/rules/a.md:2: cannot read the paths")
	require.ErrorContains(t, err, ".claude/rules/b.md:1: cannot read the paths")
	assert.Equal(t, []string{`rule c "c" [] [.claude/rules/c.md]`}, outline(t, candidates))
}

func FuzzSplit(f *testing.F) {
	f.Add(instructions)
	f.Add("---\npaths: *.go\n---\n### a\n# b\n~~~\n")
	f.Fuzz(func(t *testing.T, content string) {
		doc, err := parse("f.md", []byte(content))
		if err != nil {
			return
		}
		sections := split(doc.markdown, doc.firstLine)
		join(sections)
		for _, s := range sections {
			if s.body() != "" {
				assert.LessOrEqual(t, s.from, s.to)
			}
		}
	})
}

func TestSpacesAtTheEndOfALineDoNotChangeTheKind(t *testing.T) {
	for _, spaces := range []string{"", "  ", "\u3000"} {
		assert.EqualValues(t, "rule", kindOf("経費は25日までに申請する。"+spaces+"\n"))
		assert.EqualValues(t, "memory", kindOf("締め日は25日。"+spaces+"\n"))
	}
}
