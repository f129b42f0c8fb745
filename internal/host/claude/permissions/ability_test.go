package permissions

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWhatAToolCanDo(t *testing.T) {
	for tool, want := range map[string][]Ability{
		"Read": {Reads}, "Grep(docs/**)": {Reads}, "Edit(docs/**)": {Writes}, "WebSearch": {Sends}, "Artifact": {Unknown},
		"Bash(gh pr view:*)": {Reads}, "Bash(ls -l)": {Reads}, "Bash": {Unknown}, "Bash(gh pr:*)": {Unknown}, "Bash(ls*)": {Unknown},
		"mcp__mail__list_messages": {Reads}, "mcp__blog__getPost": {Reads}, "mcp__send__get_status": {Reads},
		"mcp__chat__slack_post_message": {Sends}, "mcp__mail__create_draft": {Writes}, "mcp__mail__mark_as_read": {Writes},
		"mcp__mail__deleteMessage": {Deletes}, "mcp__mail__create_and_send": {Sends, Writes}, "mcp__mail__read_and_reply": {Sends},
		"mcp__db__query": {Unknown}, "mcp__shop__find_and_refund": {Unknown},
	} {
		assert.Equal(t, want, ParseRule(tool).Abilities(), tool)
	}
}
