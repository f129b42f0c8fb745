// Repeat-detector shows the model what the person has asked for before.
package main

import (
	"ringi/internal/host/hookio"
	"ringi/internal/learning/repeats"
)

func main() {
	hookio.Main(hookio.Hook{
		Name:             "repeat-detector",
		SessionStart:     repeats.Start,
		UserPromptSubmit: repeats.Prompt,
		Stop:             repeats.Stop,
	})
}
