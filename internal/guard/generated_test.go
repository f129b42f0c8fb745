package guard_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"ringi/internal/approval"
	"ringi/internal/base/project"
	"ringi/internal/item"
)

const reviewer = `---
name: reviewer
description: Reviews pull requests
tools: Read, Bash(gh pr view:*)
model: sonnet
source_notes: [notes/2026-06-04.md, notes/2026-06-05.md]
created_at: 2026-06-09
---
Review the pull request.
`

func TestAGeneratedAgentKeepsToItsTools(t *testing.T) {
	m := newMachine(t)
	m.record(m.keyOf(m.Root), item.Agent, "reviewer", reviewer, approval.Propose, approval.Approve)
	m.event["agent_type"] = "reviewer"
	m.expectCommands("pass", "gh pr view 12")
	m.expectCommands("deny", "gh pr merge 12", "gh pr view 12 && touch a")
	m.expect("deny", m.call("Agent", fields{"prompt": "help"}))
	m.event["agent_type"] = "somebody-elses"
	m.expectCommands("pass", "gh pr merge 12")
}

func TestAPersonalAgentIsGuardedOnlyWhereItLoads(t *testing.T) {
	m := newMachine(t)
	m.record(project.Personal, item.Agent, "reviewer", reviewer, approval.Propose, approval.Approve)
	m.Write(".claude/agents/reviewer.md", "the user's own")
	m.event["agent_type"] = "reviewer"
	m.expectCommands("pass", "gh pr merge 12")
	m.Write(m.Home.ConfigPath(), "agent_home: "+m.Root+"\n")
	m.expectCommands("deny", "gh pr merge 12")
}

func TestOnlyAVersionThatWasApprovedCanBeCalled(t *testing.T) {
	const skill = "---\nname: release\ndescription: Cuts a release\n---\nReview the tag.\n"
	for _, c := range []struct {
		kind           item.Kind
		id, text, file string
		tool, argument string
	}{
		{item.Agent, "reviewer", reviewer, ".claude/agents/reviewer.md", "Agent", "subagent_type"},
		{item.Skill, "release", skill, ".claude/skills/release/SKILL.md", "Skill", "skill"},
	} {
		m := newMachine(t)
		key, second, third := m.keyOf(m.Root), strings.Replace(c.text, "Review the", "Check the", 1), c.text+"And more.\n"
		m.record(key, c.kind, c.id, c.text, approval.Propose, approval.Approve)
		m.record(key, c.kind, c.id, second, approval.Propose, approval.Approve)
		m.record(key, c.kind, c.id, third, approval.Propose)
		m.expect("pass", m.call(c.tool, fields{c.argument: c.id}))
		for _, approved := range []string{c.text, "\uFEFF" + strings.ReplaceAll(second, "\n", "\r\n")} {
			m.Write(c.file, approved)
			m.expect("pass", m.call(c.tool, fields{c.argument: c.id}))
		}
		m.Write(c.file, third)
		a := m.call(c.tool, fields{c.argument: c.id})
		m.expect("deny", a)
		assert.Contains(t, a.reason, "/ringi:approve "+c.id)
		m.expect("pass", m.call(c.tool, fields{c.argument: "another"}))
	}
}

func TestWithNoVersionInForceOnlyRingisOwnTextsAreGuarded(t *testing.T) {
	m := newMachine(t)
	const file = ".claude/agents/reviewer.md"
	start := func() answer { return m.call("Agent", fields{"subagent_type": "reviewer"}) }
	m.record(m.keyOf(m.Root), item.Agent, "reviewer", reviewer, approval.Propose)
	m.Write(file, "the user's own")
	m.expect("pass", start())
	m.Write(file, reviewer)
	assert.Contains(t, start().reason, "/ringi:approve reviewer")

	m.record(m.keyOf(m.Root), item.Agent, "reviewer", reviewer, approval.Approve, approval.Retire)
	assert.Contains(t, start().reason, "/ringi:revert reviewer", "a retired text that is put back does not run")
	m.event["agent_type"] = "reviewer"
	m.expectCommands("deny", "gh pr view 12")
	m.Write(file, "the user's own")
	m.expectCommands("pass", "gh pr merge 12")
}
