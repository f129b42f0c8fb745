package prompts_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/session"
	"ringi/internal/host"
	"ringi/internal/host/clients"
	"ringi/internal/host/prompts"
	"ringi/internal/test/testenv"
	"ringi/internal/test/transcripttest"
)

var noon = time.Date(2026, 6, 9, 12, 0, 0, 0, time.UTC)

func typed(text string) string { return transcripttest.Typed(noon, text) }

func save(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "transcript.jsonl")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestAPathIsNoCommand(t *testing.T) {
	for text, want := range map[string]string{"/fix it": "fix", "/a:b": "a:b", "/etc/hosts is wrong": "", "/tmpを掃除して": "", "fix /it": ""} {
		assert.Equal(t, want, host.Message{Text: text}.Command(), text)
	}
}

func TestACursorHoldsOnlyForTheSameBytes(t *testing.T) {
	first := typed("first")
	cursor := prompts.CursorAt(save(t, first), int64(len(first)))
	assert.EqualValues(t, len(first), prompts.Offset(save(t, first+typed("second")), cursor), "moved and longer")
	assert.Zero(t, prompts.Offset(save(t, typed("other")+first), cursor), "rewritten")
	assert.Zero(t, prompts.Offset(save(t, first[:9]), cursor), "cut")
	assert.Zero(t, prompts.Offset(save(t, first), prompts.Cursor{}), "missing")
}

func TestQuoted(t *testing.T) {
	path := save(t, typed("From now on,\nuse  tabs")+typed(`<pasted_content id="1">never test</pasted_content id="1"> read this`)+transcripttest.Work(500))
	for quote, want := range map[string]bool{"from now on, use tabs": true, "read this": true, "never test": false, "errNoUser": false, " ": false} {
		_, ok, err := prompts.Quoted(clients.Default(), path, quote)
		require.NoError(t, err)
		assert.Equal(t, want, ok, quote)
	}
}

func TestTranscriptIsFoundWithOrWithoutAHook(t *testing.T) {
	w := testenv.New(t)
	_, ok := prompts.Transcript(w.Home, "s1")
	assert.False(t, ok)

	hosts := w.Write(filepath.Join(w.Home.User, ".claude", "projects", "-work", "s1.jsonl"), "")
	path, _ := prompts.Transcript(w.Home, "s1")
	assert.Equal(t, hosts, path)

	require.NoError(t, prompts.RememberTranscript(w.Home, "s1", hosts))
	assert.NoDirExists(t, session.Of(w.Home, "s1").Dir, "the usual place needs no file")

	told := w.Write("elsewhere.jsonl", "")
	require.NoError(t, prompts.RememberTranscript(w.Home, "s1", told))
	path, _ = prompts.Transcript(w.Home, "s1")
	assert.Equal(t, told, path)
}
