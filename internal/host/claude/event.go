package claude

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/base/home"
	"ringi/internal/base/session"
	"ringi/internal/host"
)

// Sent accepts an event of the running session, and any other that has no sign of another
// client. Those imitate Claude Code's events and variables, so it is asked last.
func (Client) Sent(env home.Env, raw host.Input) bool {
	if id := env.Get(sessionVariable); id != "" && id == raw.Text("session_id") {
		return true
	}
	foreign := func(member host.Argument) bool {
		return slices.Contains([]string{"timestamp", "sessionId", "conversation_id", "cursor_version"}, member.Name)
	}
	return !slices.ContainsFunc(raw, foreign) && (env.Has(AgentVariable) || len(raw) == 0 || isEventName(raw.Text("hook_event_name")))
}

func isEventName(name string) bool {
	switch host.EventName(name) {
	case host.SessionStart, host.UserPromptSubmit, host.UserPromptExpansion, host.PreToolUse, host.PermissionRequest, host.PostToolUse,
		host.PostToolUseFailure, host.SubagentStart, host.ConfigChange, host.Stop, host.SessionEnd,
		"Notification", "SubagentStop", "PreCompact", "PostCompact":
		return true
	}
	return false
}

// ContextTag is the element that Claude Code wraps a hook's context in.
func (Client) ContextTag() string { return "system-reminder" }

// CallIDKey is where an MCP request holds its tool_use_id.
func (Client) CallIDKey() string { return "claudecode/toolUseId" }

// Capabilities are complete, with one exception: in auto mode,
// only the terminal client is known to put an ask before the person.
func (Client) Capabilities(env home.Env, e host.Event) host.Capabilities {
	return host.Capabilities{
		Ask:               e.Mode != "auto" || env.Get(entrypointVariable) == "cli",
		BlockStop:         true,
		ContextBeforeTool: true,
		SlashCommands:     true,
	}
}

// DecodeEvent implements [host.Client]. Of two equal keys the last counts, as it does for Claude Code.
func (c Client) DecodeEvent(raw host.Input) host.Event {
	d := decoder{event: host.Event{Raw: raw}}
	for _, member := range raw {
		d.set(member.Name, member.Value)
	}
	e := &d.event
	switch d.source {
	case "resume":
		e.Start = host.Resumed
	case "clear", "fork":
		e.Follows = true
	case "compact":
		e.Start = host.Compacted
	case "skills":
		e.SettingsFile = ""
	}
	if e.Name == host.SubagentStart {
		e.AgentType = cmp.Or(e.AgentType, defaultSubagent)
	}
	e.Automatic = e.Name == host.UserPromptSubmit && d.source != "" && d.source != "user"
	e.TaskReport = strings.HasPrefix(strings.TrimSpace(e.Prompt), "<task-notification>")
	e.Tool = c.DecodeCall(d.tool, d.input)
	e.Tool.ID, e.Tool.Result.Failure = d.callID, d.failure
	addResult(&e.Tool, d.response, d.milliseconds)
	e.Tool.Result.Succeeded = e.Name == host.PostToolUse && succeeded(e.Tool, d.response)
	return *e
}

// A decoder holds the fields whose meaning depends on other fields, until all are read.
type decoder struct {
	event           host.Event
	source          string // why a session started, who sent a prompt, or what kind of file changed
	tool, callID    string
	failure         string
	input, response gjson.Result
	milliseconds    int64
}

func (d *decoder) set(key string, value gjson.Result) {
	switch e := &d.event; key {
	case "hook_event_name":
		e.Name = host.EventName(value.Str)
	case "session_id":
		e.SessionID = session.ID(value.Str)
	case "transcript_path":
		e.TranscriptPath = value.Str
	case "cwd":
		e.Cwd = value.Str
	case "prompt_id":
		e.PromptID = value.Str
	case "permission_mode":
		e.Mode = value.Str
	case "agent_id":
		e.AgentID = value.Str
	case "agent_type":
		e.AgentType = value.Str
	case "source":
		d.source = value.Str
	case "file_path":
		e.SettingsFile = value.Str
	case "prompt":
		e.Prompt = value.Str
	case "background_tasks":
		e.Busy = value.Get("0").Exists()
	case "session_crons":
		e.Scheduled = stringsOf(value.Get("#.prompt"))
	case "command_name":
		e.SlashCommand.Name = value.Str
	case "command_args":
		e.SlashCommand.Args = value.Str
	case "command_source":
		e.SlashCommand.Source, e.SlashCommand.FromPlugin = value.Str, value.Str == "plugin"
	case "tool_name":
		d.tool = value.Str
	case "tool_use_id":
		d.callID = value.Str
	case "tool_input":
		d.input = value
	case "tool_response":
		d.response = value
	case "error":
		d.failure = value.Str
	case "duration_ms":
		d.milliseconds = value.Int()
	}
}

func stringsOf(list gjson.Result) []string {
	var all []string
	for _, one := range list.Array() {
		all = append(all, one.Str)
	}
	return all
}
