//go:build e2e

package e2e_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"ringi/internal/test/e2e/rig"
	"ringi/internal/test/testenv"
)

func TestManifestsPassStrictValidation(t *testing.T) {
	h := rig.Bare(t)
	for _, manifest := range []string{"marketplace.json", "plugin.json"} {
		path := filepath.Join(testenv.Checkout(t), ".claude-plugin", manifest)
		assert.Contains(t, h.Claude("plugin", "validate", "--strict", path), "Validation passed")
	}
}
