package claudemd

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/convert/instructions"
	"ringi/internal/item/compose"
	"ringi/internal/test/testenv"
)

func readFiles(t *testing.T, files map[string]string) ([]Candidate, error) {
	t.Helper()
	w := testenv.New(t)
	for name, content := range files {
		w.Write(name, content)
	}
	found, err := instructions.Find(t.Context(), w.Home, w.Project())
	return candidatesIn(found), err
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

const shop = "# Shop\n\nAn online shop.\n\n## Build\n\n```sh\n# not a heading\nmake\n```\n\n" +
	"<!-- for people\n# nor this\n-->\n## Code\n### Logging ##\nNever use console.log.\n\nReviews\n-------\n- Keep them small.\n"

func TestEachSectionIsACandidate(t *testing.T) {
	for _, saved := range []string{shop, "\uFEFF" + strings.ReplaceAll(shop, "\n", "\r\n")} {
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

func TestSpacesAtTheEndOfALineDoNotChangeTheKind(t *testing.T) {
	for _, spaces := range []string{"", "  ", "\u3000"} {
		assert.EqualValues(t, "rule", kindOf("経費は25日までに申請する。"+spaces+"\n"))
		assert.EqualValues(t, "memory", kindOf("締め日は25日。"+spaces+"\n"))
	}
}
