package belta_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/agents/belta"
	"ringi/internal/base/lang"
	"ringi/internal/host/claude/permissions"
	"ringi/internal/test/testenv"
)

func TestTakeover(t *testing.T) {
	w := testenv.New(t)
	_, err := belta.Plan(w.Home, w.Root)
	require.ErrorContains(t, err, "there is no")

	dir, folder := filepath.Join(w.Home.User, ".belta"), filepath.Join(w.Home.User, "my-agent")
	w.Write(filepath.Join(dir, "config.yaml"), "version: 1\r\nagent_home: '"+folder+"'\r\nnotes_retention_days: 30\r\nname: \"x\"\r\n")
	w.Write(permissions.LocalFile(folder), `{"enabledPlugins": {"workflow@belta-workflow-agent": true}}`)
	require.True(t, belta.CanTakeOver(w.Home))
	takeover, err := belta.Plan(w.Home, w.Root)
	require.NoError(t, err)
	assert.Contains(t, takeover.In(lang.English), "workflow@belta-workflow-agent is still enabled")
	require.NoError(t, takeover.Apply(w.Home))

	config, err := w.Home.Config()
	require.NoError(t, err)
	assert.Equal(t, []string{dir, folder, "tester"}, []string{config.NotesHome, config.AgentHome, config.Name})
	assert.Equal(t, 30, config.NotesRetentionDays)
	assert.False(t, belta.CanTakeOver(w.Home))
}

func TestAFolderCanTurnThePluginOff(t *testing.T) {
	w := testenv.New(t)
	w.Write(permissions.UserFile(w.Home), `{"enabledPlugins": {"workflow@belta": true}}`)
	assert.False(t, belta.StillEnabled(w.Home, w.Root).IsZero())
	w.Write(permissions.LocalFile(w.Root), `{"enabledPlugins": {"workflow@belta": false}}`)
	assert.True(t, belta.StillEnabled(w.Home, w.Root).IsZero())
}
