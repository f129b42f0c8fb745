package main

import (
	"errors"
	"fmt"
	"strings"

	"ringi/internal/host"
	"ringi/internal/host/claude/paths"
	"ringi/internal/ui/scratch"
)

func checkerScenarios() []scenario {
	return []scenario{
		{name: "checker/start, 5 agents", program: "agent-checker", target: 2.5, prepare: adoptedAgents(5)},
		{name: "checker/start, 20 agents", program: "agent-checker", prepare: adoptedAgents(20)},
	}
}

// adoptedAgents is a folder of healthy agents, with as many rejected ones in the index.
func adoptedAgents(count int) func(*scratch.Machine) (trial, error) {
	return func(m *scratch.Machine) (trial, error) {
		var index strings.Builder
		err := m.Write(paths.LocalSettings,
			`{"permissions": {"allow": ["Read", "Bash(gh pr list:*)", "Bash(gh pr view:*)"], "ask": ["Bash(gh pr merge:*)"], "deny": ["Read(**/.env)"]}}`)
		for i := range count {
			fmt.Fprintf(&index, "- [digest-%d](digest-%[1]d.md) — 未レビューの PR を一覧にする [fired:2026-05-14 / adopted:2026-05-15 / deleted:-]\n", i)
			fmt.Fprintf(&index, "- [survey-%d](survey-%[1]d.md) — アンケートの要約 [fired:2026-05-26 / rejected:2026-06-04 (2) / cooldown_until:-]\n", i)
			err = errors.Join(err, m.Write(fmt.Sprintf(paths.Agents+"/digest-%d.md", i), fmt.Sprintf(
				"---\nname: digest-%d\ndescription: Lists the pull requests that wait for review.\ntools: Read, Bash(gh pr list:*), Bash(gh pr view:*)\n"+
					"model: haiku\nsource_notes: [notes/2026-05-13.md, notes/2026-05-14.md]\ncreated_at: 2026-05-15\n---\n%s",
				i, strings.Repeat("List them, oldest first, and change nothing.\n", 20))))
		}
		err = errors.Join(err, m.Write("~/.ringi/agents/AGENTS.md", index.String()))
		return trial{event: event(m, host.SessionStart, nil), check: replyHas(fmt.Sprintf("digest-%d: ", count-1))}, err
	}
}
