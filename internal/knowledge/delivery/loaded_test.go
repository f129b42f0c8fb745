package delivery

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"ringi/internal/host"
	"ringi/internal/item"
)

func TestLinesThatTheClientLoadsAreNotSentAgain(t *testing.T) {
	w := newFixture(t)
	w.Write("AGENTS.md", "- Use pnpm.\n- Test first.\n")
	w.Write("GEMINI.md", "Prices are in sen.\n")
	w.approve(
		w.item(item.Rule, "pnpm", "source: AGENTS.md:1\nforbid: [{command: npm ci, instead: Use pnpm.}]", "Use pnpm."),
		w.item(item.Rule, "tested", "title: Test first\nsource: AGENTS.md:2\nrequire: [{run: make test, before: stop}]", "Test first."),
		w.item(item.Memory, "sen", "source: GEMINI.md:1", "Prices are in sen."),
	)
	c := w.conversation("a")
	told := c.start("startup") + c.ask("use pnpm, and test first")
	assert.NotContains(t, told, "pnpm")
	assert.NotContains(t, told, "Test first")
	assert.Contains(t, told, "make test")
	assert.Contains(t, told, "Prices are in sen.", "Claude Code does not load that file")

	w.Write("AGENTS.md", "# Moved\n\nTest first.\n\n- Use pnpm. Or npm.\n")
	told = c.start("compact")
	assert.Contains(t, told, "Use pnpm.")
	assert.NotContains(t, told, "Test first")

	w.Write("CLAUDE.md", "AGENTS.md is no longer loaded.\n")
	assert.Contains(t, w.conversation("b").start("startup"), "Test first")
}

func TestAFolderOrRulesFileIsLoadedOnlyByARead(t *testing.T) {
	w := newFixture(t)
	w.Write("db/CLAUDE.md", "Name each index.\n")
	w.Write(".claude/rules/sql.md", "---\npaths:\n  - \"**/*.{sql,ddl}\"\n---\nKeywords are in capitals.\n")
	w.Write("db/a.sql", "")
	w.approve(
		w.item(item.Rule, "index", "scope: db/**\nsource: db/CLAUDE.md:1", "Name each index."),
		w.item(item.Rule, "capitals", "scope: '**/*.sql'\nsource: .claude/rules/sql.md:5", "Keywords are in capitals."),
	)
	reader, writer := w.conversation("a"), w.conversation("b")
	reader.start("startup")
	writer.start("startup")
	assert.Empty(t, reader.read("db/a.sql"))
	told := writer.use("Bash", fields{"command": "cat db/a.sql"})
	assert.Contains(t, told, "Name each index.")
	assert.Contains(t, told, "Keywords are in capitals.")
}

func TestLinesAreNotSentAfterAnEarlierReadOrAnExportLoadedThem(t *testing.T) {
	w := newFixture(t)
	w.Write("db/CLAUDE.md", "Name each index.\n")
	w.Write("db/a.sql", "")
	w.Write("GEMINI.md", "Prices are in sen.\n")
	w.Write(".claude/rules/ringi/sen.md", "## Note: Prices\n\nPrices are in sen.\n")
	w.approve(
		w.item(item.Rule, "index", "scope: db/new/**\nsource: db/CLAUDE.md:1", "Name each index."),
		w.item(item.Memory, "sen", "source: GEMINI.md:1", "Prices are in sen."),
	)
	c := w.conversation("a")
	assert.NotContains(t, c.start("startup"), "Prices")
	c.read("db/a.sql")
	assert.Empty(t, c.ask("add db/new/b.sql"))
	c.start("compact")
	assert.Contains(t, c.ask("add db/new/b.sql"), "Name each index.")
}

func TestLinesThatTheClientOmitsAreSent(t *testing.T) {
	const statement = "Prices are in sen."
	w := newFixture(t)
	w.Write("CLAUDE.md", "@docs/money.md\n")
	w.Write("docs/money.md", statement+"\n")
	w.Write(".claude/agents/a.md", "---\nname: informed\nomitClaudeMd: false\n---\n")
	w.Write(".claude/agents/team/b.md", "---\r\nname: \"bare\"\r\nomitClaudeMd: true\r\n---\r\n")
	w.approve(w.item(item.Memory, "sen", "source: docs/money.md:1", statement))

	for kind, sent := range map[string]bool{"general-purpose": false, "informed": false, "bare": true, "Explore": true, "kit:helper": true} {
		told := w.conversation("s").send(host.SubagentStart, fields{"agent_id": strings.ReplaceAll(kind, ":", "-"), "agent_type": kind})
		assert.Equal(t, sent, strings.Contains(told, statement), kind)
	}
	for glob, sent := range map[string]bool{
		"**/CLAUDE.md": true, "**/docs/**": true, w.Path("CLAUDE.md"): true, "**/@(CLAUDE|AGENTS).md": true, "**/vendor/CLAUDE.md": false,
	} {
		w.Write(".claude/settings.local.json", fmt.Sprintf(`{"claudeMdExcludes": [%q]}`, glob))
		assert.Equal(t, sent, strings.Contains(w.conversation("s").start("clear"), statement), glob)
	}
	w.Home.Env = w.Home.Env.With("CLAUDE_CODE_DISABLE_CLAUDE_MDS", "1")
	w.Write(".claude/settings.local.json", "{}")
	assert.Contains(t, w.conversation("s").start("clear"), statement)
}
