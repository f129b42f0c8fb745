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
	w := newMachine(t)
	w.enter(w.keyOf(w.Root), item.Agent, "reviewer", reviewer, approval.Propose, approval.Approve)
	w.event["agent_type"] = "reviewer"
	w.commands("pass", "gh pr view 12")
	w.commands("deny", "gh pr merge 12", "gh pr view 12 && touch a")
	w.expect("deny", w.call("Agent", fields{"prompt": "help"}))
	w.event["agent_type"] = "somebody-elses"
	w.commands("pass", "gh pr merge 12")
}

func TestAPersonalAgentIsGuardedOnlyWhereItLoads(t *testing.T) {
	w := newMachine(t)
	w.enter(project.Personal, item.Agent, "reviewer", reviewer, approval.Propose, approval.Approve)
	w.Write(".claude/agents/reviewer.md", "somebody's own")
	w.event["agent_type"] = "reviewer"
	w.commands("pass", "gh pr merge 12")
	w.Write(w.Home.ConfigPath(), "agent_home: "+w.Root+"\n")
	w.commands("deny", "gh pr merge 12")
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
		w := newMachine(t)
		key, second, third := w.keyOf(w.Root), strings.Replace(c.text, "Review the", "Check the", 1), c.text+"And more.\n"
		w.enter(key, c.kind, c.id, c.text, approval.Propose, approval.Approve)
		w.enter(key, c.kind, c.id, second, approval.Propose, approval.Approve)
		w.enter(key, c.kind, c.id, third, approval.Propose)
		w.expect("pass", w.call(c.tool, fields{c.argument: c.id}))
		for _, approved := range []string{c.text, "\uFEFF" + strings.ReplaceAll(second, "\n", "\r\n")} {
			w.Write(c.file, approved)
			w.expect("pass", w.call(c.tool, fields{c.argument: c.id}))
		}
		w.Write(c.file, third)
		a := w.call(c.tool, fields{c.argument: c.id})
		w.expect("deny", a)
		assert.Contains(t, a.reason, "/ringi:approve "+c.id)
		w.expect("pass", w.call(c.tool, fields{c.argument: "another"}))
	}
}

func TestWithNoVersionInForceOnlyRingisOwnTextsAreGuarded(t *testing.T) {
	w := newMachine(t)
	const file = ".claude/agents/reviewer.md"
	start := func() answer { return w.call("Agent", fields{"subagent_type": "reviewer"}) }
	w.enter(w.keyOf(w.Root), item.Agent, "reviewer", reviewer, approval.Propose)
	w.Write(file, "somebody's own")
	w.expect("pass", start())
	w.Write(file, reviewer)
	assert.Contains(t, start().reason, "/ringi:approve reviewer")

	w.enter(w.keyOf(w.Root), item.Agent, "reviewer", reviewer, approval.Approve, approval.Retire)
	w.expect("pass", start())
	w.event["agent_type"] = "reviewer"
	w.commands("pass", "gh pr view 12")
	w.commands("deny", "gh pr merge 12")
	w.Write(file, "somebody's own")
	w.commands("pass", "gh pr merge 12")
}
