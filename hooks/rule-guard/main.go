// Rule-guard objects to tool calls that break an approved rule, and audits what it could not foresee.
package main

import (
	"os"
	"slices"

	"ringi/internal/guard"
	"ringi/internal/guard/audit"
	"ringi/internal/host/hookio"
)

func main() {
	g := guard.Installed()
	if slices.Contains(os.Args[1:], "audit") {
		hookio.Main(g.AuditHook())
		return
	}
	hookio.Main(hookio.Hook{
		Name:               "rule-guard",
		PreToolUse:         g.Judge,
		PostToolUse:        g.Earn,
		PostToolUseFailure: g.Earn,
		SessionStart:       g.BeginSession,
		ConfigChange:       g.Reload,
		UserPromptSubmit:   hookio.Join(g.JudgePrompt, g.Tell, audit.NewTurn, g.BeginTurn),
		Stop:               hookio.Join(g.Tell, hookio.AtOnce(g.EndTurn, g.FinishAudit)),
		UnknownClient:      g.WarnOfUnknownClient,
		StopDeadline:       audit.Deadline,
		OnFailure:          g.AskIfConstrained, // silence would let the call through
	})
}
