package export

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/item"
)

func TestASecretThatWasApprovedEarlierIsNotExported(t *testing.T) {
	it, err := item.Parse(item.Memory, "ci", "ci.md", []byte("---\ntitle: CI\n---\nUse ghp_"+strings.Repeat("Fake1", 7)+" there.\n"))
	require.NoError(t, err)
	assert.Contains(t, section(it), "Use [masked] there.")
}
