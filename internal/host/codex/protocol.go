// Package codex is Codex CLI as a client of ringi.
package codex

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/base/home"
	"ringi/internal/host"
	"ringi/internal/host/hookjson"
	"ringi/internal/host/patch"
)

// Client implements [host.Client] for Codex.
type Client struct {
	host.NoQuestions
	host.NamedTranscripts
	host.LoadsOnlyAtStart
}

// Name is the client's name as users know it.
func (Client) Name() string { return "Codex" }

// Sent goes by the event alone, since a hook gets no variable of Codex's own. A session that is not saved has a null transcript.
func (Client) Sent(_ home.Env, raw host.Input) bool {
	transcript := raw.Get("transcript_path")
	return raw.Get("turn_id").Exists() || transcript.Raw == "null" && raw.Get("model").Exists() ||
		strings.HasPrefix(filepath.Base(transcript.Str), "rollout-")
}

// ContextTag is empty: context arrives as a message of its own.
func (Client) ContextTag() string { return "" }

// CallIDKey is where an MCP request holds its tool_use_id.
func (Client) CallIDKey() string { return "callId" }

// Capabilities leave out asking: Codex runs a call that a hook asks about.
func (Client) Capabilities(home.Env, host.Event) host.Capabilities {
	return host.Capabilities{BlockStop: true, ContextBeforeTool: true}
}

// DecodeEvent implements [host.Client].
func (c Client) DecodeEvent(raw host.Input) host.Event {
	e := hookjson.Event(raw)
	e.PromptID = raw.Text("turn_id")
	e.Tool = c.DecodeCall(raw.Text("tool_name"), raw.Get("tool_input"))
	e.Tool.ID = raw.Text("tool_use_id")
	if e.Name == host.PostToolUse {
		addResult(&e, raw.Get("tool_response"))
	}
	return e
}

// DecodeCall says what a call of one of Codex's tools does.
func (Client) DecodeCall(tool string, input gjson.Result) host.Call {
	if rest, ok := strings.CutPrefix(tool, "mcp__"); ok {
		server, name, _ := strings.Cut(rest, "__")
		c := host.NewCall(host.MCPName(server, name), input)
		c.LosesHyphens = true
		return c
	}
	c := host.NewCall(tool, input)
	c.Aliases = []string{tool}
	switch in := c.Input; tool {
	case "Bash":
		hookjson.Shell(&c, in.Text("command"))
		c.Command.TakesKeys = true
	case "apply_patch":
		return patch.Call(in, in.Text("command"))
	case "view_image":
		hookjson.File(&c, "Read", host.Access{Operation: host.Read, Path: in.Text("path")})
		c.Shows.Path = c.Target
	case "spawn_agent":
		c.Name, c.Subagent = "Agent", host.Subagent{Type: cmp.Or(in.Text("agent_type"), "default"), Task: in.Text("message")}
	case "read_mcp_resource":
		c.Name, c.Accesses = "ReadMcpResourceTool", host.ResourceFile(in.Text("uri"))
	}
	return c
}

// longestOutput is how many bytes of a command's output Codex gives the model by default.
const longestOutput = 40_000

// addResult adds what is known of a call that has run. The event has no exit status, so that comes from the transcript.
func addResult(e *host.Event, response gjson.Result) {
	if !e.Tool.Runs() {
		e.Tool.Result.Succeeded = !response.Get("isError").Bool()
		return
	}
	e.Tool.Result.CutShort = len(response.Str) > longestOutput || strings.HasPrefix(response.Str, "Warning: truncated output")
	command := execution{transcript: e.TranscriptPath, id: e.Tool.ID}
	switch status, known := command.status(); {
	case !known:
		e.Tool.Result.StatusUnknown, e.Tool.Result.Await = true, command.awaitSuccess
	case status == 0:
		e.Tool.Result.Succeeded = true
	default:
		hookjson.Fail(e, response.Str)
	}
}

// EncodeReply writes only the keys that Codex knows: it ignores a reply that has any other, and runs the call.
func (Client) EncodeReply(e host.Event, r host.Reply) (string, error) {
	refuses := r.Decision != host.NoDecision
	return hookjson.Object(
		"hookSpecificOutput.hookEventName", hookjson.If(refuses || r.Context != "", cmp.Or(e.Raw.Text("hook_event_name"), string(e.Name))),
		"hookSpecificOutput.permissionDecision", hookjson.If(refuses, "deny"),
		"hookSpecificOutput.permissionDecisionReason", hookjson.If(refuses, r.Reason),
		"hookSpecificOutput.additionalContext", r.Context,
		"decision", hookjson.If(r.Block != "", "block"),
		"reason", r.Block,
		"systemMessage", r.Notice,
	)
}
