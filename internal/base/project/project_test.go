package project_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/project"
	"ringi/internal/test/testenv"
)

func find(t *testing.T, w *testenv.Machine, dir string) project.Project {
	t.Helper()
	p, err := project.Find(w.Home, w.Path(dir))
	require.NoError(t, err)
	return p
}

func establish(t *testing.T, w *testenv.Machine) project.Key {
	t.Helper()
	p, err := w.Project().Establish(w.Home)
	require.NoError(t, err)
	return p.Key
}

func TestIdentityFollowsTheRepositoryButNotAClone(t *testing.T) {
	w := testenv.New(t)
	w.Write("src/.ringi/a", "")
	w.Git("commit", "--allow-empty", "-m", "first")
	key := establish(t, w)
	w.Git("worktree", "add", "../tree")
	w.Git("clone", ".", "../clone")
	require.NoError(t, os.Symlink(w.Path("src"), w.Path("../link")))

	assert.Equal(t, key, establish(t, w))
	assert.Equal(t, key, find(t, w, "src").Key)
	assert.Equal(t, key, find(t, w, "../link").Key)
	assert.Equal(t, key, find(t, w, "../tree").Key)
	assert.Equal(t, w.Path("../tree"), find(t, w, "../tree").Root)
	assert.NotEqual(t, key, find(t, w, "../clone").Key)

	require.NoError(t, os.Rename(w.Root, w.Path("../moved")))
	assert.Equal(t, key, find(t, w, "../moved").Key)
}

func TestOutsideGit(t *testing.T) {
	w := testenv.New(t)
	require.NoError(t, os.RemoveAll(w.Path(".git")))
	w.Write("a/b/file", "")
	assert.Equal(t, w.Path("a/b"), find(t, w, "a/b").Root, "the folder where work started")

	w.Write(".ringi/rules/x.md", "")
	p := find(t, w, "a/b")
	assert.Equal(t, w.Root, p.Root, "the nearest marker")

	w.Write(p.Key.Ledger(w.Home), "history")
	require.NoError(t, os.RemoveAll(w.Path(".ringi")))
	assert.Equal(t, p, find(t, w, "a/b"), "deleting the marker loses nothing")

	w.Git("init")
	assert.Equal(t, p.Key, w.Project().Key)
	assert.Equal(t, "history", w.Read(establish(t, w).Ledger(w.Home)), "nor does git init")
}

func TestTheHomeDirectoryIsNeverAProject(t *testing.T) {
	w := testenv.New(t)
	require.NoError(t, w.Home.Ensure())
	w.Git("init", w.Home.User)
	docs := filepath.Dir(w.Write(filepath.Join(w.Home.User, "docs", "a"), ""))

	assert.False(t, find(t, w, w.Home.User).Exists())
	assert.False(t, find(t, w, filepath.Dir(w.Home.User)).Exists())
	assert.Equal(t, docs, find(t, w, docs).Root)
	_, held := project.Holding(w.Home, docs)
	assert.False(t, held)
}

func TestRingiHomeInsideTheProjectIsRefused(t *testing.T) {
	w := testenv.New(t)
	w.Home.Dir = w.Path("state")
	w.Home.Env = w.Home.Env.With("RINGI_HOME", w.Home.Dir)
	_, err := project.Find(w.Home, w.Root)
	assert.ErrorContains(t, err, "inside the project")
}

func TestAnIDCannotNameAnotherFolder(t *testing.T) {
	w := testenv.New(t)
	w.Write(".git/ringi-id", "../personal")
	assert.Equal(t, w.Home.Path("projects"), filepath.Dir(w.Project().Key.Dir(w.Home)))
}

func TestAGarbledIDAtAnUnknownPathIsReportedAndNeverReplaced(t *testing.T) {
	w := testenv.New(t)
	require.NoError(t, w.Project().CheckID(w.Home))

	w.Write(".git/ringi-id", "x\n")
	require.ErrorContains(t, w.Project().CheckID(w.Home), "id cannot be read")
	_, err := w.Project().Establish(w.Home)
	require.Error(t, err)
	assert.Equal(t, "x\n", w.Read(".git/ringi-id"))
}
