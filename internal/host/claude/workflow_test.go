package claude_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"ringi/internal/host/claude"
)

func TestWhichCallsMayStartAnAgent(t *testing.T) {
	for _, c := range []struct {
		tool, input string
		want        bool
	}{
		{"Agent", `{"subagent_type": "pr_digest"}`, true},
		{"Agent", `{"subagent_type": "PR Digest"}`, true},
		{"Agent", `{"subagent_type": "ＰＲ–digest"}`, true},
		{"Agent", `{"subagent_type": "pr.digest"}`, false},
		{"Workflow", `{"script": "agent('x', {agentType: 'PRdigest'})"}`, true},
		{"Workflow", `{"script": "agent('x', {agentType: 'Explore', model: 'haiku'}); agent('y')"}`, false},
		{"Workflow", `{"script": "agent('x', {agentType: 'pr' + rest})"}`, true},
		{"Workflow", `{"script": "agent('x', {agentType})"}`, true},
		{"Workflow", `{"script": "agent('x')", "scriptPath": "w.js"}`, true},
		{"Workflow", `{"name": "saved"}`, true},
	} {
		assert.Equal(t, c.want, claude.Client{}.DecodeCall(c.tool, gjson.Parse(c.input)).MayStart("pr-digest"), c.input)
	}
}
