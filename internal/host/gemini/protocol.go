// Package gemini is Gemini CLI as a client of ringi.
package gemini

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/base/home"
	"ringi/internal/host"
	"ringi/internal/host/hookjson"
)

// Client implements [host.Client] for Gemini CLI.
type Client struct {
	host.NoQuestions
	host.NamedTranscripts
	host.LoadsOnlyAtStart
}

// Name is the client's name as users know it.
func (Client) Name() string { return "Gemini CLI" }

// Sent knows most events by their names. The others are known by the session, or by the name of its transcript.
func (Client) Sent(env home.Env, raw host.Input) bool {
	if name := raw.Text("hook_event_name"); eventName(name) != host.EventName(name) {
		return true
	}
	id := env.Get(sessionVariable)
	return raw.Get("timestamp").Exists() &&
		(id != "" && id == raw.Text("session_id") || strings.Contains(filepath.ToSlash(raw.Text("transcript_path")), "/chats/session-"))
}

func eventName(own string) host.EventName {
	switch own {
	case "BeforeAgent":
		return host.UserPromptSubmit
	case "BeforeTool":
		return host.PreToolUse
	case "AfterTool":
		return host.PostToolUse
	case "AfterAgent":
		return host.Stop
	}
	return host.EventName(own)
}

// ContextTag is the element that Gemini CLI wraps a hook's context in.
func (Client) ContextTag() string { return "hook_context" }

// CallIDKey is empty: a call has no id.
func (Client) CallIDKey() string { return "" }

// Capabilities leave out asking: without a terminal, Gemini CLI would wait for ever, and a hook cannot tell if there is one.
func (Client) Capabilities(_ home.Env, e host.Event) host.Capabilities {
	failed := e.Name == host.PostToolUseFailure && e.Raw.Get("tool_response").Get("error").Exists()
	return host.Capabilities{BlockStop: true, DropsContext: failed, HidesSubagents: true}
}

// DecodeEvent implements [host.Client].
func (c Client) DecodeEvent(raw host.Input) host.Event {
	e := hookjson.Event(raw)
	e.Name, e.Prompt = eventName(string(e.Name)), withoutContext(e.Prompt)
	hookjson.NoteSentBack(&e)
	tool := raw.Text("tool_name")
	if tool == "" {
		return e
	}
	if server := raw.Get("mcp_context"); server.Exists() {
		tool = host.MCPName(server.Get("server_name").Str, server.Get("tool_name").Str)
	}
	e.Tool = c.DecodeCall(tool, raw.Get("tool_input"))
	e.Tool.ID = hookjson.CallID(e.Tool.Name, e.Tool.Input)
	if dir := e.Tool.Input.Text("dir_path"); e.Tool.Runs() && dir != "" {
		e.Cwd = host.Under(e.Cwd, dir)
	}
	if e.Name == host.PostToolUse {
		addResult(&e, raw.Get("tool_response"))
	}
	return e
}

// How much of a result Gemini CLI gives the model by default. It cuts off the rest after the hooks have run.
const (
	longestResult = 64 << 10 // bytes
	longestOutput = 40_000   // characters, of a command
)

func addResult(e *host.Event, response gjson.Result) {
	output := response.Get("llmContent").Str
	e.Tool.Result.CutShort = len(output) > longestResult || e.Tool.Runs() && host.Length(output) > longestOutput
	switch failure := response.Get("error"); {
	case failure.IsObject():
		hookjson.Fail(e, failure.Get("message").Str)
	case e.Tool.Runs():
		addStatus(e, output)
	default:
		e.Tool.Result.Succeeded = true
		e.Tool.Shows = linesShown(e.Tool.Shows, output)
	}
}

// addStatus reads the lines that Gemini CLI adds after a command's output. Only those of a command that has
// ended close with its process group, and a status is given only if it is not 0.
func addStatus(e *host.Event, output string) {
	output = strings.TrimSuffix(strings.TrimPrefix(output, "<untrusted_context>\n"), "\n</untrusted_context>")
	lines := strings.Split(output[max(len(output)-4096, 0):], "\n")
	if !strings.HasPrefix(output, "Output: ") || !strings.HasPrefix(lines[len(lines)-1], "Process Group PGID: ") {
		e.Tool.Command.Background, e.Tool.Result.StatusUnknown = true, true // or it was cancelled
		return
	}
	if lines = lines[:len(lines)-1]; len(lines) > 0 && strings.HasPrefix(lines[len(lines)-1], "Background PIDs: ") {
		lines = lines[:len(lines)-1]
	}
	if len(lines) > 0 && (strings.HasPrefix(lines[len(lines)-1], "Exit Code: ") || strings.HasPrefix(lines[len(lines)-1], "Signal: ")) {
		hookjson.Fail(e, strings.TrimPrefix(output, "Output: "))
		return
	}
	e.Tool.Result.Succeeded = !e.Tool.Command.Background
}

// EncodeReply implements [host.Client].
func (Client) EncodeReply(e host.Event, r host.Reply) (string, error) {
	return hookjson.Object(
		"decision", cmp.Or(hookjson.If(r.Block != "", "block"), hookjson.If(r.Decision != host.NoDecision, "deny")),
		"reason", cmp.Or(hookjson.BlockReason(e, r), hookjson.If(r.Decision != host.NoDecision, r.Reason)),
		"hookSpecificOutput.hookEventName", hookjson.If(r.Context != "", e.Raw.Text("hook_event_name")),
		"hookSpecificOutput.additionalContext", r.Context,
		"systemMessage", r.Notice,
	)
}
