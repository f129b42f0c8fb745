package install

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/host/plugin"
	"ringi/internal/test/testenv"
)

func TestOnlyACheckoutOnWindowsNeedsACopyOfTheExtension(t *testing.T) {
	root, windows := t.TempDir(), plugin.Target{System: "windows"}
	own := filepath.Join(root, plugin.GeminiExtension)
	require.NoError(t, os.CopyFS(own, os.DirFS(filepath.Join(testenv.Checkout(t), plugin.GeminiExtension))))
	folderFor := func(target plugin.Target) string {
		folder, err := extensionFor(target, root)
		require.NoError(t, err)
		return folder
	}
	assert.Equal(t, own, folderFor(plugin.Target{System: "darwin"}))

	adapted := folderFor(windows)
	assert.Equal(t, own+"-windows", adapted)
	hooks, err := os.ReadFile(filepath.Join(adapted, "hooks", "hooks.json"))
	require.NoError(t, err)
	assert.Contains(t, string(hooks), `"& \"$env:EXTENSION_PATH/../bin/rule-guard.exe\""`)

	require.NoError(t, os.RemoveAll(own))
	require.NoError(t, os.Rename(adapted, own)) // as an archive has it
	assert.Equal(t, own, folderFor(windows))
}
