package main

import (
	"bufio"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyEnterOrAYesInstalls(t *testing.T) {
	for typed, want := range map[string]bool{"\n": true, "Y\r\n": true, "ｙ\n": true, "はい\n": true, "n\n": false, "later\n": false, "": false} {
		assert.Equal(t, want, confirm(io.Discard, bufio.NewReader(strings.NewReader(typed)), "Install?"), "%q", typed)
	}
}

func TestAClientMustBeKnownAndAbleToTakeTheFolder(t *testing.T) {
	require.NoError(t, installer{client: "claude", folder: "/shop"}.checkClient())
	require.NoError(t, installer{client: "gemini"}.checkClient())
	require.ErrorContains(t, installer{client: "cursor"}.checkClient(), "claude, codex, copilot, gemini")
	require.ErrorContains(t, installer{client: "codex", folder: "/shop"}.checkClient(), "only Claude Code")
}
