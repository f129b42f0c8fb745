// Repeat-detector shows the model what the person has asked for before.
package main

import (
	"ringi/internal/host/hookio"
	"ringi/internal/learning/repeats"
	"ringi/internal/learning/unread"
)

func main() {
	hookio.Main(hookio.Hook{
		Name:             "repeat-detector",
		SessionStart:     hookio.Join(repeats.Start, unread.Mention),
		UserPromptSubmit: repeats.Prompt,
		Stop:             repeats.Stop,
	})
}
