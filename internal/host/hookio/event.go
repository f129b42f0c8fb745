package hookio

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
)

// EventName is one of the moments at which Claude Code calls hooks.
type EventName string

// The events that ringi answers.
const (
	SessionStart        EventName = "SessionStart"
	UserPromptSubmit    EventName = "UserPromptSubmit"
	UserPromptExpansion EventName = "UserPromptExpansion"
	PreToolUse          EventName = "PreToolUse"
	PermissionRequest   EventName = "PermissionRequest"
	PostToolUse         EventName = "PostToolUse"
	PostToolUseFailure  EventName = "PostToolUseFailure"
	SubagentStart       EventName = "SubagentStart"
	ConfigChange        EventName = "ConfigChange"
	Stop                EventName = "Stop"
	SessionEnd          EventName = "SessionEnd"
)

// Event is what Claude Code sends to a hook. Fields that an event lacks are empty.
type Event struct {
	Name           EventName
	SessionID      home.SessionID
	TranscriptPath string
	Cwd            string
	PromptID       string
	PermissionMode string
	AgentID        string // set in a subagent only
	AgentType      string
	Source         string // why a session started, or which settings changed
	FilePath       string // of a ConfigChange
	Prompt         string

	CommandName, CommandArgs, CommandSource string

	ToolName, ToolUseID     string
	ToolInput, ToolResponse gjson.Result

	Raw gjson.Result // the whole event, for a field that only one hook needs
}

// ParseEvent reads one event. Of two equal keys the last counts, as it does for the host.
func ParseEvent(data string) (Event, error) {
	e := Event{Raw: gjson.Parse(data)}
	e.Raw.ForEach(func(key, value gjson.Result) bool {
		e.set(key.Str, value)
		return true
	})
	// gjson reads a cut-off event without complaint, and the guard would then pass the call.
	if !e.Raw.IsObject() || !valid(data) {
		return e, lang.Errorf("the hook's input is not a whole JSON object, or nests deeper than the limit of 10,000 levels")
	}
	return e, nil
}

// valid uses gjson, which is faster, unless its recursion could overflow the stack: no hook recovers from that.
func valid(data string) bool {
	const safeDepth = 100_000
	if strings.Count(data, "[")+strings.Count(data, "{") > safeDepth {
		return json.Valid([]byte(data))
	}
	return gjson.Valid(data)
}

func (e *Event) set(key string, value gjson.Result) {
	switch key {
	case "hook_event_name":
		e.Name = EventName(value.Str)
	case "session_id":
		e.SessionID = home.SessionID(value.Str)
	case "transcript_path":
		e.TranscriptPath = value.Str
	case "cwd":
		e.Cwd = value.Str
	case "prompt_id":
		e.PromptID = value.Str
	case "permission_mode":
		e.PermissionMode = value.Str
	case "agent_id":
		e.AgentID = value.Str
	case "agent_type":
		e.AgentType = value.Str
	case "source":
		e.Source = value.Str
	case "file_path":
		e.FilePath = value.Str
	case "prompt":
		e.Prompt = value.Str
	case "command_name":
		e.CommandName = value.Str
	case "command_args":
		e.CommandArgs = value.Str
	case "command_source":
		e.CommandSource = value.Str
	case "tool_name":
		e.ToolName = value.Str
	case "tool_use_id":
		e.ToolUseID = value.Str
	case "tool_input":
		e.ToolInput = value
	case "tool_response":
		e.ToolResponse = value
	}
}
