// Rule-guard objects to tool calls that break an approved rule, and audits what it could not foresee.
package main

import (
	"ringi/internal/guard"
	"ringi/internal/host/hookio"
)

func main() {
	g := guard.Installed()
	hookio.Main(hookio.Hook{
		Name:               "rule-guard",
		PreToolUse:         g.Judge,
		PostToolUse:        g.Audit,
		PostToolUseFailure: g.Audit,
		ConfigChange:       g.Reload,
		UserPromptSubmit:   g.Tell,
		Stop:               hookio.Join(g.Tell),
		OnFailure:          g.AskIfConstrained, // silence would let the call through
	})
}
