package mcpserver_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/host"
	"ringi/internal/host/clients"
	"ringi/internal/host/codex"
	"ringi/internal/host/hookio"
	"ringi/internal/host/prompts"
	"ringi/internal/learning/lookback"
	"ringi/internal/notes"
	"ringi/internal/review"
	"ringi/internal/review/deciding"
	"ringi/internal/test/testenv"
	"ringi/internal/test/transcripttest"
)

const (
	beforeTax   = `{"kind": "rule", "id": "before-tax", "title": "Write amounts before tax", "body": "Accounting adds it.", "quote": %q%s}`
	nothingLeft = "Nothing is left to read."
)

// earlier writes a conversation where Claude Code keeps those that start in a folder.
func (a *agent) earlier(dir, id string, lines ...string) {
	folder := regexp.MustCompile(`[^a-zA-Z0-9]`).ReplaceAllString(dir, "-")
	path := a.Write(filepath.Join(a.Home.User, ".claude", "projects", folder, id+".jsonl"), transcripttest.StartedIn(dir)+strings.Join(lines, ""))
	require.NoError(a.t, os.Chtimes(path, a.Home.Now(), a.Home.Now()))
}

func (a *agent) hoursAgo(hours int) time.Time {
	return a.Home.Now().Add(-time.Duration(hours) * time.Hour)
}

func (a *agent) typed(hoursAgo int, words string) string {
	return transcripttest.Typed(a.hoursAgo(hoursAgo), words)
}

func TestLearnListsOnlyThePersonsRecentWordsInThisProject(t *testing.T) {
	a := connect(t)
	first := a.typed(30, "Draft the quote.\nAmounts go before tax.")
	a.earlier(a.Root, "monday", a.typed(31*24, "too old"), first, transcripttest.Work(200), a.typed(29, "ok"),
		transcripttest.Refusal(a.hoursAgo(28), "curl -u bot:Zx81-kq7Pw2 example.com", "Use the staging host."),
		a.typed(27, "the password is Summer2024! <pasted_content>pasted words</pasted_content>"),
		a.typed(26, "I like forgotten things"), strings.Replace(a.typed(25, "a script wrote this"), `"cli"`, `"sdk-ts"`, 1))
	a.earlier(a.Root, "fork", first)
	a.Git("commit", "-q", "--allow-empty", "-m", "first")
	worktree := filepath.Join(filepath.Dir(a.Root), "elsewhere")
	a.Git("worktree", "add", "-q", worktree)
	a.earlier(worktree, "tree", a.typed(5, "said in a worktree"))
	a.earlier(filepath.Dir(a.Write("docs/a.md", "")), "below", a.typed(4, "said in a subfolder"))
	a.earlier(a.Root+"-docs", "other", a.typed(3, "said in another project"))
	require.NoError(t, notes.Erase(a.Home, "I like forgotten things"))

	page := a.call("learn", `{}`)
	assert.Equal(t, 1, strings.Count(page, "[said] │ Draft the quote.\n│ Amounts go before tax.\n"), page)
	assert.Regexp(t, `2026-06-08, conversation monday\n\[refused Bash "curl .*"\] │ Use the staging host.`, page)
	for _, shown := range []string{"said in a worktree", "said in a subfolder", "the password is [masked]"} {
		assert.Contains(t, page, shown)
	}
	for _, hidden := range []string{"too old", "│ ok", "errNoUser", "Summer2024", "Zx81", "pasted words", "forgotten", "a script", "another project"} {
		assert.NotContains(t, page, hidden)
	}
	for _, notSaid := range []string{"pasted words", "a script wrote this", "said in another project", "I like forgotten things", "Amounts go after tax"} {
		assert.Contains(t, a.call("learn", `{"items": [`+beforeTax+`]}`, notSaid, ""), "did not type that quote", notSaid)
	}

	a.Write(a.Home.ConfigPath(), "notes: false\n")
	a.Write(a.event.TranscriptPath, a.typed(0, "said just now"))
	page = a.call("learn", `{}`)
	assert.Contains(t, page, "said just now")
	assert.NotContains(t, page, "Draft the quote")
}

func TestLearnGoesOnFromWhereItStopped(t *testing.T) {
	a := connect(t)
	var lines []string
	for i := range 300 {
		lines = append(lines, a.typed(300-i, fmt.Sprintf("request %d%s", i, strings.Repeat(" and so on", 10))))
	}
	a.earlier(a.Root, "long", lines...)
	first := a.call("learn", `{}`)
	assert.Equal(t, first, a.call("learn", `{}`), "a page that nobody finished comes again")
	assert.Contains(t, a.call("learn", `{"done": true, "items": [`+beforeTax+`]}`, "never said", ""), "not marked as read")
	second := a.call("learn", `{"done": true}`)
	for i := range lines {
		assert.Equal(t, 1, strings.Count(first+second, fmt.Sprintf("request %d ", i)), i)
	}
	assert.Contains(t, first, fmt.Sprintf("Unread after this page: %d.", strings.Count(second, "[said]")))

	a.event.SessionID = "next-day"
	assert.Equal(t, second, a.call("learn", `{"done": true}`), "this session was given no page")
	assert.Equal(t, nothingLeft, a.call("learn", `{"done": true}`))
	a.earlier(a.Root, "long", append(lines, a.typed(0, "after a resume"))...)
	a.earlier(a.Root, "fork", lines...)
	page := a.call("learn", `{}`)
	assert.Contains(t, page, "after a resume")
	assert.NotContains(t, page, "request 1")
}

func TestLearnProposesWithTheWholeSentenceAsEvidence(t *testing.T) {
	a := connect(t)
	a.earlier(a.Root, "monday", a.typed(30, "Fix the total. From now on, write amounts before tax. 結論から先に書いてください。"))
	reply := a.call("learn", `{"items": [`+beforeTax+`], "preferences": [{"preference": "結論を先に書く", "quote": "結論から先に"}]}`, "amounts before tax", "")
	assert.Regexp(t, `four at a time: before-tax, pref-\w+\.$`, reply)
	view, err := deciding.Show(a.workspace(), approval.Approve, "before-tax", "")
	require.NoError(t, err)
	assert.Equal(t, []string{"session:monday 2026-06-08T04:00:00Z “From now on, write amounts before tax.”"}, view.Proposal.Evidence)
	assert.NotContains(t, view.Item.Text, "From now on")
	assert.Len(t, a.filesWith("結論から先に書いてください。"), 1, "only the text, which can be erased")

	a.decide(approval.Reject, "before-tax")
	assert.Contains(t, a.call("learn", `{"items": [{"kind": "memory", "id": "net", "body": "Net.", "quote": "write amounts"}]}`), "a person rejected before-tax")
}

func TestALaterDecisionBecomesAnUpdate(t *testing.T) {
	const withTax = `{"kind": "rule", "id": "with-tax", "title": "Write amounts including tax", "body": "Customers compare what they pay in the shop.",
		"forbid": [{"content": "excl", "instead": "Include it."}]}`
	replaced := func(a *agent) {
		assert.Equal(t, "with-tax (rule, version 2)", a.call("pending", `{}`))
		a.decide(approval.Approve, "with-tax")
		assert.Contains(t, a.Read(".ringi/rules/with-tax.md"), "before tax")
		assert.NotContains(t, a.Read(".ringi/rules/with-tax.md"), "forbid")
	}
	approved := func() *agent {
		a := connect(t)
		a.call("propose", withTax)
		a.decide(approval.Approve, "with-tax")
		a.earlier(a.Root, "monday", a.typed(30, "From now on, write amounts before tax."))
		return a
	}

	a := approved()
	assert.Contains(t, a.call("learn", `{"items": [`+beforeTax+`]}`, "before tax", ""), `Sent back "before-tax": it resembles with-tax (approved)`)
	a.call("learn", `{"items": [`+beforeTax+`]}`, "before tax", `, "replaces": "with-tax"`)
	replaced(a)

	a = approved()
	assert.Contains(t, a.call("learn", `{"items": [`+beforeTax+`]}`, "before tax", `, "distinct": true`), "Proposed rule before-tax")

	a = approved()
	const direct = `{"kind": %q, "id": "before-tax", "title": "Write amounts before tax", "body": "Accounting adds it.", "replaces": %q}`
	assert.Regexp(t, `(?s)with-tax \(approved\).*replaces`, a.refused("propose", direct, "rule", ""))
	assert.Equal(t, "Nothing waits.", a.call("pending", `{}`))
	a.call("propose", `{"distinct": true, `+direct[1:], "rule", "")
	assert.Contains(t, a.refused("propose", direct, "memory", "with-tax"), "with-tax is a rule")
	assert.Contains(t, a.refused("propose", direct, "rule", "absent"), "neither in force nor waiting")
	a.call("propose", direct, "rule", "with-tax")
	replaced(a)
}

func TestInAnotherClientTheNotesLeadToEarlierConversations(t *testing.T) {
	m := testenv.New(t)
	m.Home.Env = clients.Within(m.Home.Env, codex.Client{}.Name(), m.Root)
	path := m.Write(filepath.Join(m.Home.User, "rollout.jsonl"), `{"timestamp":"2026-06-08T09:00:00Z","payload":{"type":"item_completed",`+
		`"item":{"type":"UserMessage","id":"1","content":[{"text":"Amounts go before tax."}]}}}`+"\n")
	require.NoError(t, prompts.RememberTranscript(m.Home, "monday", path))
	_, err := notes.Record(hookio.Invocation{Home: m.Home, Event: host.Event{SessionID: "monday", TranscriptPath: path}})
	require.NoError(t, err)

	history, err := lookback.Open(&review.Workspace{Home: m.Home, Project: m.Project(), Session: "tuesday"}, "")
	require.NoError(t, err)
	page, err := history.NextPage()
	require.NoError(t, err)
	assert.Equal(t, "2026-06-08, conversation monday\n[said] │ Amounts go before tax.", page.Text)
}

func TestLearnNeedsAPerson(t *testing.T) {
	a := connect(t)
	a.Home.Env = a.Home.Env.With("CLAUDE_CODE_SESSION_ATTENDED", "0")
	assert.Contains(t, a.refused("learn", `{}`), "nobody is at this session")
}

func TestLearnMarksWhereThePersonSteppedInRealTranscripts(t *testing.T) {
	for file, want := range map[string]string{
		"host/transcripts/typed.jsonl":                      `[interrupted Bash "sleep 20"]` + "\n[said] │ explain this",
		"host/transcripts/questions.jsonl":                  "[refused AskUserQuestion]\n[said] │ ask two",
		"host/transcripts/machine-prompts.jsonl":            "│ start a subagent\n[said] │ schedule it\n\nUnread",
		"host/transcripts/headless-fork.jsonl":              nothingLeft,
		"real/transcripts/slash-command-and-question.jsonl": "[interrupted the agent]\n[said] │ create the beads",
		"real/transcripts/japanese-with-sidechains.jsonl":   "アップデートしてください\n\nUnread",
	} {
		data, err := os.ReadFile(testenv.Shared(t, file))
		require.NoError(t, err)
		a := connect(t)
		a.Write(a.event.TranscriptPath, regexp.MustCompile(`("timestamp": ?")[\d-]+`).ReplaceAllString(string(data), "${1}2026-06-08"))
		assert.Contains(t, a.call("learn", `{}`), want, file)
	}
}
