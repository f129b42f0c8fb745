package packs_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/check/dryrun"
	"ringi/internal/item"
	"ringi/internal/item/packs"
	"ringi/internal/rule"
	"ringi/internal/rule/regex"
	"ringi/internal/test/testenv"
)

func pack(id item.ID) item.Item {
	all := packs.All()
	return all[slices.IndexFunc(all, func(it item.Item) bool { return it.ID == id })]
}

// A packTester runs commands and tool calls against one pack, and gives the action that it takes.
type packTester struct {
	t     *testing.T
	trial dryrun.Runner
	cwd   string
}

func testerOf(t *testing.T, id item.ID) packTester {
	t.Helper()
	w := testenv.New(t)
	tried, err := dryrun.Of(w.Home, w.Project(), pack(id))
	require.NoError(t, err)
	return packTester{t, tried, w.Root}
}

func (tester packTester) command(line string) string {
	return tester.trial.Command(line, tester.cwd).Action().String()
}

func (tester packTester) tool(name string, texts ...string) string {
	input, err := json.Marshal(map[string][]string{"blocks": texts})
	require.NoError(tester.t, err)
	return tester.trial.Call(name, string(input), tester.cwd).Action().String()
}

func TestPacksMeetTheirExamplesAndAreQuick(t *testing.T) {
	for _, it := range packs.All() {
		require.NoError(t, dryrun.Vet(it))
		require.NoError(t, it.CheckNoSecret())
		for _, c := range it.Constraints {
			assert.True(t, len(c.Examples) > 0 || c.Kind == rule.Sends, "%s:%d", it.File, c.Line)
			assert.False(t, c.Content != "" && regex.Slow(c.Content), "%s:%d", it.File, c.Line)
		}
	}
}

func TestDestructiveCommands(t *testing.T) {
	tester := testerOf(t, packs.DestructiveCommands)
	for want, lines := range map[string][]string{
		"deny": {`git -C app push origin main --force`, `rm -Rf "$HOME"`, `rm --recursive ./`, `rm -rf ~/*`, `rm -rf "$PWD/.git"`, `rm -rf /c/`, `rm -rf build /usr/`, `bash -c "git clean -xdf"`},
		"ask":  {`git branch --delete --force topic`, `git push origin :topic`, `rm -rf ./*`},
		"pass": {`git commit -m "never git reset --hard"`, `git checkout -b topic`, `git checkout -- a.ts`, `rm -rf "$dir"`, `rm -rf ./dist .cache`, `git stash`, `rm -rf "$PWD/dist"`, `git checkout -- src/*`, `cd /tmp/a && make; rm -rf /tmp/a`},
	} {
		for _, line := range lines {
			assert.Equal(t, want, tester.command(line), line)
		}
	}
}
