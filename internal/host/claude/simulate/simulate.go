// Package simulate stands in for Claude Code when hooks are tried without it: it writes events and reads replies.
package simulate

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"ringi/internal/host"
)

// Event completes a JSON object with the fields that Claude Code always sends. The name, the session,
// the folder and the transcript come from e. A field that the object already has is kept.
func Event(e host.Event, fields string) string {
	event := strings.TrimSpace(fields)
	usual := [][2]string{
		{"hook_event_name", string(e.Name)}, {"session_id", string(e.SessionID)}, {"cwd", e.Cwd},
		{"transcript_path", e.TranscriptPath}, {"permission_mode", "default"},
	}
	switch e.Name {
	case host.SessionStart:
		usual = append(usual, [2]string{"source", "startup"})
	case host.PreToolUse, host.PostToolUse, host.PostToolUseFailure:
		usual = append(usual, [2]string{"tool_use_id", "toolu_01"})
	}
	for _, field := range usual {
		if !gjson.Get(event, field[0]).Exists() {
			event, _ = sjson.Set(event, field[0], field[1]) // it fails only on a malformed key
		}
	}
	return event
}

// Describe writes the reply to an event for people to read: a line for each field, with long text indented under it.
// A reply that Claude Code would not understand is marked invalid.
func Describe(event host.EventName, reply string) string {
	if reply == "" {
		return ""
	}
	parsed := gjson.Parse(reply)
	specific := parsed.Get("hookSpecificOutput")
	var out strings.Builder
	for _, field := range []struct{ label, value string }{
		{specific.Get("permissionDecision").Str, specific.Get("permissionDecisionReason").Str},
		{parsed.Get("decision").Str, parsed.Get("reason").Str},
		{"context", specific.Get("additionalContext").Str},
		{"input", specific.Get("updatedInput|@pretty").Raw},
		{"output", specific.Get("updatedToolOutput|@pretty").Raw},
		{"notice", parsed.Get("systemMessage").Str},
	} {
		if field.value != "" {
			indented := strings.ReplaceAll(strings.TrimRight(field.value, "\n"), "\n", "\n  ")
			fmt.Fprintf(&out, "%s: %s\n", field.label, strings.ReplaceAll(indented, "\n  \n", "\n\n"))
		}
	}
	if out.Len() == 0 || !gjson.Valid(reply) || specific.Exists() && specific.Get("hookEventName").Str != string(event) {
		return "invalid: " + reply + "\n"
	}
	return out.String()
}

// AsOwn respells the reply to another client as Claude Code's, for [Describe].
func AsOwn(event host.EventName, reply string) string {
	if progress, rest, _ := strings.Cut(reply, "\n"); gjson.Get(progress, "type").Str == "progress" {
		reply, _ = sjson.Set(rest, "systemMessage", gjson.Get(progress, "message").Str) // it fails only on a malformed key
	}
	if context := gjson.Get(reply, "additionalContext"); context.Exists() {
		reply, _ = sjson.Set(reply, "hookSpecificOutput", map[string]string{"hookEventName": string(event), "additionalContext": context.Str})
	}
	return reply
}
