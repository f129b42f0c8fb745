package replay_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/test/plugintest"
	"ringi/internal/ui/scratch"
)

func TestTheCommandShowsADiffAndUpdates(t *testing.T) {
	m, err := scratch.New(plugintest.Bin(t), os.Environ())
	require.NoError(t, err)
	defer m.Close()
	require.NoError(t, m.Write("no-env.md", rule))
	require.NoError(t, m.Write("cases/env.txtar", writeEnv))

	for _, call := range []struct {
		args []string
		code int
		says string
	}{
		{[]string{"cases"}, 0, "1 passed, 0 failed"},
		{[]string{"cases", "--rule", "no-env.md"}, 1, `(?s)env.txtar:1: event PreToolUse: not as expected.*\+deny: `},
		{[]string{"cases", "--rule", "no-env.md", "--update"}, 0, "updated "},
		{[]string{"cases/env.txtar"}, 1, "-deny: "},
		{[]string{"elsewhere"}, 2, "elsewhere: no fixture is there"},
	} {
		out, code, err := m.Ringi(append([]string{"replay"}, call.args...)...)
		require.NoError(t, err)
		assert.Equal(t, call.code, code, call.args)
		assert.Regexp(t, call.says, out)
	}
	assert.NoDirExists(t, m.Path("~/.ringi"))
}
