package formats

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/host"
)

func TestFormat1IsListed(t *testing.T) {
	s := open(t, "format-1.txt")
	assert.Equal(t, []string{
		"api-port memory approved", "careful rule approved", "expired rule expired", "from-file rule proposed",
		"iso-dates pattern approved", "no-console rule approved", "pattern-amounts-are-written-with-their-currency pattern draft",
		"reader agent approved", "rejected rule rejected", "release skill approved", "retired rule retired",
		"signed rule approved", "surveyor agent rejected", "withdrawn rule withdrawn",
		"mine rule approved", "pref-c706c35a preference approved", "pref-d1245c60 preference rejected",
	}, s.rows("list", "id", "kind", "state"))
	assert.Equal(t, []string{"from-file", "no-console"}, s.rows("list --pending", "id"))
	assert.Equal(t, []string{
		"1 propose cli", "1 approve terminal", "2 propose cli", "2 approve slash-command", "1 revert terminal", "3 propose cli", "1 approve signature",
	}, s.rows("history no-console", "version", "act", "actor.channel"))
	assert.Equal(t, []string{"propose ", "reject Too strict"}, s.rows("history rejected", "act", "reason"))

	assert.Equal(t, []string{"reader adopted 0", "surveyor rejected 1"}, s.rows("agents list", "slug", "state", "rejections"))
	assert.Equal(t, []string{"module live", "mistake withdrawn"}, s.rows("finding list --all", "subject", "state"))
	assert.Contains(t, s.ringi("refresh list"), "The port may have moved.")
	assert.Contains(t, s.ringi("agents candidates"), "Please tidy my-invoices")
	assert.Contains(t, s.ringi("log"), "rule mine (deny)")
	assert.Equal(t, "21\n", s.ringi("config get notes_retention_days"))
	assert.Regexp(t, `founder \(owner, .*\n.*api-port, careful, iso-dates, no-console, release, signed`, s.ringi("team list"))
}

func TestFormat1IsEnforced(t *testing.T) {
	s := open(t, "format-1.txt")
	assert.Regexp(t, `"deny".*Use the logger, version 1\.`, s.judge("Write", `{"file_path": "src/a.ts", "content": "console.log(1)"}`))
	assert.Empty(t, s.judge("Write", `{"file_path": "src/a.test.ts", "content": "console.log(1)"}`))
	assert.Regexp(t, `"deny".*Generate it`, s.judge("Write", `{"file_path": "db/migrations/1.sql", "content": ""}`))
	assert.Regexp(t, `"deny".*Leave card numbers out`, s.judge("mcp__chat__send", `{"text": "4242424242424242"}`))
	for command, want := range map[string]string{"mine": `"deny"`, "signed": `"deny"`, "git push -f": `"ask"`, "make deploy": "Tell the team"} {
		assert.Contains(t, s.judge("Bash", fmt.Sprintf(`{"command": %q}`, command)), want)
	}
	assert.Empty(t, s.judge("Bash", `{"command": "expired; from-file; rejected; retired; withdrawn; git push -f --dry-run"}`))
	assert.Contains(t, s.hook("rule-guard", host.PreToolUse,
		`{"agent_id": "a1", "agent_type": "reader", "tool_name": "Bash", "tool_input": {"command": "ls"}}`), `"deny"`)
}

func TestFormat1IsDelivered(t *testing.T) {
	s := open(t, "format-1.txt")
	sent := s.hook("knowledge-courier", host.SessionStart, "{}") +
		s.hook("knowledge-courier", host.UserPromptSubmit, `{"prompt": "Which port does the API in src/api.ts listen on?"}`) +
		s.ringi("search dates") + s.ringi("search module") + s.ringi("search currency")
	for _, approved := range []string{"Leave signed alone", "Leave mine alone", "conclusion first", "version 1.", "port 8080", "ISO 8601", "named shop"} {
		assert.Contains(t, sent, approved)
	}
	assert.NotRegexp(t, `version [23]|Leave (expired|from-file|rejected|retired|withdrawn)|port is 80\.|their currency|a wink`, sent)
	assert.Contains(t, s.hook("agent-checker", host.SessionStart, "{}"), "Reads reader")
}

func TestFormat1TakesMore(t *testing.T) {
	s := open(t, "format-1.txt")
	require.NoError(t, s.Write("~/new.md", "---\nforbid: [{command: new, instead: Wait.}]\n---\n"))
	s.ringi("propose rule --personal " + s.Path("~/new.md"))
	require.NoError(t, s.Approve("new"))
	assert.Contains(t, s.judge("Bash", `{"command": "new"}`), `"deny"`)

	require.NoError(t, s.Write("~/again.md", "---\ntitle: Leave rejected alone\nforbid: [{command: rejected, instead: Do it by hand.}]\n---\n"))
	out, _, err := s.Ringi("propose", "rule", s.Path("~/again.md"))
	require.NoError(t, err)
	assert.Contains(t, out, "a person rejected this very text")
}
