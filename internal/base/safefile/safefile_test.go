package safefile_test

import (
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/safefile"
)

func TestConcurrentUpdatesAreAllKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "tally")
	var writers sync.WaitGroup
	for range 20 {
		writers.Go(func() {
			assert.NoError(t, safefile.Update(path, safefile.Private, func(old []byte) ([]byte, error) {
				return append(old, 'x'), nil
			}))
		})
	}
	writers.Wait()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Len(t, data, 20)
}

func TestWriteKeepsModeAndSymlink(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix modes")
	}
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	require.NoError(t, os.WriteFile(target, nil, 0o640))
	require.NoError(t, os.Symlink(target, link))

	require.NoError(t, safefile.Write(link, []byte("new"), safefile.Private))

	info, err := os.Stat(target)
	require.NoError(t, err)
	assert.EqualValues(t, 0o640, info.Mode().Perm())
	assert.EqualValues(t, 3, info.Size())
}

func TestReadAtMost(t *testing.T) {
	path := filepath.Join(t.TempDir(), "big")
	require.NoError(t, os.WriteFile(path, make([]byte, 2048), 0o600))

	data, err := safefile.ReadAtMost(path, 2048)
	require.NoError(t, err)
	assert.Len(t, data, 2048)
	_, err = safefile.ReadAtMost(path, 1024)
	require.ErrorContains(t, err, "limit of 1 KB")
	_, err = safefile.ReadAtMost(filepath.Dir(path), 1024)
	require.ErrorContains(t, err, "not a regular file")
}

func TestAHeldLockIsNamedAndThenFreed(t *testing.T) {
	lock := filepath.Join(t.TempDir(), "a.lock")
	nothing := func() error { return nil }
	require.NoError(t, safefile.Locked(lock, func() error {
		assert.ErrorContains(t, safefile.LockedWithin(time.Millisecond, lock, nothing), "a.lock: another ringi process still holds")
		return nil
	}))
	for range 3 {
		assert.NoError(t, safefile.Locked(lock, nothing), "the wait that was given up must not keep it")
	}
}

func TestReadIfExistsHasALimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "big")
	require.NoError(t, os.WriteFile(path, nil, 0o600))
	require.NoError(t, os.Truncate(path, safefile.MaxSize+1))
	_, err := safefile.ReadIfExists(path)
	require.ErrorContains(t, err, "limit of 64 MB")

	data, err := safefile.ReadIfExists(os.DevNull)
	require.NoError(t, err)
	assert.Empty(t, data)
}
