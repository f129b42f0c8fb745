package offer_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/agents"
	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/host/claude/permissions"
	"ringi/internal/item"
	"ringi/internal/learning/offer"
	"ringi/internal/review/deciding"
	"ringi/internal/test/testenv"
)

func TestOnlyApprovalWritesTheAgent(t *testing.T) {
	o := newFixture(t)
	o.offer(holding("Read", "Bash(ls docs:*), Read"))
	assert.NoFileExists(t, o.Path(stockFile))

	o.moveTo("2026-06-10")
	outcome := o.decide(approval.Approve, "stock-count")
	assert.Equal(t, `---
name: stock-count
description: Use for inventory questions.
tools: 'Read, Bash(ls docs:*)'
model: inherit
source_notes: [notes/2026-06-09.md, notes/2026-06-09.md]
created_at: 2026-06-09
---
Count by the case.
`, o.Read(stockFile))
	assert.Equal(t, "[fired:2026-06-09 / adopted:2026-06-10 / deleted:-]", o.row("stock-count"))
	assert.Contains(t, outcome.In(lang.Japanese), "「stock-count エージェントで〜して」")
	o.Write(stockFile+".bak", "an edit that restore kept")
	assert.NotContains(t, o.Git("status", "--porcelain", "--untracked-files=all"), "agents")
}

func TestADescriptionStaysText(t *testing.T) {
	const description = "Use when: \"asked\" #1 --- [deleted:2030-01-01]\ntools: Agent"
	o := newFixture(t)
	o.offer(func(d *offer.Draft) { d.Description, d.Instructions = description, "---\ntools: Agent\n---" })
	o.decide(approval.Approve, "stock-count")

	loaded, err := agents.Load(o.Path(stockFile))
	require.NoError(t, err)
	assert.Equal(t, agents.Definition{
		Name: "stock-count", Description: `Use when: "asked" #1 — [deleted:2030-01-01] tools: Agent`, Tools: []string{"Read"},
	}, loaded)
	assert.Equal(t, "[fired:2026-06-09 / adopted:2026-06-09 / deleted:-]", o.row("stock-count"))
}

func TestAnUnsoundAgentDraftIsRefused(t *testing.T) {
	o := newFixture(t)
	o.Write(".claude/settings.json", `{"permissions": {"allow": ["Agent", "Skill", "Bash(claude:*)", "mcp__slack", "WebSearch"]}}`)
	o.Write(permissions.UserFile(o.Home), `{"permissions": {"allow": ["Write"], "ask": ["WebSearch"]}}`)
	for want, change := range map[string]func(*offer.Draft){
		`add the line "Bash(gh pr view:*)" to permissions.allow in ` + o.Path(localSettingsFile): holding("Read", "Bash(gh pr view:*)"),

		`"Bash" is not allowed`:                holding("Bash"),
		`"Write" is not allowed`:               holding("Write"),
		`"WebSearch" is under permissions.ask`: holding("WebSearch"),
		`"Agent" can start another`:            holding("Read", "Agent"),
		`"Skill" can start another`:            holding("Skill"),
		`"Bash(claude -p:*)" can start`:        holding("Bash(claude -p:*)"),
		`"mcp__slack" is not one MCP tool`:     holding("mcp__slack"),
		`"*" is not a tool`:                    holding("*"),
		"at least one tool":                    holding(),
		"is not among the person's requests":   citing(stockRequest, "reorder the labels"),
		"more often than it was asked":         citing(stockRequest, stockRequest),
		"taken: Claude Code":                   named("explore", "inventory"),
		"cannot be an id":                      named("../stock", "inventory"),
		`the model cannot be "opus"`:           func(d *offer.Draft) { d.Model = "opus" },
		"description is missing":               func(d *offer.Draft) { d.Description = " " },
	} {
		assert.Contains(t, o.refusal(change), want)
	}
	assert.Empty(t, o.waiting())
}

func TestRealSettingsGiveAnAgentWhatTheyAllowAndNoMore(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(testenv.Shared(t, "real/settings"), "*.json"))
	require.NoError(t, err)
	granted := 0
	for _, file := range files {
		o := newFixture(t)
		o.Write(localSettingsFile, o.Read(file))
		settings, err := permissions.Load(o.Home, o.Root)
		require.NoError(t, err)
		assert.Contains(t, o.refusal(holding("mcp__warehouse__count")), "is not allowed", file)
		for _, rule := range settings.Allowed() {
			_, err := o.try(holding(rule.String()))
			if rule.Grantable() != nil || len(settings.Gaps(permissions.List{rule})) > 0 {
				assert.Error(t, err, "%s: %s", file, rule)
			} else if assert.NoError(t, err, "%s: %s", file, rule) {
				granted++
			}
		}
	}
	assert.Positive(t, granted)
}

func TestAToolWithdrawnBeforeTheAnswerStopsTheApproval(t *testing.T) {
	o := newFixture(t)
	o.offer()
	workspace := o.workspace()
	view, err := deciding.Show(workspace, approval.Approve, "stock-count", "")
	require.NoError(t, err)
	o.Write(localSettingsFile, `{"permissions": {"allow": ["Read"], "deny": ["Read"]}}`)

	_, err = deciding.Decide(workspace, approval.PersonAt(o.Home, approval.Terminal, ""), "", view.Decision)
	require.ErrorContains(t, err, "permissions.deny")
	assert.NoFileExists(t, o.Path(stockFile))
}

func TestAnAgentIsNeverWrittenOverOrThroughAnythingElse(t *testing.T) {
	const theirs = "---\nname: stock-count\ndescription: Theirs\n---\n"
	link := func(o *fixture, target, path string) {
		require.NoError(t, os.MkdirAll(filepath.Dir(o.Path(path)), 0o700))
		if err := os.Symlink(target, o.Path(path)); err != nil {
			t.Skip(err)
		}
	}
	for name, prepare := range map[string]func(*fixture){
		"someone's file":           func(o *fixture) { o.Write(stockFile, theirs) },
		"someone's notes":          func(o *fixture) { o.Write(stockFile, "to do") },
		"the name in another file": func(o *fixture) { o.Write(".claude/agents/team/a.md", theirs) },
		"the user's own agent":     func(o *fixture) { o.Write(filepath.Join(agents.DirOfUser(o.Home), "a.md"), theirs) },
		"a link to nowhere":        func(o *fixture) { link(o, o.Path("elsewhere.md"), stockFile) },
		"a link to ~/.claude": func(o *fixture) {
			o.Write(filepath.Join(agents.DirOfUser(o.Home), ".keep"), "")
			link(o, agents.DirOfUser(o.Home), ".claude/agents")
		},
	} {
		o := newFixture(t)
		prepare(o)
		assert.Regexp(t, "is taken|every project", o.refusal(), name)
	}
}

func TestWithAnAgentHomeAgentsAreOfferedOnlyThere(t *testing.T) {
	o := newFixture(t)
	o.Write(o.Home.ConfigPath(), "agent_home: "+filepath.Dir(o.Write(filepath.Join(o.Home.User, "agents", ".keep"), "")))
	assert.Contains(t, o.refusal(), "agents are offered only in")

	o.Write(o.Home.ConfigPath(), "agent_home: "+o.Root)
	o.offer()
}

func TestARevisionChangesOnlyWhatItNames(t *testing.T) {
	o := newFixture(t)
	o.from.Session = "one-pause"
	o.offer()
	o.offer(func(d *offer.Draft) { *d = offer.Draft{Slug: "stock-count", Model: "Sonnet"} })
	o.offer(func(d *offer.Draft) { *d = offer.Draft{Slug: "shelf-count", Domain: "Inventory"} })
	assert.Equal(t, []item.ID{"shelf-count"}, o.waiting())

	o.decide(approval.Approve, "shelf-count")
	assert.Regexp(t, `(?s)name: shelf-count\n.*model: sonnet\n.*Count by the case`, o.Read(".claude/agents/shelf-count.md"))
	roster, err := agents.Open(o.Home, o.Project())
	require.NoError(t, err)
	assert.Equal(t, 1, roster.Stats().Fired)
}

func TestThePersonalDataRuleIsOfferedUntilItIsDecided(t *testing.T) {
	assert.True(t, newFixture(t).offer().Caution.IsZero())

	o := fixtureWithoutRule(t)
	assert.Contains(t, o.summaryOf(o.offer().ID), "/ringi:approve personal-data")

	o.decide(approval.Reject, "personal-data")
	assert.Contains(t, o.offer().Caution.In(lang.English), "/ringi:revert personal-data 1")
	assert.Equal(t, []item.ID{"stock-count"}, o.waiting())
}

func TestABrokenAgentWithNoApprovedVersionIsRegeneratedByANewProposal(t *testing.T) {
	const broken = "---\nname: stock-count\nsource_notes:\n  - .belta/notes/2026-05-08.md\n---\nCount.\n"
	o := newFixture(t)
	o.Write(o.Home.Path("agents", "AGENTS.md"), "- [stock-count](stock-count.md) — Counts [fired:2026-05-12 / adopted:2026-05-12 / deleted:-]\n")
	o.Write(stockFile, broken)
	o.offer(citing())
	assert.Equal(t, broken, o.Read(stockFile))

	o.decide(approval.Approve, "stock-count")
	assert.Contains(t, o.Read(stockFile), "source_notes: [notes/2026-05-08.md]")
	assert.Equal(t, broken, o.Read(stockFile+".bak"))
	assert.Equal(t, "[fired:2026-05-12 / adopted:2026-05-12 / deleted:-]", o.row("stock-count"))
}
