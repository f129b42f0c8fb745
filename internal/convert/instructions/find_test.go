package instructions

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/knowledge/evidence"
	"ringi/internal/test/testenv"
)

func find(t *testing.T, files map[string]string) []File {
	t.Helper()
	m := testenv.New(t)
	for name, content := range files {
		m.Write(name, content)
	}
	found, err := Find(t.Context(), m.Home, m.Project())
	require.NoError(t, err)
	return found
}

func TestEveryClientsFilesAreFoundWithTheirScopes(t *testing.T) {
	var got []string
	for _, file := range find(t, map[string]string{
		"CLAUDE.md": "@docs/style.md @api/AGENTS.md @mine.md\n", "docs/style.md": "@more.md\n", "docs/more.md": "@style.md\n",
		".gitignore": "mine.md\n", "mine.md": "Private.\n", "README.md": "", "CLAUDE.local.md": "",
		"api/AGENTS.md": "@notes.md\n", "api/notes.md": "", "a/b/GEMINI.md": "", ".cursorrules": "", ".github/copilot-instructions.md": "",
		".claude/rules/go.md":                     "---\npaths: [cmd/x/**]\n---\n",
		".cursor/rules/always.mdc":                "---\nglobs: src/x/**\nalwaysApply: true\n---\n",
		".cursor/rules/asked.mdc":                 "---\ndescription: When: asked\nglobs:\nalwaysApply: false\n---\n",
		"web/.cursor/rules/ui.mdc":                "---\nglobs: src/x/**,lib/y/**\n---\n",
		".github/instructions/db.instructions.md": "---\napplyTo: \"db/x/**\"\n---\n",
		".claude/agents/AGENTS.md":                "", "node_modules/x/AGENTS.md": "", "MYAGENTS.md": "",
		"web/.agents/skills/react/AGENTS.md": "", ".agents/AGENTS.md": "@../tone.txt @../docs/git.md#commits\n", "tone.txt": "", "docs/git.md": "",
	}) {
		got = append(got, fmt.Sprint(file.Path, " ", file.Scope))
	}
	assert.ElementsMatch(t, []string{
		"CLAUDE.md []", "docs/style.md []", "docs/more.md []", ".cursorrules []", ".github/copilot-instructions.md []",
		"api/AGENTS.md [api/**]", "api/notes.md [api/**]", "a/b/GEMINI.md [a/b/**]", ".claude/rules/go.md [cmd/x/**]",
		".cursor/rules/always.mdc []", ".cursor/rules/asked.mdc []", "web/.cursor/rules/ui.mdc [web/src/x/** web/lib/y/**]",
		".github/instructions/db.instructions.md [db/x/**]", ".agents/AGENTS.md []", "tone.txt []", "docs/git.md []",
	}, got)
}

func TestAFileThatServesSeveralFoldersHasTheScopeOfAll(t *testing.T) {
	m := testenv.New(t)
	m.Write("src/AGENTS.md", "Use the logger.\n\n@../docs/style.md\n")
	m.Write("web/CLAUDE.md", "@../docs/style.md\n")
	m.Write("docs/style.md", "Be brief.\n")
	m.Write("lib/a.go", "")
	if os.Symlink("../src/AGENTS.md", filepath.Join(m.Project().Root, "lib", "CLAUDE.md")) != nil {
		t.Skip("this system does not let a test make a link")
	}
	files, err := Find(t.Context(), m.Home, m.Project())
	require.NoError(t, err)
	var got []string
	for _, s := range Statements(files) {
		got = append(got, fmt.Sprint(s.Sources, s.Scope))
	}
	assert.Equal(t, []string{"[src/AGENTS.md:1] [lib/** src/**]", "[docs/style.md:1] [lib/** web/** src/**]"}, got)
}

func TestAQuotationKeepsWhatGivesItItsMeaning(t *testing.T) {
	const markdown = "## Always\n- Use npm\n## Don't\n- Use npm\n\nNever\n=====\n1. Push\n# Files\n**Generated**\n- a/\n- b/\n\n" +
		"| Old | New |\n|-|-|\n| a | b |\n\n| Tool | Why |\n|-|-|\n| c | d |\n"
	all := Statements(find(t, map[string]string{".cursor/rules/a.mdc": "---\nglobs: *.ts\n---\n" + markdown}))
	var got []string
	for _, s := range all {
		got = append(got, Quote(s))
		assert.True(t, evidence.WordingOf(markdown).Holds(s.Wording()), s.Text)
		assert.Equal(t, []string{"**/*.ts"}, s.Scope)
	}
	require.Equal(t, []string{
		"Use npm", "### Don't\n\n- Use npm", "Never\n\n1. Push", "**Generated**", "**Generated**\n\n- a/", "**Generated**\n\n- b/",
		"**Generated**\n\n| Old | New |\n|-|-|\n| a | b |", "**Generated**\n\n| Tool | Why |\n|-|-|\n| c | d |",
	}, got)
	assert.Equal(t, "**Generated**\n\n- a/\n- b/", Quote(all[3:6]...))
}

const guide = "# Shop\n\nNever do these:\n- push to\n  main\n  1. even with --force\n- edit gen/\n\n---\n<!-- a note -->\n" +
	"Test with:\n\n```sh\n# all\n\n- make test\n```\n## Tools\n| Use | Not |\n|---|---|\n| pnpm | npm |\n\n・日本語で書く\n・敬語は不要\n\n@other.md\n"

func TestAStatementIsAParagraphAListItemOrARow(t *testing.T) {
	for _, saved := range []string{guide, "\uFEFF" + strings.ReplaceAll(guide, "\n", "\r\n"), strings.Replace(guide, "- edit", "-\u00a0edit", 1)} {
		var got []string
		for _, s := range Statements(find(t, map[string]string{"AGENTS.md": saved, "GEMINI.md": "Never do these:\n* edit   gen/\n"})) {
			got = append(got, fmt.Sprintf("%v %s: %s", s.Sources, strings.Join(s.Under, " > "), s.Text))
			assert.True(t, evidence.WordingOf(guide).Holds(s.Wording()), s.Text)
		}
		assert.Equal(t, []string{
			"[AGENTS.md:3 GEMINI.md:1] Shop: Never do these:",
			"[AGENTS.md:4-5] Shop > Never do these:: push to\nmain",
			"[AGENTS.md:6] Shop > Never do these: > push to\nmain: even with --force",
			"[AGENTS.md:7 GEMINI.md:2] Shop > Never do these:: edit gen/",
			"[AGENTS.md:11-17] Shop: Test with:\n\n```sh\n# all\n\n- make test\n```",
			"[AGENTS.md:21] Shop > Tools > | Use | Not |: | pnpm | npm |",
			"[AGENTS.md:23] Shop > Tools: 日本語で書く",
			"[AGENTS.md:24] Shop > Tools: 敬語は不要",
		}, got)
	}
}

// A statement that was not found in its own file would be delivered twice, and would open a refresh task at once.
func TestEachStatementOfRealFilesIsFoundAgain(t *testing.T) {
	data, err := os.ReadFile(testenv.Shared(t, "delivery/items.jsonl"))
	require.NoError(t, err)
	files := map[string]string{}
	for line := range strings.Lines(string(data)) {
		files[gjson.Get(line, "repo").Str+"/AGENTS.md"] += gjson.Get(line, "text").Str + "\n\n"
	}
	found, all, long := find(t, files), 0, 0
	require.Len(t, found, len(files))
	for _, file := range found {
		wording := evidence.WordingOf(files[file.Path])
		for _, s := range Statements([]File{file}) {
			assert.True(t, wording.Holds(s.Wording()), "%v: %s", s.Sources, s.Text)
			if all++; len(s.Text) > 1200 {
				long++
			}
		}
	}
	t.Logf("%d files, %d statements, %d of over 1,200 bytes", len(found), all, long)
}
