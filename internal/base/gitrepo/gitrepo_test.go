package gitrepo

import (
	"context"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/test/testenv"
)

const renamed = "新しい 名前.txt"

// changedRepo has one file in each state.
func changedRepo(t *testing.T) Repo {
	w := testenv.New(t)
	for name, text := range map[string]string{".gitignore": "ignored\n", "edited": "old\n", "gone": "gone\n", "moved": "a\nb\nc\n"} {
		w.Write(name, text)
	}
	w.Git("add", ".")
	w.Git("commit", "-qm", "start")
	w.Git("mv", "moved", renamed)
	w.Write("edited", "new\n")
	w.Write("ignored", "")
	w.Write("dir/untracked", "")
	require.NoError(t, os.Remove(w.Path("gone")))
	return At(w.Root, w.Home.Env)
}

func TestFilesStatusAndDiff(t *testing.T) {
	r := changedRepo(t)

	files, err := r.Files(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []string{".gitignore", "dir/untracked", "edited", "gone", renamed}, files)

	entries, err := r.Status(t.Context())
	require.NoError(t, err)
	require.Len(t, entries, 4)
	edited, gone, moved := entries[0].Index, entries[1].Index, entries[2].Index
	assert.Equal(t, []Entry{
		{Path: "edited", Head: edited, Index: edited, Unstaged: true},
		{Path: "gone", Head: gone, Index: gone, Unstaged: true},
		{Path: renamed, From: "moved", Head: moved, Index: moved},
		{Path: "dir/untracked", Unstaged: true},
	}, entries)

	head, err := r.Commit(t.Context(), "main")
	require.NoError(t, err)
	differences, err := r.Diff(t.Context(), head)
	require.NoError(t, err)
	require.Len(t, differences, 3)
	assert.Equal(t, []Difference{{Path: "edited", Before: edited}, {Path: "gone", Before: gone, Deleted: true}}, differences[:2])
	assert.Equal(t, "moved", differences[2].From)

	blobs, err := r.Blobs(t.Context(), []string{":no such file", edited, "HEAD:", "a\nb", ":" + renamed})
	require.NoError(t, err)
	assert.Equal(t, map[string]string{edited: "old\n", ":" + renamed: "a\nb\nc\n"}, blobs)
}

func TestFailures(t *testing.T) {
	w := testenv.New(t)
	r := At(w.Root, w.Home.Env)

	_, err := r.Commit(t.Context(), "--help")
	require.ErrorContains(t, err, "git rev-parse: fatal")

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = r.Status(ended)
	require.ErrorIs(t, err, context.Canceled)
}

func TestOutputThatComesAfterGitHasEndedIsWhole(t *testing.T) {
	w := testenv.New(t)
	out, err := At(w.Root, w.Home.Env).Run(t.Context(), "-c", "alias.late=!(sleep 0.2; echo late) &", "late")
	require.NoError(t, err)
	assert.Equal(t, "late\n", out)
}

func FuzzOutput(f *testing.F) {
	f.Add("2 R. N... 100644 100644 100644 a b R100 new\x00old\x00u UU N... 1 1 1 1 a b c path\x00")
	f.Add(":100644 100644 a 0 R100\x00old\x00new\x00")
	f.Fuzz(func(t *testing.T, out string) {
		for _, e := range parseStatus(out) {
			require.Contains(t, out, e.Path)
		}
		for _, d := range parseRaw(out) {
			require.Contains(t, out, d.Path)
		}
	})
}
