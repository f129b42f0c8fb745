package project_test

import (
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/project"
	"ringi/internal/test/testenv"
)

// decide stands for a decision in a folder: it adds a line to that project's ledger.
func decide(t *testing.T, w *testenv.Machine, dir, line string) project.Key {
	t.Helper()
	p, err := find(t, w, dir).Establish(w.Home)
	require.NoError(t, err)
	w.Write(p.Key.Ledger(w.Home), ledgerAt(t, w, dir)+line+"\n")
	p.MarkLedger(w.Home)
	return p.Key
}

func ledgerAt(t *testing.T, w *testenv.Machine, dir string) string {
	t.Helper()
	data, _ := os.ReadFile(find(t, w, dir).Key.Ledger(w.Home))
	return string(data)
}

func inAndOutsideGit(t *testing.T, test func(*testing.T, *testenv.Machine)) {
	t.Run("in git", func(t *testing.T) { test(t, testenv.New(t)) })
	t.Run("outside git", func(t *testing.T) { test(t, outsideGit(t)) })
}

func outsideGit(t *testing.T) *testenv.Machine {
	w := testenv.New(t)
	require.NoError(t, os.RemoveAll(w.Path(".git")))
	return w
}

func move(t *testing.T, w *testenv.Machine, from, to string) {
	t.Helper()
	require.NoError(t, os.Rename(w.Path(from), w.Path(to)))
}

func copyFolder(t *testing.T, w *testenv.Machine, to string) {
	t.Helper()
	require.NoError(t, os.CopyFS(w.Path(to), os.DirFS(w.Root)))
}

func TestAMoveTakesTheLedgerAndLeavesNothingBehind(t *testing.T) {
	inAndOutsideGit(t, func(t *testing.T, w *testenv.Machine) {
		key := decide(t, w, ".", "a")
		move(t, w, ".", "../moved")
		assert.Equal(t, key, find(t, w, "../moved/deep").Key)
		assert.Equal(t, w.Path("../moved/sub"), key.Location(w.Home).Follow(w.Path("sub"), w.Home.Now()))
		assert.Equal(t, w.Path("sub"), key.Location(w.Home).Follow(w.Path("sub"), w.Home.Now().Add(time.Hour)), "recorded after the move")

		w.Write("new", "")
		assert.Empty(t, ledgerAt(t, w, "."), "a new folder at the old path")
		assert.Equal(t, key, w.Project().Former(w.Home))
		decide(t, w, ".", "b")
		assert.Equal(t, "a\n", ledgerAt(t, w, "../moved"))
		assert.Equal(t, "b\n", ledgerAt(t, w, "."))
	})
}

func TestTwoFoldersCanSwapNames(t *testing.T) {
	inAndOutsideGit(t, func(t *testing.T, w *testenv.Machine) {
		copyFolder(t, w, "../other")
		decide(t, w, ".", "a")
		decide(t, w, "../other", "b")
		move(t, w, ".", "../spare")
		move(t, w, "../other", ".")
		move(t, w, "../spare", "../other")
		assert.Equal(t, "b\n", ledgerAt(t, w, "."))
		assert.Equal(t, "a\n", ledgerAt(t, w, "../other"))
	})
}

func TestACopyStartsFromTheLedgerAsItWasWhenCopied(t *testing.T) {
	inAndOutsideGit(t, func(t *testing.T, w *testenv.Machine) {
		key := decide(t, w, ".", "approve")
		w.Write(filepath.Join(key.Dir(w.Home), "texts", "a.md"), "text")
		copyFolder(t, w, "../copy")
		decide(t, w, ".", "retire")

		keys := make([]project.Key, 8)
		var hooks sync.WaitGroup
		for i := range keys {
			hooks.Go(func() { keys[i] = find(t, w, "../copy").Key })
		}
		hooks.Wait()
		for _, found := range keys {
			assert.Equal(t, keys[0], found, "hooks that start at once agree")
		}
		assert.Equal(t, "text", w.Read(filepath.Join(keys[0].Dir(w.Home), "texts", "a.md")))
		assert.Empty(t, keys[0].Location(w.Home).Moves())

		decide(t, w, "../copy", "learn")
		assert.Equal(t, "approve\nlearn\n", ledgerAt(t, w, "../copy"))
		assert.Equal(t, "approve\nretire\n", ledgerAt(t, w, "."))
	})
}

func TestAMarkThatDoesNotFitDropsNoApproval(t *testing.T) {
	for _, mark := range []string{"", "0 00000000\n", "2 00000000\n", "-1 0\n", "99999 0\n"} {
		w := testenv.New(t)
		decide(t, w, ".", "a\nb")
		copyFolder(t, w, "../copy")
		w.Write("../copy/.git/ringi-id.mark", mark)
		assert.Equal(t, "a\nb\n", ledgerAt(t, w, "../copy"), mark)
	}
}

func TestAMissingOrChangedIDLiftsNothingAtAKnownPath(t *testing.T) {
	inAndOutsideGit(t, func(t *testing.T, w *testenv.Machine) {
		copyFolder(t, w, "../other")
		key, other := decide(t, w, ".", "a"), decide(t, w, "../other", "b")
		file := w.Project().IDFile()
		for _, id := range []string{"", "x", "0123456789abcdef0123456789abcdef", string(other)} {
			if w.Write(file, id); id == "" {
				require.NoError(t, os.Remove(file))
			}
			assert.Equal(t, key, w.Project().Key, id)
			assert.Equal(t, string(key)+"\n", w.Read(file), "the id is put back")
			assert.True(t, w.Project().TakeRestored(w.Home))
			assert.False(t, w.Project().TakeRestored(w.Home))
		}
		assert.Equal(t, other, find(t, w, "../other").Key)
	})
}

func TestAnEmptiedFolderStaysEmptyAndAReCloneKeepsTheLedger(t *testing.T) {
	w := testenv.New(t)
	key := decide(t, w, ".", "a")
	require.NoError(t, os.RemoveAll(w.Path(".git")))
	assert.Equal(t, key, w.Project().Key)
	assert.NoDirExists(t, w.Path(".ringi"))
	w.Git("init")
	assert.Equal(t, key, w.Project().Key)
}

func TestTheIDOutsideGitNeverReachesAClone(t *testing.T) {
	w := outsideGit(t)
	w.Write("app/a", "")
	key := decide(t, w, "app", "a")
	w.Git("init")
	assert.Equal(t, key, find(t, w, "app").Key, "git init above")
	w.Git("add", "-A")
	assert.Equal(t, "app/a\n", w.Git("ls-files"))

	w.Git("add", "--force", "app/.ringi")
	w.Git("commit", "-m", "by force")
	w.Git("clone", ".", "../clone")
	assert.Empty(t, ledgerAt(t, w, "../clone/app"))
}

func TestAMoveAndGitInitTogether(t *testing.T) {
	w := outsideGit(t)
	key := decide(t, w, ".", "a")
	w.Git("init")
	move(t, w, ".", "../moved")
	assert.Equal(t, key, find(t, w, "../moved").Key)
	assert.Equal(t, string(key)+"\n", w.Read("../moved/.git/ringi-id"))
	assert.NoDirExists(t, w.Path("../moved/.ringi/.local"))
}

func TestNestedProjectsInheritFromThoseWithALedger(t *testing.T) {
	inAndOutsideGit(t, func(t *testing.T, w *testenv.Machine) {
		top := decide(t, w, ".", "a")
		for _, dir := range []string{"a", "a/b", "a/b/c"} {
			w.Git("init", dir)
		}
		middle := decide(t, w, "a", "b")
		assert.Equal(t, []project.Key{middle, top}, find(t, w, "a/b/c").Inherited())
		assert.Empty(t, w.Project().Inherited())
	})
}

func TestAWorktreeInsideItsCheckoutInheritsNothingFromIt(t *testing.T) {
	w := testenv.New(t)
	w.Git("commit", "--allow-empty", "-m", "first")
	key := decide(t, w, ".", "a")
	w.Git("worktree", "add", "trees/one")
	assert.Equal(t, key, find(t, w, "trees/one").Key)
	assert.Empty(t, find(t, w, "trees/one").Inherited())
}

// The first release stored neither a location nor, outside git, an id.
func TestALedgerWithNoLocationIsTiedToItsFolderWhenFirstSeen(t *testing.T) {
	inAndOutsideGit(t, func(t *testing.T, w *testenv.Machine) {
		if w.Project().InGit() {
			w.Write(".git/ringi-id", "0123456789abcdef0123456789abcdef\n")
		}
		w.Write(w.Project().Key.Ledger(w.Home), "old\n")
		assert.Equal(t, "old\n", ledgerAt(t, w, "."))
		move(t, w, ".", "../moved")
		assert.Equal(t, "old\n", ledgerAt(t, w, "../moved"))
	})
}
