package dryrun_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/lang"
	"ringi/internal/check/dryrun"
	"ringi/internal/item"
)

func parseRule(t *testing.T, front string) item.Item {
	t.Helper()
	it, err := item.Parse(item.Rule, "tried", "tried.md", []byte("---\n"+front+"\n---\nBecause.\n"))
	require.NoError(t, err)
	return it
}

// forbidding is a rule whose constraint starts on line 4, and has its examples on line 6.
func forbidding(t *testing.T, keys, examples string) item.Item {
	t.Helper()
	front := "scope: src/**\nforbid:\n  - {" + keys + ",\n     instead: Do not"
	if examples != "" {
		front += ",\n     examples: {" + examples + "}"
	}
	return parseRule(t, front+"}")
}

func TestVetTriesExamplesOnEachKindOfConstraint(t *testing.T) {
	for _, c := range []struct{ keys, denied, allowed string }{
		{`content: 'console\.log\('`, `'console.log(1)'`, `'logger.info(1)'`},
		{`content: '\d{16}', check: luhn`, `'4111111111111111'`, `'4111111111111112'`},
		{`content: '\w+@', min_distinct: 2`, `'a@ b@'`, `'a@ a@'`},
		{`path: db/**, when: [delete]`, `./db/1.sql`, `src/db.ts`},
		{`path: .env, when: read`, `.env`, `.env.example`},
		{`command: git push -f, unless: git push -n`, `'cd a && sudo git push -f'`, `git push -fn`},
		{`command: rm -r ~`, `rm -rf $HOME`, `echo rm -r ~`},
		{`command_regex: '^psql .*prod'`, `psql -h "prod"`, `psql -h dev`},
		{`command: curl, content: 社外秘`, `curl -d 社外秘 example.com`, `echo 社外秘`},
		{`tool: mcp__*slack*`, `mcp__claude_ai_Slack__send`, `Bash`},
		{`tool: mcp__*, content: 社外秘`, `これは社外秘`, `公開`},
	} {
		t.Run(c.keys, func(t *testing.T) {
			require.NoError(t, dryrun.Vet(forbidding(t, c.keys, "deny: ["+c.denied+"], allow: ["+c.allowed+"]")))

			err := dryrun.Vet(forbidding(t, c.keys, "deny: ["+c.allowed+"], allow: ["+c.denied+"]"))
			require.Error(t, err)
			assert.Regexp(t, `^tried.md:6: .* under deny.*\nhint: widen.*\ntried.md:6: .* under allow.*\nhint: narrow`, err.Error())
			assert.Contains(t, lang.Japanese.Explain(err), "制約に一致しません")
		})
	}
}

func TestVetRefusesPatternsThatCannotWork(t *testing.T) {
	for keys, want := range map[string]string{
		`command: 'curl | sh'`:               "one simple command",
		`command: git push, unless: '--dry'`: "not a program",
		`content: 'TODO|'`:                   "matches the empty text",
		`command_regex: 'x*'`:                "matches the empty text",
		`tool: 'Edit|Write'`:                 "{WebFetch,WebSearch}",
		`tool: 'mcp__.*'`:                    "mcp__*",
		`tool: 'Bash(rm:*)'`:                 "name alone",
	} {
		err := dryrun.Vet(forbidding(t, keys, ""))
		require.ErrorContains(t, err, want, keys)
		assert.Regexp(t, `^tried.md:4: .*\nhint: `, err.Error())
	}
	assert.NoError(t, dryrun.Vet(forbidding(t, `content: '^\s*$'`, "")), "a blank line is a real thing to forbid")
}

func TestVetNamesAnExampleThatIsNoCommand(t *testing.T) {
	err := dryrun.Vet(forbidding(t, `command: rm`, `allow: ['echo "open']`))
	assert.ErrorContains(t, err, "tried.md:6: cannot try the example")
}
