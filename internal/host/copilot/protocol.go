// Package copilot is GitHub Copilot CLI as a client of ringi.
package copilot

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/session"
	"ringi/internal/host"
	"ringi/internal/host/hookjson"
)

// Client implements [host.Client] for Copilot CLI.
type Client struct {
	host.NoQuestions
	host.LoadsOnlyAtStart
}

// Name is the client's name as users know it.
func (Client) Name() string { return "Copilot CLI" }

// Sent goes by the event's timestamp, which Claude Code's lack, and by its transcript, which only some events name.
func (Client) Sent(env home.Env, raw host.Input) bool {
	if !raw.Get("timestamp").Exists() {
		return false
	}
	transcript := cmp.Or(raw.Text("transcript_path"), raw.Text("transcriptPath"))
	return env.Has("COPILOT_PROJECT_DIR") || (transcript == "" || filepath.Base(transcript) == transcriptName) && slices.Contains([]host.EventName{
		host.SessionStart, host.UserPromptSubmit, host.PreToolUse, host.PostToolUse, host.PostToolUseFailure,
		host.SubagentStart, subagentStop, host.Stop, host.SessionEnd,
	}, nameOf(raw))
}

const subagentStop host.EventName = "SubagentStop"

// nameOf also knows the two events that come without a name: a subagent's start, and a call for a hook named in camelCase.
func nameOf(raw host.Input) host.EventName {
	switch name := raw.Text("hook_event_name"); {
	case name != "":
		return host.EventName(name)
	case raw.Get("agentName").Exists():
		return host.SubagentStart
	case raw.Get("toolArgs").Exists() && !raw.Get("toolResult").Exists() && !raw.Get("error").Exists():
		return host.PreToolUse
	}
	return ""
}

// ContextTag is the element that Copilot CLI wraps a hook's context in.
func (Client) ContextTag() string { return "system_reminder" }

// CallIDKey is empty: a call has no id.
func (Client) CallIDKey() string { return "" }

// Capabilities include asking: without a terminal, Copilot CLI refuses the call itself.
// After a tool, all hooks share 10,240 characters, which leaves the guard room beside the longest delivery.
func (Client) Capabilities(_ home.Env, e host.Event) host.Capabilities {
	return host.Capabilities{Ask: true, BlockStop: true, ContextBeforeTool: true, KeepsLast: e.Name == host.UserPromptSubmit}
}

// DecodeEvent implements [host.Client]. A subagent has a session of its own, which counts here as its parent's.
func (c Client) DecodeEvent(raw host.Input) host.Event {
	e := hookjson.Event(raw)
	e.Name = nameOf(raw)
	e.SessionID = cmp.Or(session.ID(raw.Text("parent_agent_id")), e.SessionID, session.ID(raw.Text("sessionId")))
	hookjson.NoteSentBack(&e)
	if e.Name == host.Stop && e.AgentID != "" {
		e.Name = subagentStop
	}
	tool, input := raw.Text("tool_name"), raw.Get("tool_input")
	if tool == "" {
		tool, input = raw.Text("toolName"), raw.Get("toolArgs")
	}
	if tool != "" {
		e.Tool = c.DecodeCall(tool, input)
		e.Tool.ID, e.Tool.Result.Failure = hookjson.CallID(e.Tool.Name, e.Tool.Input), raw.Text("error")
	}
	if result := raw.Get("tool_result"); e.Name == host.PostToolUse {
		addResult(&e, result.Get("result_type").Str == "success", result.Get("text_result_for_llm").Str)
	}
	return e
}

// longestOutput is how many bytes of a result Copilot CLI gives the model by default.
const longestOutput = 20 << 10

// addResult reads a command's status from the last line of its result, which Copilot CLI adds itself.
func addResult(e *host.Event, success bool, output string) {
	first, _, _ := strings.Cut(output, "\n")
	e.Tool.Result.CutShort = len(output) > longestOutput || strings.Contains(first, " too large to read at once")
	last := output[strings.LastIndexByte(output, '\n')+1:]
	if !e.Tool.Runs() {
		e.Tool.Result.Succeeded = success
		narrowToShown(&e.Tool, last)
		return
	}
	_, status, ended := strings.Cut(last, " with exit code ")
	switch {
	case !ended || !strings.HasPrefix(last, "<"):
		e.Tool.Command.Background, e.Tool.Result.StatusUnknown = true, true // it has outlasted the wait
	case status == "0>":
		e.Tool.Result.Succeeded = success && !e.Tool.Command.Background
	default:
		hookjson.Fail(e, strings.TrimSuffix(output, last))
	}
}

// narrowToShown ends the excerpt of a long read where its last line says that the model should go on.
func narrowToShown(c *host.Call, last string) {
	var next int
	if _, err := fmt.Sscanf(last, "[Output truncated. Use view_range=[%d,", &next); err == nil && c.Shows.Path != "" {
		c.Shows.Lines = next - 1 - c.Shows.Skip
		c.Result.CutShort = c.Shows.Lines <= 0
	}
}

// EncodeReply implements [host.Client]. The one way to tell the user something is a line
// of progress before the answer. They see the reason of a refusal, so that needs none.
func (Client) EncodeReply(e host.Event, r host.Reply) (string, error) {
	answer, err := encodeAnswer(e, r)
	if r.Notice == "" || r.Decision == host.Deny {
		return answer, err
	}
	progress, progressErr := hookjson.Object("type", "progress", "message", r.Notice)
	return progress + "\n" + answer, errors.Join(err, progressErr)
}

// encodeAnswer puts context at the top, except before a tool, where it goes beside the decision.
func encodeAnswer(e host.Event, r host.Reply) (string, error) {
	decision, before := hookjson.Decision(r.Decision), e.Name == host.PreToolUse
	nested := before && e.Raw.Get("hook_event_name").Exists()
	prefix := hookjson.If(nested, "hookSpecificOutput.")
	return hookjson.Object(
		prefix+"hookEventName", hookjson.If(nested && decision+r.Context != "", string(e.Name)),
		prefix+"permissionDecision", decision,
		prefix+"permissionDecisionReason", hookjson.If(decision != "", r.Reason),
		prefix+"additionalContext", r.Context,
		"decision", hookjson.If(r.Block != "", "block"),
		"reason", hookjson.BlockReason(e, r),
	)
}
