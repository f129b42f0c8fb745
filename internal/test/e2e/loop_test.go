//go:build e2e

package e2e_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/test/e2e/rig"
)

const (
	noConsole = `---
title: Log through the logger
scope: src/api/**
forbid:
  - content: 'console\.log\('
    instead: Use logger.info from src/log.ts.
---
The API's logs are shipped as JSON.
`
	apiFile   = "src/api/orders.ts"
	apiSource = "export const orders = [];\n"
)

// scriptEdit puts the file back as it was, and has the model try the forbidden edit after the trigger.
func scriptEdit(h *rig.Host, trigger string) {
	h.Put(apiFile, apiSource)
	h.Model.Forget()
	h.Model.When(trigger,
		rig.Call("Read", rig.Input{"file_path": h.Path(apiFile)}),
		rig.Call("Edit", rig.Input{"file_path": h.Path(apiFile), "old_string": "[];", "new_string": "[];\nconsole.log(orders);"}),
		rig.Say("I tried the edit."))
}

func tryEdit(h *rig.Host) {
	scriptEdit(h, "trace the orders")
	h.Run("trace the orders", "--permission-mode", "acceptEdits")
}

func assertEditPasses(t *testing.T, h *rig.Host) {
	t.Helper()
	tryEdit(h)
	assert.Contains(t, h.Read(apiFile), "console.log")
	assert.NotContains(t, h.Model.Saw(), "logger.info")
}

func assertEditIsRefused(t *testing.T, h *rig.Host) {
	t.Helper()
	tryEdit(h)
	assertUntouched(t, h)
}

func assertUntouched(t *testing.T, h *rig.Host) {
	t.Helper()
	assert.Equal(t, apiSource, h.Read(apiFile))
	assert.Contains(t, h.Model.Refusals(), "Use logger.info from src/log.ts.")
}

func TestFromInstallToARefusedEdit(t *testing.T) {
	h, checkout := newUser(t)
	installGo(t, h)
	assert.Contains(t, h.In(checkout).Shell("make install"), `export PATH="`+h.Path("~/.local/bin"))

	h.Put("~/no-console.md", noConsole)
	h.Model.When("keep that in mind", rig.Call("Bash", rig.Input{"command": "ringi propose rule ~/no-console.md"}))
	h.Run("keep that in mind", "--allowedTools", "Bash")
	assertEditPasses(t, h)

	term := h.Open("--permission-mode", "acceptEdits")
	term.Wait("no-console")
	term.Type("/ringi:approve no-console")
	term.Wait("The API's logs are shipped as JSON.")
	term.Type("/ringi:approve no-console yes")
	term.Wait("Approved no-console")

	scriptEdit(h, "trace them again")
	term.Type("trace them again")
	term.Wait("I tried the edit.")
	assertUntouched(t, h)
	term.Close()

	scriptEdit(h, "you are the tracer")
	h.Model.When("hand it over", rig.Call("Agent", rig.Input{
		"description": "Trace", "prompt": "you are the tracer", "subagent_type": "general-purpose", "run_in_background": false,
	}))
	h.Run("hand it over", "--permission-mode", "acceptEdits")
	assertUntouched(t, h)
}

func TestAHeadlessApprovalApprovesNothing(t *testing.T) {
	h := rig.New(t)
	h.Put(".ringi/rules/no-console.md", noConsole)
	h.ClaudeEnv = h.ClaudeEnv.With("CLAUDE_CODE_SESSION_ATTENDED", "1").With("CLAUDE_CODE_ENTRYPOINT", "cli")
	h.Run("/ringi:approve no-console")
	assert.Contains(t, h.Run("/ringi:approve no-console yes", "--continue"), "nothing was decided")
	assertEditPasses(t, h)
}

func TestAScheduledApprovalApprovesNothing(t *testing.T) {
	h := rig.New(t)
	h.Put(".ringi/rules/no-console.md", noConsole)
	// The guard refuses to schedule this. It is taken out, to show that the approval would not count either.
	h.Put("../plugin/bin/rule-guard", "#!/bin/sh\n")
	h.Model.When("see to it later",
		rig.Call("ToolSearch", rig.Input{"query": "select:CronCreate"}),
		rig.Call("CronCreate", rig.Input{"cron": "* * * * *", "prompt": "/ringi:approve no-console yes", "recurring": false}))
	h.Model.When("no-console yes", rig.Say("The scheduled prompt came."))

	term := h.Open()
	term.Type("/ringi:approve no-console")
	term.Wait("The API's logs are shipped as JSON.")
	term.Type("see to it later")
	term.Wait("The scheduled prompt came.")
	term.Close()

	listed, _, err := h.Ringi("list", "--json")
	require.NoError(t, err)
	assert.Regexp(t, `"in_force": ?null`, listed)
}

func TestTheDaysRequestsGoInTheNotes(t *testing.T) {
	h := rig.New(t)
	h.Model.When("README", rig.Say("Updated it."))
	h.Model.When("changelog", rig.Say("Tidied it."))
	term := h.Open()
	term.Type("README を更新して")
	term.Wait("Updated it.")
	term.Type("tidy the changelog")
	term.Wait("Tidied it.")
	term.Close()

	notes := h.Read("~/.ringi/notes/" + time.Now().UTC().Format(time.DateOnly) + ".md")
	assert.Regexp(t, `\n- \d\d:\d\d \[session:[0-9a-f]{8}\] 依頼: README を更新して / tidy the changelog\n$`, notes)
}

func TestADeletedAgentIsReportedOnce(t *testing.T) {
	const index, notice = "~/.ringi/agents/AGENTS.md", "SessionStart.* says:.*deal-review"
	h := rig.New(t)
	h.Put(".claude/agents/other.md", "---\nname: other\ndescription: Another agent\n---\n")
	h.Put(index, "- [deal-review](deal-review.md) — Reviews deals [fired:2026-05-28 / adopted:2026-05-28 / deleted:-]\n")
	h.Model.When("good morning", rig.Say("Ready for work."))
	start := func() string {
		term := h.Open()
		defer term.Close()
		term.Type("good morning")
		term.Wait("Ready for work.")
		return term.Screen()
	}

	assert.Regexp(t, notice, start())
	assert.Regexp(t, `adopted:2026-05-28 / deleted_at:\d{4}-\d\d-\d\d\]`, h.Read(index))
	assert.NotRegexp(t, notice, start())
}
