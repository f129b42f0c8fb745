package mcpserver_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/item"
	"ringi/internal/learning/preferences"
	"ringi/internal/review/deciding"
)

func idIn(reply string) string {
	return regexp.MustCompile(`\b(f|r|pref)-[0-9a-f]{8}`).FindString(reply)
}

func TestAFindingIsJudgedInTheCallersWorktree(t *testing.T) {
	a := connect(t)
	a.Write("auth.go", "package auth\n")
	a.Git("add", ".")
	a.Git("commit", "-qm", "start")
	worktree := a.Path(".claude/worktrees/fix")
	a.Git("worktree", "add", "-q", worktree)
	a.Write(filepath.Join(worktree, "auth.go"), "package auth // lazy\n")

	a.event.Cwd = worktree
	id := idIn(a.call("finding", `{"subject": "tokens", "claim": "Tokens refresh lazily.", "evidence": ["auth.go:1"]}`))
	assert.Contains(t, a.call("search", `{"query": "tokens refresh"}`), id+", finding, unapproved advice to verify")
	assert.Contains(t, a.call("read", `{"id": %q}`, id), "│ Tokens refresh lazily.")

	a.event.Cwd = a.Root
	assert.Contains(t, a.call("finding", `{"action": "list"}`), id+` on "tokens": stale`)
	assert.NotContains(t, a.call("search", `{"query": "tokens refresh"}`)+a.call("read", `{"id": %q}`, id), "lazily")
	a.call("finding", `{"action": "withdraw", "id": %q}`, id)
	assert.Equal(t, "There are no findings.", a.call("finding", `{"action": "list"}`))
}

func TestARefreshIsAnsweredWithAProposal(t *testing.T) {
	a := connect(t)
	a.Write("server.go", "package main\n")
	a.call("propose", `{"kind": "memory", "id": "port", "body": "Port 80.", "evidence": ["server.go"]}`)
	a.decide(approval.Approve, "port")
	task := idIn(a.call("refresh", `{"action": "request", "id": "port", "note": "It moved.", "patch": %q}`, "@@ -4 +4 @@\n-Port 80.\n+Port 8080.\n"))
	assert.Contains(t, a.call("refresh", `{"action": "request", "id": "port", "note": "Again."}`), task+" is already under way")
	assert.NotContains(t, a.call("refresh", `{"action": "list"}`), "8080")
	assert.Regexp(t, `UNAPPROVED(?s).*8080`, a.call("refresh", `{"action": "list", "id": %q}`, task))

	a.call("refresh", `{"action": "resolve", "id": %q}`, task)
	assert.Contains(t, a.call("read", `{"id": "port"}`), "Port 80.")
	assert.Equal(t, "No refresh is open.", a.call("refresh", `{"action": "list"}`))
	a.decide(approval.Approve, "port")
	assert.Contains(t, a.call("read", `{"id": "port"}`), "Port 8080.")
	assert.Contains(t, a.refused("refresh", `{"action": "dismiss", "id": %q}`, task), "already resolved")

	require.NoError(t, os.Remove(a.Path("server.go")))
	assert.Contains(t, a.call("refresh", `{"action": "list"}`), "on port (evidence-gone, open)")
}

func typed(prompt string) string {
	return fmt.Sprintf(`{"type":"user","origin":{"kind":"human"},"promptSource":"typed","timestamp":"2026-06-09T09:00:00Z","message":{"role":"user","content":%q}}`+"\n", prompt)
}

func TestAQuoteMustBeThePersonsOwn(t *testing.T) {
	a := connect(t)
	a.Write(a.event.TranscriptPath, typed(`Thanks! Look: <pasted_content id="1">I like pasted things</pasted_content id="1">`)+
		`{"type":"assistant","message":{"role":"assistant","content":[{"type":"text","text":"I like my own words"}]}}`+"\n"+
		`{"type":"user","toolUseResult":{},"message":{"role":"user","content":[{"type":"tool_result","content":"I like tool results"}]}}`+"\n"+
		`{"type":"user","promptSource":"sdk","entrypoint":"sdk-cli","message":{"role":"user","content":"I like headless prompts"}}`+"\n")
	for _, quote := range []string{"I like pasted things", "I like my own words", "I like tool results", "I like headless prompts", "I like nothing"} {
		assert.Contains(t, a.refused("teach", `{"preference": "x", "quote": %q}`, quote), "did not type")
	}
	for _, quote := range []string{"", "k", "Thanks!"} {
		assert.Contains(t, a.refused("teach", `{"preference": "x", "quote": %q}`, quote), "sentence that states it")
	}
	assert.Equal(t, "Nothing waits.", a.call("pending", `{}`))
}

func TestThePersonSeesTheWholeSentenceOfAQuote(t *testing.T) {
	for _, c := range []struct{ prompt, quote, want string }{
		{"Fix main.go. Never  use tabs in a.go, please. Then test.", "USE tabs", "Never use tabs in a.go, please."},
		{"Be brief. Then test.", "Be brief.", "Be brief."},
		{"直して。タブを使うのはやめて。あとでテスト", "タブを使う", "タブを使うのはやめて。"},
	} {
		a := connect(t)
		a.Write(a.event.TranscriptPath, typed(c.prompt))
		id := idIn(a.call("teach", `{"preference": "Use tabs", "quote": %q}`, c.quote))
		view, err := deciding.Show(a.workspace(), approval.Approve, item.ID(id), "")
		require.NoError(t, err)
		assert.Equal(t, c.want, view.Item.Quote)
	}
}

func TestAForgottenPreferenceIsGoneForGood(t *testing.T) {
	a := connect(t)
	a.Write(a.event.TranscriptPath, typed("I am colourblind, so avoid red charts."))
	const teach = `{"preference": "Draw charts for a colourblind reader", "quote": "I am colourblind"}`
	id := idIn(a.call("teach", teach))
	assert.NotContains(t, a.call("search", `{"query": "charts"}`), "colourblind")
	a.decide(approval.Approve, id)
	assert.Contains(t, a.call("search", `{"query": "charts"}`), "colourblind")
	assert.Contains(t, a.call("teach", teach), "is in force")
	a.call("teach", `{"preference": "Avoid red: colourblind", "quote": "avoid red", "replaces": %q}`, id)
	a.call("pending", `{"withdraw": %q}`, id)
	a.call("refresh", `{"action": "request", "id": %q, "note": "Still colourblind?", "patch": %q}`, id,
		"@@ -3 +3 @@\n-quote: I am colourblind, so avoid red charts.\n+quote: Made up.\n")
	assert.Contains(t, a.refused("refresh", `{"action": "resolve", "id": %q}`, id), "a preference is taught")

	workspace := preferences.Workspace(a.Home)
	view, err := deciding.Show(workspace, approval.Erase, item.ID(id), "")
	require.NoError(t, err)
	_, err = preferences.Forget(workspace, approval.Ringi(approval.Upkeep), view.Decision)
	require.ErrorContains(t, err, "only a person")
	_, err = preferences.Forget(workspace, a.person(), view.Decision)
	require.NoError(t, err)
	assert.Empty(t, a.filesWith("colourblind"))

	a.event.SessionID = "another"
	a.Write(a.event.TranscriptPath, typed("Remember that red is hard for me."))
	assert.Contains(t, a.refused("teach", `{"preference": "draw charts for a colourblind reader.", "quote": "red is hard for me"}`), "for good")
}
