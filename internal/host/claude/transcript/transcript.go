// Package transcript finds what a person typed in Claude Code's record of a conversation.
//
// Most of a transcript is something else: replies, tool results, reminders, notifications,
// scheduled prompts and summaries. Many of those are stored with the user's role too.
package transcript

import (
	"bytes"
	"cmp"
	"strings"

	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/jsonl"
)

// Read calls visit for each prompt from a byte offset on, and returns the offset at which to
// go on later. A last line that is still being written is left for then. A missing file is empty.
func Read(path string, offset int64, visit func(host.Prompt)) (int64, error) {
	return jsonl.Read(path, offset, promptsFrom(offset, visit))
}

func promptsFrom(start int64, visit func(host.Prompt)) jsonl.Visitor {
	state := conversation{atStart: start == 0}
	return func(line []byte, offset int64) {
		if prompt, ok := state.readLine(line); ok {
			prompt.Offset = offset
			visit(prompt)
		}
	}
}

// conversation is the state that is carried from one line to the next.
type conversation struct {
	unanswered string // the parent of the latest prompt, until the model replies

	atStart     bool // only the first prompt's id has been seen
	firstPrompt string
	turn        int64
}

func (c *conversation) readLine(line []byte) (host.Prompt, bool) {
	if c.unanswered != "" && bytes.Contains(line, []byte(`"assistant"`)) {
		c.unanswered = ""
	}
	if !mayBePrompt(line) {
		return host.Prompt{}, false
	}
	e, ok := parseEntry(strings.TrimPrefix(string(line), text.BOM))
	if !ok || !e.byPerson() {
		return host.Prompt{}, false
	}
	message, ok := e.message()
	if !ok {
		return host.Prompt{}, false
	}
	prompt := e.prompt(message)
	prompt.Continues, prompt.Forked = e.kind == "attachment" || e.parent != "" && e.parent == c.unanswered, c.forkedAt(e)
	c.unanswered = e.parent
	return prompt, true
}

// forkedAt detects a fork. The turns copied to its start all have the promptId of the fork's own first prompt.
func (c *conversation) forkedAt(e entry) bool {
	if !c.atStart || e.promptID == "" || e.turn == 0 {
		return false
	}
	c.firstPrompt = cmp.Or(c.firstPrompt, e.promptID)
	c.atStart = e.promptID == c.firstPrompt
	forked := c.atStart && c.turn > 0 && e.turn > c.turn
	c.turn = e.turn
	return forked
}

// mayBePrompt rules out most lines without parsing them. Quotes inside strings are escaped, so message text cannot match.
func mayBePrompt(line []byte) bool {
	if bytes.Contains(line, []byte(`"tool_use_id":`)) {
		return false
	}
	return bytes.Contains(line, []byte(`"user"`)) || bytes.Contains(line, []byte(`"queued_command"`))
}
