//go:build unix

package audit_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/guard/objection"
	_ "ringi/internal/guard/region/lexer" // in place of the ringi program
	"ringi/internal/review/allowing"
)

func TestWhatTheNamedCommandWritesIsNotReported(t *testing.T) {
	withEachClient(t, func(t *testing.T, f *fixture) {
		f.approve("generated", "---\nforbid: [{path: gen/**, unless: make generate, instead: Generate it.}]\n---\n")
		f.person("mkdir gen; echo 1 | tee gen/a gen/b gen/gone; git add gen; git commit -qm gen")
		run := func(line, effect string) { f.call("Bash", fields{"command": line}, effect) }

		f.prompt("Go on.")
		run("make generate", "echo 2 > gen/a; echo 2 > gen/new; rm gen/gone")
		run("make test", "true")
		run("echo 3 > schema && timeout 9 make -s generate 2>&1 | tail -1", "echo 3 > gen/b")
		assert.Empty(t, f.end())

		for _, line := range []string{"make generate && python3 other.py", "make generate fmt", "make -n generate", "cd src && make generate", "make generate &"} {
			f.prompt("Go on.")
			run(line, "echo more >> gen/a")
			assert.Equal(t, "changes gen/a", f.end(), line)
		}

		f.prompt("Go on.")
		run("make generate", "echo 4 > gen/a; echo BAD > src/clean")
		run("python3 other.py", "echo 4 > gen/b")
		told := f.end()
		assert.Contains(t, told, "changes gen/b")
		assert.NotContains(t, told, "gen/a")
	})
}

func TestTheAuditHonoursInAndExceptions(t *testing.T) {
	f := newFixture(t)
	f.approve("calls", "---\nforbid: [{content: 'debug\\(', in: code, instead: Remove it.}]\n---\n")
	assert.Empty(t, f.turn("./script", "echo '// debug(1)' > a.ts"))
	assert.Equal(t, "a.ts:1", f.turn("./script", "echo 'debug(1)' > a.ts"))

	const script = "echo BAD again >> src/old; echo new > src/locked"
	f.prompt("Go on.")
	require.Equal(t, "changes src/locked, src/old:2", breaches(f.bash("./script", script)))
	reported, err := objection.LastRefused(f.Home, f.Project(), "")
	require.NoError(t, err)
	require.Len(t, reported.Exceptions, 2)
	assert.Len(t, reported.Exceptions[1].Lines, 1, "the old match needs no exception")
	f.Home.Now = time.Now // the hook reads the real clock
	offer, err := allowing.ForCall(f.Home, reported)
	require.NoError(t, err)
	_, err = offer.Grant(approval.PersonAt(f.Home, approval.Terminal, ""))
	require.NoError(t, err)
	assert.Empty(t, f.end())

	assert.Empty(t, f.turn("./script", "git checkout -q src"))
	assert.Empty(t, f.turn("./script", script))
	assert.Equal(t, "changes src/locked, src/old:3", f.turn("./script", script+"; echo newer > src/locked"))
}
