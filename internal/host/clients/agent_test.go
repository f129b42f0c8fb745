package clients_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/home"
	"ringi/internal/host/clients"
)

func TestEachAgentsShellIsKnown(t *testing.T) {
	for variable, want := range map[string]bool{
		"CLAUDECODE": true, "CODEX_THREAD_ID": true, "GEMINI_CLI": true, "COPILOT_CLI": true, "OPENCODE": true,
		"CODEX_HOME": false, "GEMINI_API_KEY": false, // people set these in their own shells
	} {
		h, err := clients.LocateHome(home.Env{"HOME=" + t.TempDir(), variable + "=1"})
		require.NoError(t, err)
		assert.Equal(t, want, h.InsideAgent(), variable)
	}
}
