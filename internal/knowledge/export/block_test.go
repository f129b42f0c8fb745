package export

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/text"
)

func TestPeoplesTextInASharedFileIsKept(t *testing.T) {
	for _, theirs := range []string{"# Ours", "# Ours\n", text.BOM + "# 規約\r\n\r\n", "a\n\n\n\n"} {
		first, err := file{body: "one\n"}.mergeInto("AGENTS.md", theirs, true)
		require.NoError(t, err)
		require.True(t, strings.HasPrefix(first, theirs))

		second, err := file{body: "two\n"}.mergeInto("AGENTS.md", first+"After.", true)
		require.NoError(t, err)
		assert.Equal(t, Without(first)+"After.", Without(second))
		assert.NotContains(t, second, "one")
		assert.Equal(t, strings.Contains(theirs, "\r"), strings.Contains(second, "two\r\n"))
	}
}

func TestAnExportSavedOnWindowsCountsAsUnedited(t *testing.T) {
	ours := file{"---\npaths: [a]\n---\n", "one\n"}
	saved := text.BOM + strings.ReplaceAll(ours.block(), "\n", "\r\n")
	again, err := ours.mergeInto("a.md", saved, false)
	require.NoError(t, err)
	assert.Equal(t, saved, again)
	gone, err := file{}.mergeInto("a.md", saved, false)
	require.NoError(t, err)
	assert.Empty(t, gone)
}

func TestWhatAPersonWroteIsRefused(t *testing.T) {
	ours := file{"---\npaths: [a]\n---\n", "one\n"}
	for old, want := range map[string]string{
		"mine\n":                   "did not write it",
		"\xff\xfem\x00":            "not UTF-8",
		ours.block() + "A note.\n": "a.md:4: someone edited",
		strings.Replace(ours.block(), "one", "two", 1): "someone edited",
		strings.Replace(ours.block(), "[a]", "[b]", 1): "someone edited",
		strings.Replace(ours.block(), closing, "", 1):  "someone edited",
	} {
		_, err := ours.mergeInto("a.md", old, false)
		require.ErrorContains(t, err, want)
	}
}

func FuzzAnExportCanBeReplacedWhateverItSays(f *testing.F) {
	f.Add("# Ours\n", "text\n"+closing+"\nmore\n"+opening)
	f.Fuzz(func(t *testing.T, theirs, body string) {
		if body = text.Visible(body); strings.Contains(theirs, markerStart) || !utf8.ValidString(theirs) {
			t.Skip()
		}
		first, err := file{body: body + "\n"}.mergeInto("AGENTS.md", theirs, true)
		require.NoError(t, err)
		second, err := file{body: "new\n"}.mergeInto("AGENTS.md", first, true)
		require.NoError(t, err)
		assert.Equal(t, strings.ReplaceAll(Without(first), "<!-- -->\n", ""), strings.ReplaceAll(Without(second), "<!-- -->\n", ""))
		assert.True(t, strings.HasPrefix(second, theirs))
	})
}
