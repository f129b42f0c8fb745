package claude_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/base/home"
	"ringi/internal/host"
	"ringi/internal/host/claude"
)

func decode(event string) host.Event {
	return claude.Client{}.DecodeEvent(host.InputOf(gjson.Parse(event)))
}

func TestEachToolIsDecodedIntoWhatItDoes(t *testing.T) {
	for _, c := range []struct {
		tool, input string
		want        host.Call
	}{
		{"Bash", `{"command":"ls","command":"make"}`, host.Call{Command: host.Command{Shell: host.Bash, Line: "make"}}},
		{"Monitor", `{"command":"make"}`, host.Call{Command: host.Command{Shell: host.Bash, Line: "make", Background: true}}},
		{"PowerShell", `{"command":"dir","run_in_background":true}`, host.Call{Command: host.Command{Shell: host.PowerShell, Line: "dir", Background: true}}},
		{"Read", `{"file_path":"a"}`, host.Call{Target: "a", Shows: host.Excerpt{Path: "a"}, Accesses: []host.Access{{Operation: host.Read, Path: "a"}}}},
		{"Grep", `{"glob":"*.go,*.md *.{c,h}"}`, host.Call{Accesses: []host.Access{{Operation: host.Read, Path: ".", Globs: []string{"*.go", "*.md", "*.{c,h}"}}}}},
		{"Glob", `{"path":"src","pattern":"*.go"}`, host.Call{Accesses: []host.Access{{Operation: host.List, Path: "src", Globs: []string{"*.go"}}}}},
		{"Write", `{"file_path":"a","content":"x"}`, host.Call{Target: "a", Accesses: []host.Access{{Operation: host.Write, Path: "a", Content: "x"}}}},
		{"MultiEdit", `{"file_path":"a","edits":[{"old_string":"x","new_string":"y","replace_all":true}]}`, host.Call{
			Target: "a", Accesses: []host.Access{{Operation: host.Edit, Path: "a", Replacements: []host.Replacement{{Old: "x", New: "y", All: true}}}},
		}},
		{"NotebookEdit", `{"notebook_path":"n","cell_id":"c","new_source":"x","edit_mode":"insert"}`, host.Call{
			Target: "n", Accesses: []host.Access{{Operation: host.EditCell, Path: "n", Cell: host.CellEdit{ID: "c", Source: "x", Insert: true}}},
		}},
		{"mcp__disk__move_file", `{"source":"/a","destination":"/b"}`, host.Call{
			Accesses: []host.Access{{Operation: host.Move, Path: "/a", To: "/b", FromServer: true}},
		}},
		{"WebFetch", `{"url":"https://example.com"}`, host.Call{URL: "https://example.com"}},
		{"Task", `{"description":"a","prompt":"b"}`, host.Call{Subagent: host.Subagent{Type: "general-purpose", Task: "a\nb"}}},
		{"Skill", `{"skill":" /deploy"}`, host.Call{Skill: "deploy"}},
		{"CronCreate", `{"prompt":"later"}`, host.Call{Schedules: "later"}},
		{"AskUserQuestion", `{"questions":[{"question":"q","header":"h","options":[{"label":"l"}]}],"answers":{"q":"l"}}`, host.Call{
			Questions: []host.Question{{Text: "q", Header: "h", Options: []host.Option{{Label: "l"}}, Answer: "l"}}, SelfAnswers: true,
		}},
		{"SomethingNew", `{"command":"ls"}`, host.Call{}},
	} {
		c.want.Name, c.want.Input = c.tool, host.InputOf(gjson.Parse(c.input))
		assert.Equal(t, c.want, claude.Client{}.DecodeCall(c.tool, gjson.Parse(c.input)), c.tool)
	}
}

func TestTheResultIsDecodedWhateverTheOrderOfTheFields(t *testing.T) {
	call := decode(`{"tool_response":{"backgroundTaskId":"b","bashEditDiff":{"files":[{"filePath":"/a"}]}},
		"duration_ms":1500,"tool_input":{"command":"make"},"tool_use_id":"t","tool_name":"Bash"}`).Tool
	assert.Equal(t, "t", call.ID)
	assert.True(t, call.Command.Background)
	assert.Equal(t, host.Result{Duration: 1500 * time.Millisecond, Changed: []string{"/a"}}, call.Result)
}

func TestTheMeaningOfSourceDependsOnTheEvent(t *testing.T) {
	for source, want := range map[string]host.Start{"startup": host.Fresh, "clear": host.Fresh, "resume": host.Resumed, "compact": host.Compacted} {
		assert.Equal(t, want, decode(`{"hook_event_name":"SessionStart","source":"`+source+`"}`).Start, source)
	}
	for source, want := range map[string]bool{"": false, "user": false, "schedule_wakeup": true} {
		assert.Equal(t, want, decode(`{"hook_event_name":"UserPromptSubmit","source":"`+source+`"}`).Automatic, source)
	}
	for source, want := range map[string]string{"project_settings": "/a", "skills": ""} {
		assert.Equal(t, want, decode(`{"hook_event_name":"ConfigChange","file_path":"/a","source":"`+source+`"}`).SettingsFile, source)
	}
}

func TestInAutoModeOnlyTheTerminalClientAsks(t *testing.T) {
	asks := func(entrypoint, mode string) bool {
		return claude.Client{}.Capabilities(home.Env{"CLAUDE_CODE_ENTRYPOINT=" + entrypoint}, decode(`{"permission_mode":"`+mode+`"}`)).Ask
	}
	assert.True(t, asks("cli", "auto"))
	assert.True(t, asks("sdk-cli", "default"))
	assert.False(t, asks("sdk-cli", "auto"))
}

func TestReplacingAQuestionKeepsTheOthersAsTheyWereSent(t *testing.T) {
	event := decode(`{"hook_event_name":"PreToolUse","tool_name":"AskUserQuestion",
		"tool_input":{"questions":[{"question":"a","new_field":1},{"question":"b","new_field":2}],"metadata":3}}`)
	out, err := claude.Client{}.EncodeReply(event, host.Reply{Questions: map[int]host.Question{
		1: {Text: "real", Header: "ringi", Options: []host.Option{{Label: "No", Description: "Later"}}},
	}})
	require.NoError(t, err)
	assert.JSONEq(t, `{"hookSpecificOutput":{"hookEventName":"PreToolUse","updatedInput":{"metadata":3,"questions":[{"question":"a","new_field":1},
		{"question":"real","header":"ringi","multiSelect":false,"options":[{"label":"No","description":"Later"}]}]}}}`, out)
}

func FuzzDecodeEvent(f *testing.F) {
	f.Add(`{"tool_name":"MultiEdit","tool_input":{"file_path":"a","edits":[{"old_string":"x"},1]}}`)
	f.Add(`{"tool_name":"mcp__","tool_input":[1],"session_crons":[{"prompt":"p"}]}`)
	f.Add(`{"tool_name":"AskUserQuestion","tool_response":{"questions":[{"question":"q"}],"answers":{"q":"a"}}}`)
	f.Fuzz(func(t *testing.T, raw string) {
		out, err := claude.Client{}.EncodeReply(decode(raw), host.Reply{Decision: host.Deny, Reason: "no"})
		require.NoError(t, err)
		assert.Equal(t, "deny", gjson.Get(out, "hookSpecificOutput.permissionDecision").Str)
	})
}
