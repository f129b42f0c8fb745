package plugin_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/host/plugin"
	"ringi/internal/test/testenv"
)

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(testenv.Checkout(t), path))
	require.NoError(t, err)
	return string(data)
}

func TestBothManifestsAreTheSame(t *testing.T) {
	assert.Equal(t, read(t, "plugin.json"), read(t, ".claude-plugin/plugin.json"))
}

func TestTheProgramsHaveTheManifestsVersion(t *testing.T) {
	assert.Equal(t, plugin.Version, gjson.Get(read(t, "plugin.json"), "version").Str)
}

func TestTheMarketplaceOffersThisPlugin(t *testing.T) {
	market := gjson.Parse(read(t, ".claude-plugin/marketplace.json"))
	assert.Equal(t, plugin.ID, market.Get("plugins.0.name").Str+"@"+market.Get("name").Str)
	assert.Equal(t, gjson.Get(read(t, "plugin.json"), "name").Str, market.Get("plugins.0.name").Str)
}
