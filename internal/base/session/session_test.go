package session_test

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/home"
	"ringi/internal/base/session"
)

type turn struct {
	Number int
	Prompt string
}

var (
	turnFile = session.NewFile[turn]("turn")
	turnLog  = session.NewLog[turn]("turns")
)

func newHome(t *testing.T) home.Home {
	return home.Home{Dir: filepath.Join(t.TempDir(), "ringi"), Now: time.Now}
}

func newSession(t *testing.T) session.Session { return session.Of(newHome(t), "s") }

func contentOf(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func overwrite(t *testing.T, path, content string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
}

func adding(entries ...turn) func([]turn) []turn { return func([]turn) []turn { return entries } }

func inParallel(work func()) {
	var all sync.WaitGroup
	for range 8 {
		all.Go(work)
	}
	all.Wait()
}

func TestFilesStayInsideTheHome(t *testing.T) {
	h := newHome(t)
	for _, outside := range []string{"../../x", "..", "", `a\b`} {
		s := session.Of(h, session.ID(outside))
		assert.Equal(t, h.Path("sessions"), filepath.Dir(s.Dir))
		assert.Equal(t, s.Dir, filepath.Dir(turnFile.For(outside).Path(s)))
	}
}

func TestNothingIsWrittenWithoutAHome(t *testing.T) {
	t.Chdir(t.TempDir())
	overwrite(t, ".gitignore", "")
	require.Error(t, turnFile.Write(session.Of(home.Home{}, "s"), turn{Number: 1}))
	assert.NoDirExists(t, "sessions")
}

func TestFirstTimeIsPerSession(t *testing.T) {
	h := newHome(t)
	assert.True(t, session.Of(h, "a").FirstTime("x"))
	assert.False(t, session.Of(h, "a").FirstTime("x"))
	assert.True(t, session.Of(h, "b").FirstTime("x"))
}

func TestOnlyUnusedSessionsExpire(t *testing.T) {
	h := newHome(t)
	old, resumed, recent := session.Of(h, "old"), session.Of(h, "resumed"), session.Of(h, "recent")
	for _, s := range []session.Session{old, resumed} {
		require.NoError(t, turnFile.Write(s, turn{Number: 1}))
		files, _ := filepath.Glob(filepath.Join(s.Dir, "*"))
		for _, path := range append(files, s.Dir) {
			require.NoError(t, os.Chtimes(path, time.Time{}, h.Now().AddDate(0, 0, -31)))
		}
	}
	require.NoError(t, turnFile.Write(resumed, turn{Number: 2}))
	require.NoError(t, turnFile.Write(recent, turn{Number: 1}))
	today := h.Now()
	for _, now := range []time.Time{today.AddDate(0, 0, -3), today, today.AddDate(1, 0, 0)} { // the last clock is wrong
		h.Now = func() time.Time { return now }
		require.NoError(t, session.DeleteExpired(h))
	}
	assert.NoDirExists(t, old.Dir)
	assert.DirExists(t, resumed.Dir)
	assert.DirExists(t, recent.Dir)
}

func TestReadingAndRemovingCreateNothing(t *testing.T) {
	s := newSession(t)
	_, read := turnFile.Read(s)
	_, taken := turnFile.Take(s)
	assert.False(t, read || taken)
	assert.Empty(t, turnLog.Read(s))
	require.NoError(t, turnFile.Remove(s))
	assert.NoDirExists(t, s.Dir)
}

func TestAWriteLeavesNothingOfTheOldValue(t *testing.T) {
	s := newSession(t)
	for _, want := range []turn{{1, "short"}, {2, "something private"}, {}, {-3, "\xff\n"}} {
		require.NoError(t, turnFile.Write(s, want))
		got, ok := turnFile.Read(s)
		assert.True(t, ok)
		assert.Equal(t, want, got)
	}
	assert.NotContains(t, contentOf(t, turnFile.Path(s)), "private")
}

func TestATornWriteReadsAsTheOldValueOrAsAbsent(t *testing.T) {
	s := newSession(t)
	saved := func(value turn) string {
		require.NoError(t, turnFile.Write(s, value))
		return contentOf(t, turnFile.Path(s))
	}
	old, next := saved(turn{9, "go"}), saved(turn{10, "stop now"})
	for cut := range len(next) {
		overwrite(t, turnFile.Path(s), next[:cut]+old[min(cut, len(old)):])
		got, _ := turnFile.Read(s)
		assert.Contains(t, []turn{{9, "go"}, {}}, got, cut)
	}
}

func TestAFileOfAnotherTypeOrFormatReadsAsAbsent(t *testing.T) {
	s := newSession(t)
	type renamed struct {
		Count  int
		Prompt string
	}
	require.NoError(t, session.NewFile[renamed]("turn").Write(s, renamed{1, "go"}))
	const lengthAndChecksum = "\x00\x00\x00\x01\xe4\x0c\x29\x2ca"
	for _, content := range []string{contentOf(t, turnFile.Path(s)), `{"Number":1}`, "1\tsent\tproject\tid\n", lengthAndChecksum, strings.Repeat("\x00", 16)} {
		overwrite(t, turnFile.Path(s), content)
		_, ok := turnFile.Read(s)
		assert.False(t, ok, "%q", content)

		overwrite(t, turnLog.Path(s), content)
		require.NoError(t, turnLog.Append(s, adding(turn{Number: 2})))
		assert.Equal(t, []turn{{Number: 2}}, turnLog.Read(s))
	}
}

func TestKeysAreListedWithoutLocks(t *testing.T) {
	s := newSession(t)
	for _, key := range []string{"a", "b"} {
		require.NoError(t, turnFile.For(key).Write(s, turn{}))
		require.NoError(t, turnLog.For(key).Append(s, adding(turn{})))
	}
	require.NoError(t, turnFile.For("a").Remove(s))
	assert.Equal(t, []string{"b"}, turnFile.Keys(s))
	assert.Equal(t, []string{"a", "b"}, turnLog.Keys(s))
}

func TestParallelHooksLoseNothing(t *testing.T) {
	s := newSession(t)
	require.NoError(t, turnFile.Write(s, turn{Prompt: "go"}))
	inParallel(func() {
		for i := range 20 {
			assert.NoError(t, turnFile.Update(s, func(old turn) turn { return turn{old.Number + 1, strings.Repeat("x", i%3*5000)} }))
			assert.NoError(t, turnLog.Append(s, func(all []turn) []turn { return []turn{{Number: len(all)}} }))
		}
	})
	got, _ := turnFile.Read(s)
	assert.Equal(t, 160, got.Number)
	entries := turnLog.Read(s)
	require.Len(t, entries, 160)
	assert.Equal(t, 159, entries[159].Number)

	var takers atomic.Int32
	inParallel(func() {
		if _, ok := turnFile.Take(s); ok {
			takers.Add(1)
		}
	})
	assert.EqualValues(t, 1, takers.Load())
}

func TestALogGoesOnAfterATornAddition(t *testing.T) {
	s := newSession(t)
	require.NoError(t, turnLog.Append(s, adding(turn{1, "a"})))
	whole := len(contentOf(t, turnLog.Path(s)))
	require.NoError(t, turnLog.Append(s, adding(turn{2, "b"}, turn{3, "c"})))
	content := contentOf(t, turnLog.Path(s))
	for cut := whole; cut < len(content); cut++ {
		overwrite(t, turnLog.Path(s), content[:cut])
		require.NoError(t, turnLog.Append(s, adding(turn{4, "d"})))
		assert.Equal(t, []turn{{1, "a"}, {4, "d"}}, turnLog.Read(s), cut)
	}
	require.NoError(t, turnLog.Restart(s, func() []turn { return []turn{{5, "e"}} }))
	assert.Equal(t, []turn{{5, "e"}}, turnLog.Read(s))
}

func FuzzALogIsReadAsWritten(f *testing.F) {
	f.Add("1\tsent\tproject\tcut off", "src/a\tb.go")
	f.Fuzz(func(t *testing.T, before, prompt string) {
		s := newSession(t)
		overwrite(t, turnLog.Path(s), before)
		require.NoError(t, turnLog.Append(s, adding(turn{7, prompt})))
		entries := turnLog.Read(s)
		require.NotEmpty(t, entries)
		assert.Equal(t, turn{7, prompt}, entries[len(entries)-1])
	})
}
