package transcript

import (
	"bufio"
	"io"
	"os"
	"strings"

	"github.com/tidwall/gjson"
)

// FindAnswer reports whether the transcript, from an offset on, has the result of a tool
// call, and whether a PermissionRequest hook gave it. An unreadable transcript has neither.
func FindAnswer(path string, offset int64, toolUseID string) (answered, byHook bool) {
	file, err := os.Open(path)
	if err != nil {
		return false, false
	}
	defer file.Close()
	if _, err := file.Seek(offset, io.SeekStart); err != nil {
		return false, false
	}
	for lines := bufio.NewReader(file); !answered; {
		line, err := lines.ReadString('\n')
		if err != nil {
			return false, byHook
		}
		if !strings.Contains(line, toolUseID) {
			continue
		}
		entry := gjson.Parse(line)
		answered = entry.Get("message.content.0.tool_use_id").Str == toolUseID
		byHook = byHook || answered && entry.Get("permissionDecision.source").Str == "hook" ||
			entry.Get("attachment.type").Str == "hook_permission_decision" && entry.Get("attachment.toolUseID").Str == toolUseID
	}
	return answered, byHook
}
