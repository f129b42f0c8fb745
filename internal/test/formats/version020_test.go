package formats

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/host"
)

const version020 = "version-0.2.0.txt"

func TestVersion020IsListed(t *testing.T) {
	s := open(t, version020)
	assert.Equal(t, []string{
		"commits memory approved", "keep-data rule approved", "no-console rule approved",
		"no-console-allowed-ts-ffd7e5d4 exception approved", "no-keys rule approved", "personal-data rule proposed",
		"reader agent approved", "rejected rule rejected", "tested rule approved", "waiting rule proposed",
		"mine rule approved", "pref-f8768881 preference approved",
	}, s.rows("list", "id", "kind", "state"))
	assert.Equal(t, []string{"propose ", "reject Too strict"}, s.rows("history rejected", "act", "reason"))
	assert.Equal(t, []string{"reader adopted"}, s.rows("agents list", "slug", "state"))
	assert.Equal(t, []string{"module live"}, s.rows("finding list --all", "subject", "state"))
	assert.Contains(t, s.ringi("refresh list"), "The tracker may have moved.")
	assert.Contains(t, s.ringi("log"), "rule no-console (deny)")
	assert.Regexp(t, `founder \(owner, .*\n.*commits, keep-data, no-console`, s.ringi("team list"))
}

func TestVersion020IsEnforced(t *testing.T) {
	s := open(t, version020)
	write := func(file, content string) string {
		return s.judge("Write", `{"file_path": "`+file+`", "content": "`+content+`"}`)
	}
	assert.Regexp(t, `"deny".*Use the logger`, write("src/a.ts", `// shop\nconsole.log(1)`))
	assert.Empty(t, write("src/allowed.ts", `// shop\nconsole.log(1)`), "the exception")
	assert.Empty(t, write("src/a.ts", `// shop\n// console.log(1)`), "in: code")
	assert.Empty(t, write("src/a.ts", `// shop\nconsole.log(1) // DEBUG: once`), "unless")
	assert.Regexp(t, `"deny".*tested`, write("src/a.ts", "export {}"))
	assert.Regexp(t, `"deny".*make test`, s.judge("Bash", `{"command": "git add -A && git commit -m Start"}`))
	assert.Regexp(t, `"deny".*Open a pull request`, s.judge("Bash", `{"command": "git switch main && git merge x"}`))
	assert.Empty(t, s.judge("Bash", `{"command": "git switch -c y && git merge x; rejected; waiting"}`))
	assert.Regexp(t, `"deny".*Leave card numbers out`, s.judge("mcp__chat__send", `{"text": "card 4532015112830366"}`))
}

func TestVersion020IsDelivered(t *testing.T) {
	s := open(t, version020)
	sent := s.hook("knowledge-courier", host.SessionStart, "{}") + s.hook("knowledge-courier", host.UserPromptSubmit, `{"prompt": "Hello"}`)
	for _, approved := range []string{"Leave mine alone", "conclusion first", "Name the ticket"} {
		assert.Contains(t, sent, approved)
	}
	assert.Contains(t, s.ringi("search bookkeeping"), "commits")
}

func TestVersion020KnowsAProjectByItsPath(t *testing.T) {
	s := open(t, version020)
	require.NoError(t, os.Remove(s.Path(".git/ringi-id")))
	assert.Regexp(t, `"deny".*Leave card numbers out`, s.judge("mcp__chat__send", `{"text": "card 4532015112830366"}`))
}
