package transcript

import (
	"bytes"

	"github.com/tidwall/gjson"

	"ringi/internal/host/jsonl"
)

// FindAnswer reports whether the transcript, from an offset on, has the result of a tool
// call, and whether a PermissionRequest hook gave it. An unreadable transcript has no result.
func FindAnswer(path string, offset int64, toolUseID string) (answered, byHook bool) {
	_, err := jsonl.Read(path, offset, func(line []byte, _ int64) {
		if !bytes.Contains(line, []byte(toolUseID)) {
			return
		}
		entry := gjson.ParseBytes(line)
		isResult := entry.Get("message.content.0.tool_use_id").Str == toolUseID
		answered = answered || isResult
		byHook = byHook || isResult && entry.Get("permissionDecision.source").Str == "hook" ||
			entry.Get("attachment.type").Str == "hook_permission_decision" && entry.Get("attachment.toolUseID").Str == toolUseID
	})
	return answered && err == nil, byHook
}
