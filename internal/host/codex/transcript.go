package codex

import (
	"bytes"
	"os"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"ringi/internal/host"
	"ringi/internal/host/hookjson"
	"ringi/internal/host/jsonl"
)

// ParseMessage implements [host.Transcripts].
func (Client) ParseMessage(raw string) (host.Message, bool) { return hookjson.TypedMessage(raw) }

// ReadPrompts implements [host.Transcripts]. A subagent has a transcript of its own, whose prompts no person typed.
func (c Client) ReadPrompts(path string, offset int64, visit func(host.Prompt)) (int64, error) {
	source := sourceOf(path)
	return jsonl.Read(path, offset, func(line []byte, at int64) {
		if !bytes.Contains(line, []byte(`"UserMessage"`)) || source.Get("subagent").Exists() {
			return
		}
		entry := gjson.ParseBytes(line)
		item := entry.Get("payload.item")
		if entry.Get("payload.type").Str != "item_completed" || item.Get("type").Str != "UserMessage" {
			return
		}
		var texts []string
		for _, part := range item.Get("content.#.text").Array() {
			texts = append(texts, part.Str)
		}
		if message, ok := c.ParseMessage(strings.Join(texts, "\n")); ok {
			visit(host.Prompt{Message: message, ID: item.Get("id").Str, Offset: at, Time: entry.Get("timestamp").Time(), Headless: source.Str == "exec"})
		}
	})
}

// sourceOf says what started a session. It is near the start of the first line, before the long instructions.
func sourceOf(transcript string) gjson.Result {
	return gjson.GetBytes(jsonl.Head(transcript, 8<<10), "payload.source")
}

// An execution is one command in a transcript.
type execution struct{ transcript, id string }

// status reads the command's exit status from the end of the transcript. It looks further back only if the line is long.
func (x execution) status() (status int64, known bool) {
	info, err := os.Stat(x.transcript)
	if err != nil || x.id == "" {
		return 0, false
	}
	for _, span := range []int64{32 << 10, 8 << 20} {
		// A line that is cut at its start has no payload. After an error, the status stays unknown.
		_, _ = jsonl.Read(x.transcript, max(info.Size()-span, 0), func(line []byte, _ int64) {
			if !bytes.HasPrefix(line, []byte("{")) || !bytes.Contains(line, []byte(x.id)) {
				return
			}
			item := gjson.GetBytes(line, "payload.item")
			if code := item.Get("exit_code"); item.Get("type").Str == "CommandExecution" && item.Get("id").Str == x.id && code.Type == gjson.Number {
				status, known = code.Int(), true
			}
		})
		if known || info.Size() <= span {
			break
		}
	}
	return status, known
}

// awaitSuccess gives Codex, which writes its transcript in the background, a moment to record the status.
func (x execution) awaitSuccess() bool {
	for pause := 10 * time.Millisecond; x.transcript != "" && pause < time.Second; pause *= 2 {
		time.Sleep(pause)
		if status, known := x.status(); known {
			return status == 0
		}
	}
	return false
}
