package mcpserver_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnOfferSaysWhatToDoNext(t *testing.T) {
	const draft = `{"slug": "stock-count", "route": %q, "occasions": ["count the stock", "count the stock"],
		"description": "Counts the stock.", "instructions": "By the case.", "tools": ["Read"]}`
	a := connect(t)
	a.Write(a.Home.Path("notes", "2026-06-08.md"), "- 09:00 [session:aaaaaaaa] 依頼: count the stock\n- 15:00 [session:bbbbbbbb] 依頼: count the stock\n")
	assert.Contains(t, a.refused("offer", draft, "agent"), `add the line "Read" to permissions.allow`)

	a.Write(".claude/settings.json", `{"permissions": {"allow": ["Read"]}}`)
	assert.Regexp(t, `(?s)^Proposed agent stock-count.*AskUserQuestion.*own words.*/ringi:approve personal-data$`, a.call("offer", draft, "agent"))

	a.event.SessionID = "another"
	a.Write(".claude/skills/stock-count/SKILL.md", "Count.")
	assert.Contains(t, a.call("offer", draft, "pointer"), "stock-count covers this work")
}
