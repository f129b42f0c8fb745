package host

import "ringi/internal/base/session"

// EventName is a moment at which a client calls hooks. A client with other names for them translates.
type EventName string

// The events that ringi answers.
const (
	SessionStart        EventName = "SessionStart"
	UserPromptSubmit    EventName = "UserPromptSubmit"
	UserPromptExpansion EventName = "UserPromptExpansion" // a slash command is about to run
	PreToolUse          EventName = "PreToolUse"
	PermissionRequest   EventName = "PermissionRequest" // the client has opened a dialog for a call
	PostToolUse         EventName = "PostToolUse"
	PostToolUseFailure  EventName = "PostToolUseFailure"
	SubagentStart       EventName = "SubagentStart"
	ConfigChange        EventName = "ConfigChange"
	Stop                EventName = "Stop" // the agent wants to end its turn
	SessionEnd          EventName = "SessionEnd"
)

// An Event is what a client sends to a hook. Fields that do not apply to it are empty.
type Event struct {
	Name           EventName
	SessionID      session.ID
	TranscriptPath string
	Cwd            string
	PromptID       string // the same for every event of one turn
	AgentID        string // set only in a subagent
	AgentType      string
	Mode           string // how the client grants permissions, in its own words

	Start   Start // of SessionStart
	Follows bool  // of SessionStart: the session takes over from another under a new id, as after /clear

	Prompt     string
	Automatic  bool // the client says that no person typed the prompt
	TaskReport bool // the prompt is the report of a subagent or a background task

	SlashCommand SlashCommand // of UserPromptExpansion
	SettingsFile string       // of ConfigChange: the settings file that changed, if it was one
	Busy         bool         // of Stop: background tasks are still running
	Scheduled    []string     // of Stop: the prompts that the client will submit later by itself

	Tool Call // of the events around a tool call

	// Raw is the members of the event as it was sent. Only the client that decoded it reads them.
	Raw Input
}

// Start says what a conversation holds when its session starts.
type Start uint8

// The ways in which a session starts.
const (
	Fresh     Start = iota // it holds nothing that ringi can count on
	Resumed                // it still holds all that it was sent
	Compacted              // it goes on from a summary
)

// A SlashCommand is a prompt such as /ringi:approve no-force-push.
type SlashCommand struct {
	Name       string // without the slash
	Args       string
	FromPlugin bool   // false if a file of the project or the user has taken the name
	Source     string // where the command is defined, in the client's words
}
