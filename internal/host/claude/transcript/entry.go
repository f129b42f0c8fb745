package transcript

import (
	"strings"
	"time"

	"ringi/internal/host"

	"github.com/tidwall/gjson"
)

// entry is the part of a transcript's line that tells who wrote it.
type entry struct {
	kind, uuid, parent, promptID, timestamp, entrypoint string
	origin, turnOrigin, source                          string // absent in older versions
	turn                                                int64
	generated                                           bool // written by Claude Code itself or by a subagent
	content                                             gjson.Result
}

func parseEntry(line string) (entry, bool) {
	var e entry
	if !gjson.Valid(line) {
		return e, false
	}
	gjson.Parse(line).ForEach(e.set)
	return e, true
}

func (e *entry) set(key, value gjson.Result) bool {
	switch key.Str {
	case "type":
		e.kind = value.Str
	case "uuid":
		e.uuid = value.Str
	case "parentUuid":
		e.parent = value.Str
	case "promptId":
		e.promptID = value.Str
	case "timestamp":
		e.timestamp = value.Str
	case "entrypoint":
		e.entrypoint = value.Str
	case "origin":
		e.origin = value.Get("kind").Str
	case "turnOrigin":
		e.turnOrigin = value.Str
	case "promptSource":
		e.source = value.Str
	case "turnPosition":
		e.turn = value.Get("turnIndex").Int()
	case "isMeta", "isSidechain", "isCompactSummary", "isVisibleInTranscriptOnly":
		e.generated = e.generated || value.Bool()
	case "toolUseResult", "scheduledTaskId", "planContent":
		e.generated = true
	case "message":
		e.content = value.Get("content")
	case "attachment":
		e.setQueued(value)
	}
	return true
}

// setQueued reads a prompt that arrived while the model worked.
func (e *entry) setQueued(attachment gjson.Result) {
	mode := attachment.Get("commandMode").Str
	if attachment.Get("type").Str != "queued_command" || mode != "" && mode != "prompt" || attachment.Get("isMeta").Bool() {
		e.generated = true
	}
	e.content, e.origin = attachment.Get("prompt"), attachment.Get("origin.kind").Str
}

// byPerson accepts only known origins, since new versions of Claude Code keep adding senders.
func (e *entry) byPerson() bool {
	return (e.kind == "user" || e.kind == "attachment") && !e.generated && e.source != "system" &&
		(e.origin == "" || e.origin == "human") &&
		(e.turnOrigin == "" || e.turnOrigin == "human" || e.turnOrigin == "sdk")
}

func (e *entry) message() (host.Message, bool) {
	if !e.content.IsArray() {
		return Parse(e.content.Str)
	}
	var texts []string
	for _, block := range e.content.Array() {
		if said := block.Get("text").Str; block.Get("type").Str == "text" && !isGenerated(strings.TrimSpace(said)) {
			texts = append(texts, said)
		}
	}
	return Parse(strings.Join(texts, "\n"))
}

func (e *entry) prompt(message host.Message) host.Prompt {
	sent, _ := time.Parse(time.RFC3339, e.timestamp) // the caller decides what a zero time means
	return host.Prompt{Message: message, ID: e.uuid, Time: sent, Headless: strings.HasPrefix(e.entrypoint, "sdk-")}
}
