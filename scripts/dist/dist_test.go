package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/host/plugin"
	"ringi/internal/test/testenv"
)

func TestTheWindowsArchiveNamesEachProgramWithExe(t *testing.T) {
	source, windows := testenv.Checkout(t), plugin.Target{System: "windows", Arch: "arm64"}
	files, err := textFiles(source, windows)
	require.NoError(t, err)
	name, data, err := pack(windows, files)
	require.NoError(t, err)
	assert.Equal(t, "ringi-"+plugin.Version+"-windows-arm64.zip", name)

	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	require.NoError(t, err)
	manifest, err := fs.ReadFile(archive, "ringi/.claude-plugin/plugin.json")
	require.NoError(t, err)
	assert.Equal(t, "${CLAUDE_PLUGIN_ROOT}/bin/ringi.exe", gjson.GetBytes(manifest, "mcpServers.ringi.command").Str)
	hooks, err := fs.ReadFile(archive, "ringi/hooks/hooks.json")
	require.NoError(t, err)
	assert.Contains(t, string(hooks), `/bin/rule-guard.exe"`)
	assert.NotRegexp(t, `/bin/[^."]*"`, string(hooks))
	for file, command := range map[string]string{
		".codex-plugin/plugin.json":               `"./bin/ringi.exe"`,
		"hooks/codex.json":                        `"& \"$env:PLUGIN_ROOT/bin/rule-guard.exe\" audit"`,
		".plugin/plugin.json":                     `"${PLUGIN_ROOT}/bin/ringi.exe"`,
		"hooks/copilot.json":                      `"${PLUGIN_ROOT}/bin/rule-guard.exe"`,
		".gemini-extension/gemini-extension.json": `"${extensionPath}/../bin/ringi.exe"`,
		".gemini-extension/hooks/hooks.json":      `"& \"$env:EXTENSION_PATH/../bin/rule-guard.exe\""`,
	} {
		content, err := fs.ReadFile(archive, "ringi/"+file)
		require.NoError(t, err)
		assert.Contains(t, string(content), command)
		assert.True(t, gjson.ValidBytes(content), file)
	}

	unpacked := t.TempDir()
	require.NoError(t, os.CopyFS(unpacked, archive))
	got, err := plugin.ReadRoutes(filepath.Join(unpacked, "ringi"))
	require.NoError(t, err)
	want, err := plugin.ReadRoutes(source)
	require.NoError(t, err)
	assert.Equal(t, want.Programs(), got.Programs())
}

func TestTheLicencesOfWhatIsLinkedGoWithIt(t *testing.T) {
	licences, err := licencesOf(testenv.Checkout(t), plugin.Native())
	require.NoError(t, err)
	assert.Contains(t, string(licences.data), "== Go: LICENSE\n")
	assert.Regexp(t, `== github.com/spf13/cobra v.*\s+Apache License`, string(licences.data))
	assert.NotContains(t, string(licences.data), "== github.com/stretchr/testify")
}

func TestAnUnknownTargetIsRefused(t *testing.T) {
	all, err := choose("")
	require.NoError(t, err)
	assert.Len(t, all, 6)
	_, err = choose("linux/amd64")
	assert.ErrorContains(t, err, "linux-amd64")
}
