//go:build e2e

package e2e_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/agents"
	"ringi/internal/test/e2e/rig"
	"ringi/internal/test/testenv"
)

// loadedAgents asks Claude Code for the names of the agents that it has.
func loadedAgents(h *rig.Host) (names []string) {
	for line := range strings.Lines(h.Run("hello", "--output-format", "stream-json", "--verbose")) {
		for _, name := range gjson.Get(line, "agents").Array() {
			names = append(names, name.Str)
		}
	}
	return names
}

// assertLoadsAsInTheHost compares what ringi and Claude Code make of the project's agent files.
func assertLoadsAsInTheHost(t *testing.T, h *rig.Host, builtIn []string, what string) {
	t.Helper()
	ours := slices.Clone(builtIn)
	for _, definition := range agents.Installed(agents.Dir(h.Project)) {
		ours = append(ours, definition.Name)
	}
	assert.ElementsMatch(t, loadedAgents(h), slices.Compact(slices.Sorted(slices.Values(ours))), what)
}

func TestOddAgentFilesLoadAsRingiSays(t *testing.T) {
	h := rig.Bare(t)
	builtIn := loadedAgents(h)
	cases, err := os.ReadFile("../../agents/testdata/files.jsonl")
	require.NoError(t, err)
	for i, line := range slices.Collect(strings.Lines(string(cases))) {
		h.Put(fmt.Sprintf(".claude/agents/%d.md", i), gjson.Get(line, "file").Str)
	}
	h.Put(".claude/agents/shift-jis.md", "---\nname: shift-jis\ndescription: \x8d\xdd\x8c\xc9\x95\x5c\n---\n\x8f\x57\x8c\x76\n")
	h.Put(".claude/agents/utf-16.md", "\xff\xfe"+strings.Join(strings.Split("---\nname: utf-16\ndescription: Wide\n---\n", ""), "\x00")+"\x00")
	assertLoadsAsInTheHost(t, h, builtIn, "files.jsonl")
}

// Several of the files share a name, so each gets a session of its own.
func TestRealAgentFilesLoadAsRingiSays(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(testenv.Shared(t, "real/agents"), "*.md"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	h := rig.Bare(t)
	builtIn := loadedAgents(h)
	for _, file := range files {
		h.Put(".claude/agents/one.md", h.Read(file))
		assertLoadsAsInTheHost(t, h, builtIn, filepath.Base(file))
	}
}
