package dedicated_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/agents/dedicated"
	"ringi/internal/base/lang"
	"ringi/internal/host/claude/permissions"
	"ringi/internal/test/testenv"
)

func setUp(t *testing.T, w *testenv.Machine, dir string) dedicated.Setup {
	t.Helper()
	setup, err := dedicated.Plan(w.Home, dir)
	require.NoError(t, err)
	require.NoError(t, setup.Apply(w.Home))
	return setup
}

func TestANewFolderCanReadAndNotWrite(t *testing.T) {
	w := testenv.New(t)
	folder := setUp(t, w, "~/私の agents").Folder

	config, err := w.Home.Config()
	require.NoError(t, err)
	assert.Equal(t, filepath.Join(w.Home.User, "私の agents"), config.AgentHome)
	assert.Equal(t, ".claude/settings.local.json\n.claude/agents/\n", w.Read(filepath.Join(folder, ".gitignore")))
	settings, err := permissions.Load(w.Home, folder)
	require.NoError(t, err)
	assert.Empty(t, settings.Gaps(permissions.ParseList([]string{"Read", "Bash(gh pr view:*)"})))
	assert.Len(t, settings.Gaps(permissions.ParseList([]string{"Write", "Edit", "Bash", "Read(.env)"})), 4)
	_, file, _ := settings.Plugin(func(id string) bool { return id == "ringi@ringi" })
	assert.Equal(t, permissions.LocalFile(folder), file)
	assert.NoFileExists(t, permissions.UserFile(w.Home))
}

func TestWhatAFolderHasIsKept(t *testing.T) {
	w := testenv.New(t)
	w.Write(permissions.UserFile(w.Home), `{"enabledPlugins": {"ringi@acme.tools": true}}`)
	w.Write(".gitignore", "out/\r\n.claude/agents/")
	local := w.Write(permissions.LocalFile(w.Root), "\uFEFF{\r\n\t\"model\": \"opus\",\r\n\t\"permissions\": {\"allow\": [\"Read\"]}\r\n}\r\n")

	assert.Contains(t, setUp(t, w, w.Root).In(lang.English), "claude plugin disable ringi@acme.tools")
	once := w.Read(local)
	setUp(t, w, w.Root)

	assert.Equal(t, once, w.Read(local))
	assert.Contains(t, once, "\uFEFF{\r\n\t\"model\": \"opus\",\r\n\t\"permissions\": {\"allow\": [\"Read\",\"Grep\"")
	assert.Contains(t, once, `"ringi@acme.tools":true`)
	assert.Equal(t, "out/\r\n.claude/agents/\r\n.claude/settings.local.json\r\n", w.Read(".gitignore"))
}

func TestFoldersThatCannotBeTheAgentsOwn(t *testing.T) {
	w := testenv.New(t)
	for _, dir := range []string{"~", "~/..", "~/.claude/mine", "~/.ringi/agents", w.Write("a-file", "")} {
		_, err := dedicated.Plan(w.Home, dir)
		assert.Error(t, err, dir)
	}
}
