package mcpserver_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
)

const noConsole = `{"kind": "rule", "id": "no-console", "title": "Log through the logger", "body": "The API's logs are shipped as JSON.",
	"scope": ["src/**"], "forbid": [{"content": "console\\.log\\(", "instead": "Use logger.info."}]}`

func TestAProposalIsOnlyShownByIDUntilItIsApproved(t *testing.T) {
	a := connect(t)
	a.Write("src/a.ts", "console.log(1)\n")
	a.event.AgentType = "Explore"
	assert.Contains(t, a.call("propose", noConsole), "src/a.ts:1")

	assert.Equal(t, "no-console (rule, version 1)", a.call("pending", `{}`))
	assert.Equal(t, "Nothing approved matches.", a.call("search", `{"query": "logger JSON"}`))
	assert.Equal(t, "Nothing is approved.", a.call("search", `{}`))
	assert.Regexp(t, `^no-console, version 1: UNAPPROVED(?s).*│ The API's logs`, a.call("read", `{"id": "no-console"}`))
	f, err := a.workspace().Find("no-console")
	require.NoError(t, err)
	assert.Equal(t, approval.Actor{Type: approval.Agent, Name: "Explore", Channel: approval.MCP, Session: "after-clear"}, f.Pending().Proposal.Actor)

	a.decide(approval.Approve, "no-console")
	assert.Contains(t, a.call("search", `{"query": "logger JSON"}`), "no-console, approved rule, a requirement\n│ Log through the logger")
	assert.Equal(t, `no-console (rule): "Log through the logger"`, a.call("search", `{}`))
	assert.Contains(t, a.call("propose", `{"id": "no-console", "base": 1}`), "already says that")
}

func TestAnUpdateNamesItsBaseAndKeepsTheRest(t *testing.T) {
	a := connect(t)
	a.call("propose", noConsole)
	assert.Contains(t, a.refused("propose", `{"id": "no-console", "base": 1, "body": "x"}`), "no version of no-console is in force")
	a.decide(approval.Approve, "no-console")
	for _, fields := range []string{`"kind": "rule"`, `"base": 2`, `"base": 1, "kind": "memory"`} {
		assert.Contains(t, a.refused("propose", `{"id": "no-console", "body": "x", %s}`, fields), "must name the version in force")
	}

	a.call("propose", `{"id": "no-console", "base": 1, "body": "Kibana parses them."}`)
	assert.NotContains(t, a.call("read", `{"id": "no-console"}`)+a.call("search", `{"query": "Kibana logger"}`), "Kibana")
	assert.Regexp(t, `UNAPPROVED(?s).*Use logger.info.*Kibana`, a.call("read", `{"id": "no-console", "pending": true}`))
	assert.Equal(t, "Nothing waits.", a.call("pending", `{"withdraw": "no-console"}`))
	assert.Contains(t, a.call("read", `{"id": "no-console"}`), "version 1: approved")
}

func TestAPersonalItemIsUpdatedWhereItIs(t *testing.T) {
	a := connect(t)
	a.call("propose", `{"kind": "memory", "id": "editor", "body": "Vim.", "personal": true}`)
	a.decide(approval.Approve, "editor")
	a.call("propose", `{"id": "editor", "base": 1, "body": "Emacs."}`)
	f, err := a.workspace().Find("editor")
	require.NoError(t, err)
	assert.True(t, f.Personal())
	assert.Equal(t, 2, f.Pending().Number)
}

func TestANearDuplicateIsPointedOutByIDAlone(t *testing.T) {
	a := connect(t)
	a.call("propose", noConsole)
	reply := a.call("propose", `{"kind": "memory", "id": "logs", "title": "Always log through the logger", "body": "API logs are shipped as JSON."}`)
	assert.Contains(t, reply, "near-duplicate of no-console (proposed)")
	assert.NotContains(t, reply, "The API's logs")
	assert.NotContains(t, a.call("propose", `{"kind": "memory", "id": "sen", "body": "Prices are stored in sen."}`), "duplicate")
}

func TestABadProposalSaysWhatToFix(t *testing.T) {
	a := connect(t)
	for arguments, want := range map[string]string{
		`{"kind": "preference", "id": "p", "body": "x"}`:                                                                  "a preference is taught",
		`{"kind": "rule", "id": "../p", "body": "x"}`:                                                                     "cannot be an id",
		`{"kind": "memory", "id": "p", "body": "x", "evidence": ["no.go"]}`:                                               "no such file",
		`{"kind": "skill", "id": "p", "body": "x"}`:                                                                       "description is missing",
		`{"kind": "memory", "id": "p", "body": "x", "approved": true}`:                                                    "approved",
		`{"kind": "rule", "id": "p", "forbid": [{"command": "rm -rf", "instead": "Ask.", "examples": {"deny": ["ls"]}}]}`: `"ls"`,
	} {
		assert.Contains(t, a.refused("propose", "%s", arguments), want)
	}
	assert.Equal(t, "Nothing waits.", a.call("pending", `{}`))

	a.call("propose", noConsole)
	a.decide(approval.Reject, "no-console")
	assert.Contains(t, a.refused("propose", noConsole), "rejected this very text")
	assert.NotContains(t, a.call("read", `{"id": "no-console"}`), "logger")

	a.Write(".ringi/memories/theirs.md", "---\ntitle: A teammate's\n---\n")
	assert.Contains(t, a.refused("pending", `{"withdraw": "theirs"}`), "only a person can take it back")
}

func TestADraftLivesInItsSessionAlone(t *testing.T) {
	a := connect(t)
	a.Write("README.md", "Use pnpm.\nPrices are in sen.\n")
	reply := a.call("draft", `{"items": [
		{"kind": "rule", "id": "pnpm", "title": "Use pnpm", "evidence": ["README.md:1"], "forbid": [{"command": "npm install", "instead": "pnpm add"}]},
		{"kind": "memory", "id": "sen", "body": "Prices are in sen.", "evidence": ["README.md:2"]},
		{"kind": "memory", "id": "guess", "body": "Probably."}]}`)
	assert.Regexp(t, `Refused "guess": a draft needs evidence(?s).*: pnpm, sen\.$`, reply)
	assert.Equal(t, []string{"sessions/after-clear/draft-sen"}, a.filesWith("Prices"))

	a.decide(approval.Approve, "pnpm")
	a.decide(approval.Reject, "sen")
	assert.Contains(t, a.Read(".ringi/rules/pnpm.md"), "README.md:1")
	assert.Empty(t, a.filesWith("Prices"))
	assert.Contains(t, a.refused("draft", `{"items": [{"kind": "memory", "id": "yen", "body": "Reworded.", "evidence": ["README.md:2"]}]}`), "same evidence")

	a.Home.Env = a.Home.Env.With("CLAUDE_CODE_SESSION_ATTENDED", "0")
	assert.Contains(t, a.refused("draft", `{"items": []}`), "nobody is at this session")
}

func TestNoToolDecides(t *testing.T) {
	a := connect(t)
	a.Write("a.go", "package a\n")
	a.Write(a.event.TranscriptPath, typed("Please answer in Japanese.")+typed("Cut a release for the shop")+typed("Cut a release for the blog"))
	a.call("propose", noConsole)
	a.decide(approval.Approve, "no-console")
	// A new tool fails this test until it has calls here.
	calls := map[string][]string{
		"propose": {`{"id": "no-console", "base": 1, "forbid": []}`},
		"setup":   {`{}`},
		"draft":   {`{"items": [{"kind": "memory", "id": "m", "body": "x", "evidence": ["a.go"]}]}`},
		"teach":   {`{"preference": "Answer in Japanese", "quote": "answer in Japanese"}`},
		"learn":   {`{"items": [{"kind": "memory", "id": "shops", "body": "There are two.", "quote": "for the shop"}], "done": true}`},
		"finding": {`{"subject": "a", "claim": "It is empty.", "evidence": ["a.go"]}`},
		"refresh": {
			`{"action": "request", "id": "no-console", "note": "Old."}`, `{"action": "resolve", "id": "no-console"}`,
			`{"action": "dismiss", "id": "no-console"}`,
		},
		"offer": {`{"route": "skill", "slug": "ship", "domain": "releases", "description": "Cut a release", "instructions": "Tag main.",
			"occasions": ["Cut a release for the shop", "Cut a release for the blog"]}`},
		"pending": {`{}`}, "read": {`{"id": "no-console"}`}, "search": {`{"query": "logger"}`},
	}
	listed, err := a.session.ListTools(t.Context(), nil)
	require.NoError(t, err)
	for _, tool := range listed.Tools {
		require.NotEmpty(t, calls[tool.Name], tool.Name)
		for _, arguments := range calls[tool.Name] {
			a.call(tool.Name, "%s", arguments)
		}
	}

	all, err := a.workspace().All()
	require.NoError(t, err)
	var decided []approval.Entry
	for _, f := range all {
		decided = append(decided, slices.DeleteFunc(f.History, func(e approval.Entry) bool { return !e.Act.Decides() })...)
	}
	assert.Len(t, all, 6, "the rule, the memory, the preference, the skill and two ready rules: neither a finding nor a draft is an item")
	require.Len(t, decided, 1)
	assert.Equal(t, a.person(), decided[0].Actor)
	assert.Contains(t, a.Read(".ringi/rules/no-console.md"), "forbid")
}
