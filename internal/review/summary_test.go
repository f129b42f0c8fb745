package review_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/review"
)

func viewOf(t *testing.T, kind item.Kind, text string) review.View {
	t.Helper()
	it, err := item.Parse(kind, "x", "x.md", []byte(text))
	require.NoError(t, err)
	return review.View{Decision: review.Decision{ID: "x", Kind: kind}, Item: it}
}

func agentText(tools string) string {
	return "---\nname: x\ndescription: Sums up the orders.\ntools: " + tools + "\nsource_notes: [notes/2026-06-01.md, notes/2026-06-08.md]\n---\nDo it.\n"
}

func TestARulesSummaryHasItsScopeAndEveryCondition(t *testing.T) {
	v := viewOf(t, item.Rule, `---
title: No unwrap
scope: ["src/**", "!src/gen/**"]
on: {commands: [cargo add], topics: [errors]}
priority: high
forbid:
  - {content: unwrap, in: code, unless: SAFETY, branch: [main], instead: Return it.}
---
`)
	summary := v.Summary().In(lang.English)
	for _, part := range []string{
		`A rule for Claude to follow: "No unwrap"`, v.Item.Constraints[0].Effect().In(lang.English), "SAFETY", "`main`", "Enforced",
		"Scope: only `src/**`", "Left out of the scope: `src/gen/**`", "`cargo add`", "`errors`", "before other items", "this project",
	} {
		assert.Contains(t, summary, part)
	}
}

func TestEveryKindThatIsDeliveredOrLoadedHasALeadOfItsOwn(t *testing.T) {
	for kind, lead := range map[item.Kind]string{item.Memory: "A fact", item.Pattern: "A fact", item.Preference: "A preference"} {
		assert.Contains(t, viewOf(t, kind, titled("Tabs")).Summary().Lead.In(lang.English), lead)
	}
	skill := viewOf(t, item.Skill, "---\nname: x\ndescription: Closes the month.\n---\nDo it.\n")
	assert.Equal(t, "A procedure that Claude can follow, the skill x: \"Closes the month.\"\n- It is for this project.", skill.Summary().In(lang.English))
}

func TestAnAgentsSummaryPutsTheGravestAbilityFirst(t *testing.T) {
	v := viewOf(t, item.Agent, agentText("Read, mcp__mail__delete_message, mcp__mail__send_message"))
	v.Offer.Work = "order digest"
	assert.Equal(t, `"order digest" keeps coming up (2 times). The agent x would take this work over.
- It can SEND with the connector `+"`mail: send_message`"+`
- It can DELETE with the connector `+"`mail: delete_message`"+`
- It can read files
- It has no other tools. What a connector's tool does is judged by its name.`, v.Summary().In(lang.English))
	assert.Equal(t, "It can SEND / It can DELETE", v.Risks().In(lang.English))
}

func TestAChangeToAnAgentMarksTheToolsThatItGains(t *testing.T) {
	v := viewOf(t, item.Agent, agentText("Read, Write"))
	v.Before, v.Offer.Stage = agentText("Read"), review.ChangedAgent
	assert.Contains(t, v.Summary().In(lang.English), "which you already use. After the change:\n- It can WRITE files (new)\n- It can read files\n")
}
