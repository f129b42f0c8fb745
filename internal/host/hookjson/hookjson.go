// Package hookjson holds what the hook protocols of Codex, Copilot CLI and Gemini CLI have in common.
package hookjson

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"runtime"
	"slices"
	"unsafe"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"ringi/internal/base/session"
	"ringi/internal/host"
)

// Event reads the members that every client names alike. The tool call is left to the caller.
func Event(raw host.Input) host.Event {
	e := host.Event{
		Name: host.EventName(raw.Text("hook_event_name")), SessionID: session.ID(raw.Text("session_id")),
		TranscriptPath: raw.Text("transcript_path"), Cwd: raw.Text("cwd"), Prompt: raw.Text("prompt"),
		AgentID: raw.Text("agent_id"), AgentType: raw.Text("agent_type"), Raw: raw,
	}
	e.Automatic = e.Name == host.UserPromptSubmit && e.AgentID != "" // a subagent's task arrives as a prompt
	switch raw.Text("source") {
	case "resume":
		e.Start = host.Resumed
	case "compact":
		e.Start = host.Compacted
	case "clear", "fork":
		e.Follows = true
	}
	return e
}

// Shell makes a call one that runs a line in the system's shell, which is PowerShell on Windows.
func Shell(c *host.Call, line string) {
	c.Name, c.Command.Shell, c.Command.Line = "Bash", host.Bash, line
	if runtime.GOOS == "windows" {
		c.Name, c.Command.Shell, c.Aliases = "PowerShell", host.PowerShell, append(c.Aliases, "Bash")
	}
}

// File makes a call one of the file tools, under the name that rules use for it.
func File(c *host.Call, name string, access host.Access) {
	c.Name, c.Target, c.Accesses = name, access.Path, []host.Access{access}
}

// Lines is the excerpt from one line of a file to another, counted from 1. A last line of 0 or less stands for the end.
func Lines(path string, first, last int64) host.Excerpt {
	skip := max(first-1, 0)
	return host.Excerpt{Path: path, Skip: int(skip), Lines: int(max(last-skip, 0))}
}

// Fail marks the event as that of a call that has failed, with what it printed.
func Fail(e *host.Event, output string) {
	e.Name, e.Tool.Result.Succeeded, e.Tool.Result.Failure = host.PostToolUseFailure, false, output
}

// CallID stands in for the id of a call where a client gives none. It is the same before the call, after it, and in an
// MCP server. It goes by the arguments that are strings, since a client may add others, or spell them differently.
func CallID(tool string, in host.Input) string {
	var sum uint32
	for _, argument := range slices.SortedFunc(slices.Values(in), func(a, b host.Argument) int { return cmp.Compare(a.Name, b.Name) }) {
		if argument.Value.Type == gjson.String {
			for _, s := range []string{argument.Name, argument.Value.Str} {
				sum = crc32.Update(sum, crc32.IEEETable, unsafe.Slice(unsafe.StringData(s), len(s))) // a copy could be megabytes
			}
		}
	}
	return fmt.Sprintf("%s:%08x", tool, sum)
}

// Object builds JSON from dotted paths, each followed by its value. It leaves out empty values, and is "" if all are.
func Object(pathsAndValues ...string) (out string, err error) {
	for pair := range slices.Chunk(pathsAndValues, 2) {
		if pair[1] != "" && err == nil {
			out, err = sjson.Set(out, pair[0], pair[1])
		}
	}
	return out, err
}

// If is a value for [Object] that is left out unless a condition holds.
func If(condition bool, value string) string {
	if condition {
		return value
	}
	return ""
}

// Decision is the word for a decision, or "" for none.
func Decision(d host.Decision) string { return [...]string{host.Ask: "ask", host.Deny: "deny"}[d] }
