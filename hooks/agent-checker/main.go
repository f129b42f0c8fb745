// Agent-checker tells whether the adopted agents still exist and load, and counts their uses.
package main

import (
	"ringi/internal/agents/health"
	"ringi/internal/host/hookio"
)

func main() {
	hookio.Main(hookio.Hook{
		Name:          "agent-checker",
		SessionStart:  health.Check,
		SubagentStart: health.CountUse,
	})
}
