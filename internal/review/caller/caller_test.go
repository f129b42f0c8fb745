package caller_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/home"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/review/caller"
	"ringi/internal/test/testenv"
)

func note(t *testing.T, h home.Home, tool, id string) {
	t.Helper()
	require.NoError(t, caller.Note(hookio.Invocation{Home: h, Event: host.Event{
		Tool: host.Call{Name: tool, ID: id}, SessionID: "after-clear", AgentType: "Explore", Cwd: "/there",
	}}))
}

func TestANoteOverridesTheEnvironmentOnce(t *testing.T) {
	h := testenv.New(t).Home
	h.Env = h.Env.With("CLAUDE_CODE_SESSION_ID", "at-start")
	note(t, h, host.OwnToolPrefix+"propose", "../toolu_1")
	note(t, h, "mcp__other__propose", "toolu_2")

	assert.Equal(t, caller.Caller{Session: "after-clear", Agent: "Explore", Cwd: "/there"}, caller.Of(h, "../toolu_1"))
	for _, id := range []string{"../toolu_1", "toolu_2", ""} {
		assert.Equal(t, caller.Caller{Session: "at-start"}, caller.Of(h, id))
	}
}

func TestTheNoteOfARefusedCallIsDeletedLater(t *testing.T) {
	h := testenv.New(t).Home
	note(t, h, host.OwnToolPrefix+"propose", "refused")
	left, err := filepath.Glob(h.Path("calls", "caller-*"))
	require.NoError(t, err)
	require.Len(t, left, 1)
	require.NoError(t, os.Chtimes(left[0], time.Time{}, time.Now().AddDate(0, -1, 0)))
	note(t, h, host.OwnToolPrefix+"propose", "waiting")

	caller.Of(h, "another")
	assert.NoFileExists(t, left[0])
	assert.Equal(t, "Explore", caller.Of(h, "waiting").Agent)
}
