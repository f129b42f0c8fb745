package home_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/home"
)

// An error is what stops the deleting.
func TestAnUnclearSettingIsAnErrorAndMayStopTheNotes(t *testing.T) {
	for content, noted := range map[string]bool{
		"notes_enabled: false": false, "note: off\nnotes: true": false, "disable-notes: true": false, "ノート: オフ": false,
		"notes:\nfalse": false, "notes:\n  enabled: false": false, "- notes: false": false,
		"notes_retention_days: 0": true, "notes-retention-days: 365": true, "retention: forever": true, "proposal_expiry_days: 0": true,
	} {
		h := home.Home{Dir: t.TempDir()}
		require.NoError(t, os.WriteFile(h.ConfigPath(), []byte(content), 0o600))
		config, err := h.Config()
		require.ErrorContains(t, err, "config.yaml:", content)
		assert.Equal(t, noted, config.Notes, content)
	}
}
