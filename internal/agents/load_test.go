package agents_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/agents"
	"ringi/internal/base/lang"
	"ringi/internal/test/testenv"
)

const validAgent = "---\nname: digest\ndescription: Lists pull requests\n---\nList them.\n"

// The verdicts are Claude Code's own; an end-to-end test asks it again.
func TestOddFilesLoadAsInTheHost(t *testing.T) {
	data, err := os.ReadFile("testdata/files.jsonl")
	require.NoError(t, err)
	for line := range strings.Lines(string(data)) {
		var c struct {
			Case, File string
			Loads      bool
		}
		require.NoError(t, json.Unmarshal([]byte(line), &c))
		_, err := agents.Parse(c.Case, []byte(c.File))
		assert.Equal(t, c.Loads, err == nil, "%s: %v", c.Case, err)
	}
}

func TestRealFilesLoadAsInTheHost(t *testing.T) {
	dir := testenv.Shared(t, "real/agents")
	files, err := filepath.Glob(filepath.Join(dir, "*.md"))
	require.NoError(t, err)
	var refused []string
	for _, file := range files {
		if _, err := agents.Load(file); err != nil {
			refused = append(refused, filepath.Base(file))
		}
	}
	assert.Equal(t, []string{"012090120901209--research-coordinator.md", "corbanb--backend.md", "davila7--api-architect.md"}, refused)
}

func TestAProblemNamesItsLine(t *testing.T) {
	_, err := agents.Parse("a.md", []byte("---\r\nname: a\r\ndescription: Use when: asked\r\n---\r\n"))
	require.ErrorContains(t, err, "a.md:3: the front matter is not YAML\nhint:")
	_, err = agents.Parse("a.md", []byte("---\nname: a\ndescription:\u00a0b\ntools: Read\n---\n"))
	require.ErrorContains(t, err, "a.md:3: the front matter has the invisible character U+00A0")
	_, err = agents.Parse("a.md", []byte(strings.ReplaceAll(validAgent, "\n", "\r")))
	assert.ErrorContains(t, err, "a.md:1: its lines end in CR alone")
}

func TestTheFencesAreFoundAsTheHostFindsThem(t *testing.T) {
	definition, err := agents.Parse("a.md", []byte("---\nname: a\ndescription: before --- after\n---\n"))
	require.NoError(t, err)
	assert.Equal(t, "before", definition.Description)
	for _, lead := range []string{"\n", " "} {
		_, err = agents.Parse("a.md", []byte(lead+validAgent))
		assert.ErrorContains(t, err, "a.md:1: the file does not start with a front matter")
	}
}

func TestToolsInEachForm(t *testing.T) {
	for _, tools := range []string{
		"Read, Bash(gh pr view:*)", `["Read", "Bash(gh pr view:*)"]`, "\n  - Read\n  - Bash(gh pr view:*)", "Read Bash(gh pr view:*)",
	} {
		definition, err := agents.Parse("a.md", []byte("---\nname: a\ndescription: b\ntools: "+tools+"\n---\n"))
		require.NoError(t, err)
		assert.Equal(t, []string{"Read", "Bash(gh pr view:*)"}, definition.Tools, tools)
	}
}

func TestLocateTellsADeletionFromAFolderOutOfReach(t *testing.T) {
	w := testenv.New(t)
	presence := func(folder string) agents.Presence {
		_, presence := agents.Locate(w.Path(folder), "digest")
		return presence
	}
	w.Write("moved/.claude/agents/team/other-name.md", validAgent)
	w.Write("deleted/.claude/settings.json", "{}")
	require.NoError(t, os.Mkdir(w.Path("mount-point"), 0o700))

	assert.Equal(t, agents.Present, presence("moved"))
	assert.Equal(t, agents.Gone, presence("deleted"))
	assert.Equal(t, agents.OutOfReach, presence("mount-point"))
	assert.Equal(t, agents.OutOfReach, presence("unplugged"))
	if os.Symlink(w.Path("unplugged"), agents.Dir(w.Path("deleted"))) == nil {
		assert.Equal(t, agents.OutOfReach, presence("deleted"))
	}
}

func FuzzParse(f *testing.F) {
	f.Add(validAgent)
	f.Add("---\r\nname: 'a\rb'\ntools: [\n]\ndescription: a: b\n---")
	f.Fuzz(func(t *testing.T, content string) {
		definition, err := agents.Parse("a.md", []byte(content))
		if err != nil {
			assert.ErrorAs(t, err, new(*lang.FileError))
		} else {
			assert.NotEmpty(t, definition.Name)
		}
	})
}
