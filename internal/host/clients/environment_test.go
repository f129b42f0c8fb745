package clients_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/home"
	"ringi/internal/host"
	"ringi/internal/host/clients"
)

func TestAnAgentsShellIsKnownByItsVariables(t *testing.T) {
	for variable, want := range map[string]bool{"CLAUDECODE=1": true, "AI_AGENT=other": true, "CLAUDECODE=": false, "CLAUDE_CONFIG_DIR=/x": false} {
		h, err := clients.LocateHome(home.Env{"HOME=" + t.TempDir(), variable})
		require.NoError(t, err)
		assert.Equal(t, want, h.InsideAgent(), variable)
	}
	h, err := clients.LocateHome(home.Env{"CLAUDECODE=1"})
	require.Error(t, err)
	assert.True(t, h.InsideAgent(), "an agent cannot pass for a person by unsetting HOME")
}

func TestASessionIsAttendedOnlyIfTheClientSaysSo(t *testing.T) {
	for value, want := range map[string]host.Session{"1": {Attended: true}, "0": {Headless: true}, "": {}, "yes": {}} {
		assert.Equal(t, want, clients.Session(home.Env{"CLAUDE_CODE_SESSION_ATTENDED=" + value}), value)
	}
}

func TestStartDirPrefersWhatTheClientSays(t *testing.T) {
	assert.Equal(t, "/project", clients.StartDir(home.Env{"CLAUDE_PROJECT_DIR=/project"}, "/elsewhere"))
	assert.Equal(t, "/elsewhere", clients.StartDir(nil, "/elsewhere"))
	assert.Equal(t, ".", clients.StartDir(nil, ""))
}

// The guard protects a settings file only if the client recognises it.
func TestEachClientRecognisesItsOwnSettingsFiles(t *testing.T) {
	h := home.Home{User: t.TempDir()}
	for _, client := range clients.All() {
		user := client.UserFolders(h)
		files := append(user.SettingsFiles(), client.ProjectFolders().In(t.TempDir()).SettingsFiles()...)
		require.NotEmpty(t, files, client.Name())
		for _, file := range files {
			assert.True(t, client.IsSettings(file, user.Root), file)
		}
		assert.False(t, client.IsSettings(user.SkillFile("a"), user.Root), client.Name())
	}
}
