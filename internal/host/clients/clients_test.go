package clients_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/base/home"
	"ringi/internal/host"
	"ringi/internal/host/clients"
)

// senders has an event of each shape, with the name of the client that sends it.
var senders = map[string]string{
	`{"hook_event_name":"SessionStart","transcript_path":"/u/.claude/projects/p/1.jsonl","model":"m"}`:      "Claude Code",
	`{"hook_event_name":"PreToolUse","tool_name":"mcp__a__b","tool_input":{"timestamp":1,"turn_id":1}}`:     "Claude Code",
	`{"hook_event_name":"SessionStart","transcript_path":"/u/.codex/sessions/rollout-1.jsonl"}`:             "Codex",
	`{"hook_event_name":"SessionStart","transcript_path":null,"model":"m"}`:                                 "Codex",
	`{"hook_event_name":"PreToolUse","turn_id":"1","tool_name":"apply_patch","tool_input":{"command":""}}`:  "Codex",
	`{"hook_event_name":"PostToolUse","timestamp":"t","tool_name":"Bash","tool_result":{}}`:                 "Copilot CLI",
	`{"timestamp":1,"toolName":"a-b","toolArgs":"{}"}`:                                                      "Copilot CLI",
	`{"timestamp":1,"agentName":"a","transcriptPath":"/u/.copilot/session-state/1/events.jsonl"}`:           "Copilot CLI",
	`{"hook_event_name":"AfterTool","tool_name":"run_shell_command","tool_response":{"llmContent":""}}`:     "Gemini CLI",
	`{"hook_event_name":"SessionEnd","timestamp":"t","transcript_path":"/u/.gemini/chats/session-1.jsonl"}`: "Gemini CLI",
	`{"hook_event_name":"preToolUse","conversation_id":"1"}`:                                                "",
	`{"hook_event_name":"PreToolUse","timestamp":"t","transcript_path":"/u/other.json"}`:                    "",
}

func TestAnEventShowsItsSenderEvenInsideAnotherClient(t *testing.T) {
	outer := home.Env{"CLAUDECODE=1", "CLAUDE_CODE_SESSION_ID=outer", "CODEX_THREAD_ID=outer", "COPILOT_CLI=1", "GEMINI_CLI=1"}
	for event, want := range senders {
		for _, env := range []home.Env{nil, outer} {
			sender := clients.Sender(env, host.InputOf(gjson.Parse(event)), true)
			assert.Equal(t, want, sender.Name(), event)
			assert.Equal(t, want == "", clients.IsUnknown(sender), event)
		}
	}
}

func TestOnlyClaudeCodeCanSayThatAPersonIsThere(t *testing.T) {
	env := home.Env{"CLAUDECODE=1", "CLAUDE_CODE_SESSION_ATTENDED=1"}
	for event, name := range senders {
		assert.Equal(t, name == "Claude Code", clients.Sender(env, host.InputOf(gjson.Parse(event)), true).Session(env).Attended, event)
	}
}

func TestTheServerFindsTheIDThatTheHookSaw(t *testing.T) {
	for event, meta := range map[string]map[string]any{
		`{"turn_id":"1","tool_use_id":"call_9","tool_name":"mcp__ringi__search"}`:                                {"callId": "call_9"},
		`{"hook_event_name":"PreToolUse","timestamp":"t","tool_name":"ringi-search","tool_input":{"query":"é"}}`: {"progressToken": 1},
		`{"hook_event_name":"BeforeTool","tool_name":"mcp_ringi_search","tool_input":{"wait_for_previous":true,"query":"é"},
			"mcp_context":{"server_name":"ringi","tool_name":"search"}}`: nil,
	} {
		raw := host.InputOf(gjson.Parse(event))
		call := clients.Sender(nil, raw, true).DecodeEvent(raw).Tool
		assert.True(t, call.IsOwn(), event)
		assert.Equal(t, call.ID, clients.CallID(meta, "search", []byte(`{"query":"\u00e9"}`)), event)
		assert.NotEqual(t, call.ID, clients.CallID(nil, "search", []byte(`{"query":"other"}`)), event)
	}
}

func FuzzEveryClientReadsAnyEventAndAnySettings(f *testing.F) {
	for event := range senders {
		f.Add(event)
	}
	f.Add("[features]\nhooks = false\nRINGI_HOME=1 // a")
	f.Fuzz(func(t *testing.T, text string) {
		for _, client := range clients.All() {
			event := client.DecodeEvent(host.InputOf(gjson.Parse(text)))
			reply, err := client.EncodeReply(event, host.Reply{Decision: host.Deny, Reason: "why"})
			require.NoError(t, err)
			assert.Contains(t, reply, `"deny"`)
			for _, file := range []string{"config.toml", "settings.json", ".env"} {
				found, _ := client.ReadSwitches(file, text)
				assert.Empty(t, found.Weakens(found), "a file that stays as it is weakens nothing")
			}
		}
	})
}
