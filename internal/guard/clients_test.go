package guard_test

import (
	"cmp"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"ringi/internal/approval"
	"ringi/internal/item"
	"ringi/internal/test/testenv"
)

// A translator gives the event with which another client would make a call of Claude Code's, or nil if it has no such tool.
type translator func(m *machine, tool string, in gjson.Result) fields

func toolEvent(tool string, input any) fields { return fields{"tool_name": tool, "tool_input": input} }

// asPatch is the patch that makes the same change as a Write or an Edit. It replaces the whole lines that differ.
func asPatch(m *machine, tool string, in gjson.Result) string {
	marked := func(mark string, lines []string) string { return mark + strings.Join(lines, "\n"+mark) + "\n" }
	linesOf := func(s string) []string { return strings.Split(strings.TrimSuffix(s, "\n"), "\n") }
	path := in.Get("file_path").Str
	section := "*** Add File: " + path + "\n" + marked("+", linesOf(in.Get("content").Str))
	if tool == "Edit" {
		data, _ := os.ReadFile(m.Path(path)) // an edit may create its file
		before, count := strings.ReplaceAll(string(data), "\r\n", "\n"), 1
		if in.Get("replace_all").Bool() {
			count = -1
		}
		old, added := linesOf(before), linesOf(strings.Replace(before, in.Get("old_string").Str, in.Get("new_string").Str, count))
		same := 0
		for same < min(len(old), len(added))-1 && old[same] == added[same] {
			same++
		}
		section = "*** Update File: " + path + "\n@@\n" + marked("-", old[same:]) + marked("+", added[same:]) + "*** End of File\n"
	}
	return "*** Begin Patch\n" + section + "*** End Patch\n"
}

func toCodex(m *machine, tool string, in gjson.Result) (event fields) {
	switch {
	case tool == "Bash" || tool == "Monitor":
		event = toolEvent("Bash", fields{"command": in.Get("command").Str})
	case tool == "Write" || tool == "Edit":
		event = toolEvent("apply_patch", fields{"command": asPatch(m, tool, in)})
	case tool == "Read":
		event = toolEvent("view_image", fields{"path": in.Get("file_path").Str})
	case strings.HasPrefix(tool, "mcp__"):
		event = toolEvent(strings.ReplaceAll(tool, "-", "_"), in.Value())
	default:
		return nil
	}
	event["turn_id"] = "turn"
	return event
}

func toCopilot(_ *machine, tool string, in gjson.Result) (event fields) {
	switch path := in.Get("file_path").Str; {
	case tool == "Bash" || tool == "Monitor":
		event = toolEvent("Bash", fields{"command": in.Get("command").Str, "description": "run"})
	case tool == "Write":
		event = toolEvent(tool, fields{"path": path, "file_text": in.Get("content").Str})
	case tool == "Edit" && !in.Get("replace_all").Bool():
		event = toolEvent(tool, fields{"path": path, "old_str": in.Get("old_string").Str, "new_str": in.Get("new_string").Str})
	case tool == "Read":
		event = toolEvent(tool, fields{"path": path})
	case tool == "WebFetch":
		event = toolEvent(tool, fields{"url": in.Get("url").Str})
	case strings.HasPrefix(tool, "mcp__"):
		event = toolEvent(strings.Replace(strings.TrimPrefix(tool, "mcp__"), "__", "-", 1), in.Value())
	default:
		return nil
	}
	event["timestamp"] = "2026-06-09T10:00:00.000Z"
	return event
}

func toCopilotPatch(m *machine, tool string, in gjson.Result) fields {
	if tool != "Write" && tool != "Edit" {
		return nil
	}
	return fields{"tool_name": "Edit", "tool_input": asPatch(m, tool, in), "timestamp": "2026-06-09T10:00:00.000Z"}
}

func toGemini(_ *machine, tool string, in gjson.Result) (event fields) {
	switch {
	case tool == "Bash" || tool == "Monitor":
		event = toolEvent("run_shell_command", fields{"command": in.Get("command").Str})
	case tool == "Write" || tool == "Read":
		event = toolEvent(strings.ToLower(tool)+"_file", in.Value())
	case tool == "Edit":
		event = toolEvent("replace", fields{
			"file_path": in.Get("file_path").Str, "instruction": "change", "allow_multiple": in.Get("replace_all").Bool(),
			"old_string": in.Get("old_string").Str, "new_string": in.Get("new_string").Str,
		})
	case tool == "WebFetch":
		event = toolEvent("web_fetch", fields{"prompt": in.Get("prompt").Str + " " + in.Get("url").Str})
	case strings.HasPrefix(tool, "mcp__"):
		server, name, _ := strings.Cut(strings.TrimPrefix(tool, "mcp__"), "__")
		event = toolEvent("mcp_"+server+"_"+name, in.Value())
		event["mcp_context"] = fields{"server_name": server, "tool_name": name}
	default:
		return nil
	}
	event["hook_event_name"] = "BeforeTool"
	return event
}

// verdictIn sends a call, and reads the verdict as its client does. Gemini CLI gets a warning only after the call.
func (m *machine) verdictIn(event fields) string {
	a := m.send(event)
	if event["hook_event_name"] != "BeforeTool" {
		return a.verdict
	}
	if a.raw != "" {
		return gjson.Get(a.raw, "decision").Str
	}
	after := maps.Clone(event)
	after["hook_event_name"] = "AfterTool"
	return m.send(after).verdict
}

func TestThePublicCasesGetTheSameVerdictsInEveryClient(t *testing.T) {
	data, err := os.ReadFile(testenv.Shared(t, "guard/cases.json"))
	require.NoError(t, err)
	if os.PathSeparator == '\\' {
		t.Skip("the cases' commands are for Bash")
	}
	suite, tried := gjson.ParseBytes(data), map[string]int{}
	for _, c := range suite.Get("cases").Array() {
		m := newMachine(t)
		t.Chdir(m.Root)
		for path, content := range c.Get("files").Map() {
			m.Write(path, content.Str)
		}
		for link, target := range c.Get("symlinks").Map() {
			m.link(link, m.Path(target.Str))
		}
		m.event["cwd"] = m.Path(c.Get("cwd").Str)
		require.NoError(t, os.MkdirAll(m.Path(c.Get("cwd").Str), 0o700))
		for _, id := range c.Get("rules").Array() {
			m.record(m.keyOf(m.Root), item.Rule, id.Str, suite.Get("rules").Map()[id.Str].Str, approval.Propose, approval.Approve)
		}
		in := gjson.Parse(strings.ReplaceAll(c.Get("input").Raw, "{root}", m.Root))

		want := c.Get("expect").Str
		// Only Claude Code takes the line end away with a text that it deletes. The others must be told to.
		if old := in.Get("old_string").Str; old != "" && in.Get("new_string").Str == "" && strings.Contains(m.Read(in.Get("file_path").Str), old+"\n") {
			spelled, _ := sjson.Set(in.Raw, "old_string", strings.TrimSuffix(old, "\n")+"\n")
			in = gjson.Parse(spelled)
		}
		for name, translate := range map[string]translator{"Codex": toCodex, "Copilot": toCopilot, "Copilot's patch": toCopilotPatch, "Gemini": toGemini} {
			if event := translate(m, c.Get("tool").Str, in); event != nil {
				tried[name]++
				instead := map[string]string{"Codex ask": "deny", "Gemini ask": "deny"}[name+" "+want]
				assert.Equal(t, cmp.Or(instead, want), m.verdictIn(event), "%s: %s", name, c.Get("name").Str)
			}
		}
	}
	t.Log("cases tried:", tried)
	assert.Len(t, tried, 4)
}
