package compose

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/item"
)

func TestOnIsWrittenKeptAndRemoved(t *testing.T) {
	on := item.On{Commands: []string{"git commit", "cargo add|remove"}, Topics: []string{"依存関係の追加"}}
	first, err := New(item.Memory, "lock", Fields{Title: "Update the lock file", On: &on})
	require.NoError(t, err)
	assert.Equal(t, on, first.On)
	assert.Contains(t, first.Text, "\non:\n  commands: [git commit, cargo add|remove]\n")

	reworded, err := Revise(first, Fields{Title: "Update both lock files"})
	require.NoError(t, err)
	assert.Equal(t, on, reworded.On)

	cleared, err := Revise(first, Fields{On: &item.On{Commands: []string{}}})
	require.NoError(t, err)
	assert.Zero(t, cleared.On)
}
