package plugin_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/host"
	"ringi/internal/host/plugin"
	"ringi/internal/test/testenv"
)

func TestRoutesFollowTheMatchers(t *testing.T) {
	w := testenv.New(t)
	w.Write("hooks/hooks.json", `{"hooks": {"PreToolUse": [
		{"hooks": [{"command": "sh other.sh"}, {"command": "${CLAUDE_PLUGIN_ROOT}/bin/all"}]},
		{"matcher": "Edit|Write", "hooks": [{"command": "${CLAUDE_PLUGIN_ROOT}/bin/names"}]},
		{"matcher": "mcp__.*", "hooks": [{"command": "${CLAUDE_PLUGIN_ROOT}/bin/regexp"}]}]}}`)
	routes, err := plugin.ReadRoutes(w.Root)
	require.NoError(t, err)
	for tool, want := range map[string][]string{"Edit": {"all", "names"}, "NotebookEdit": {"all"}, "mcp__a__b": {"all", "regexp"}} {
		assert.Equal(t, want, routes.For(host.Event{Name: host.PreToolUse, Tool: host.Call{Name: tool}}), tool)
	}
}

func TestHooksJSONNamesEveryHookAndNoOther(t *testing.T) {
	routes, err := plugin.ReadRoutes(testenv.Checkout(t))
	require.NoError(t, err)
	entries, err := os.ReadDir(filepath.Join(testenv.Checkout(t), "hooks"))
	require.NoError(t, err)
	var sources []string
	for _, entry := range entries {
		if entry.IsDir() {
			sources = append(sources, entry.Name())
		}
	}
	assert.Equal(t, sources, routes.Programs())
}
