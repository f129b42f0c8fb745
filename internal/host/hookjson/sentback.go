package hookjson

import (
	"strings"

	"ringi/internal/host"
)

// sentBackMark starts the reason for which ringi blocks a stop. Copilot CLI and
// Gemini CLI submit that reason as a prompt, which nothing else tells from a person's.
const sentBackMark = "⟦ringi⟧ "

// BlockReason is the reason of a reply's block, or "".
func BlockReason(e host.Event, r host.Reply) string {
	return If(r.Block != "" && e.Name == host.Stop, sentBackMark) + r.Block
}

// NoteSentBack renames such a prompt, so that no hook answers it. As a new turn, it could be sent back without end.
func NoteSentBack(e *host.Event) {
	if e.Name == host.UserPromptSubmit && strings.HasPrefix(e.Prompt, sentBackMark) {
		e.Name = "SentBack"
	}
}

// TypedMessage is the message of a prompt's text. It is false if that is empty, or is such a reason.
func TypedMessage(text string) (host.Message, bool) {
	text = strings.TrimSpace(text)
	return host.Message{Text: text}, text != "" && !strings.HasPrefix(text, sentBackMark)
}
