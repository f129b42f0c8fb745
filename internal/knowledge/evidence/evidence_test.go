package evidence_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/knowledge/evidence"
	"ringi/internal/test/testenv"
)

func TestCite(t *testing.T) {
	w := testenv.New(t)
	w.Write("src/a.go", "one\ntwo\nthree\n")
	w.Write("src/unended.go", "one\r\ntwo")
	w.Write("資料/手順.txt", "\x82\xa0\n")
	w.Write("empty", "")
	outside := w.Write(filepath.Join(w.Home.User, "outside.txt"), "x\n")

	for written, want := range map[string]string{
		"a.go": "src/a.go", "./a.go:1-3": "src/a.go:1-3", "a.go:2-2": "src/a.go:2", "unended.go:2": "src/unended.go:2",
		"../資料/手順.txt:1": "資料/手順.txt:1", "../empty": "empty", w.Path("src/a.go") + ":3": "src/a.go:3",
	} {
		cited, err := evidence.Cite(w.Project(), w.Path("src"), []string{written, written})
		require.NoError(t, err)
		assert.Equal(t, []string{want}, evidence.Strings(cited))
	}
	for written, want := range map[string]string{
		"": "names no file", "b.go": "no such file", ".": "not a regular file",
		"a.go:4": "ends at line 3", "a.go:2-4": "ends at line 3", "../empty:1": "ends at line 0",
		"a.go:0-1": "no valid range", "a.go:3-2": "no valid range", "a.go:1-": "no valid range", "a.go:": "no valid range",
		outside: "outside the project", "../../user/outside.txt": "outside the project", "../.git/HEAD": "outside the project",
	} {
		_, err := evidence.Cite(w.Project(), w.Path("src"), []string{"a.go", written})
		assert.ErrorContains(t, err, want, written)
	}
}

func TestALinkOutOfTheProjectIsNoEvidence(t *testing.T) {
	w := testenv.New(t)
	if err := os.Symlink(w.Write(filepath.Join(w.Home.User, "outside.txt"), "x\n"), w.Path("link")); err != nil {
		t.Skip(err)
	}
	_, err := evidence.Cite(w.Project(), w.Root, []string{"link"})
	assert.ErrorContains(t, err, "outside the project")
}

func TestOnlyContentCounts(t *testing.T) {
	w := testenv.New(t)
	path := w.Write("a.go", "one\ntwo\n")
	before, err := os.Stat(path)
	require.NoError(t, err)
	cited, err := evidence.Cite(w.Project(), w.Root, []string{"a.go:1"})
	require.NoError(t, err)

	for content, want := range map[string]bool{"one\ntwo\n": false, "\uFEFFone\r\ntwo\r\n": false, "one\nTWO\n": true} {
		w.Write("a.go", content)
		require.NoError(t, os.Chtimes(path, before.ModTime(), before.ModTime()))
		_, changed := evidence.In(w.Project()).Changed(cited)
		assert.Equal(t, want, changed, "%q", content)
	}
	require.NoError(t, os.Remove(path))
	gone, changed := evidence.In(w.Project()).Changed(cited)
	assert.True(t, changed)
	assert.Equal(t, "a.go", gone)
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"a.go", "a.go:1-2", `C:\a.go:7`, "a:b:3"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, written string) {
		c, err := evidence.Parse(written)
		if err != nil {
			return
		}
		again, err := evidence.Parse(c.String())
		require.NoError(t, err)
		assert.Equal(t, c, again)
	})
}
