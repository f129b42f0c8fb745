package notes_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/session"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/notes"
	"ringi/internal/test/testenv"
	"ringi/internal/test/transcripttest"
)

const header = "# notes 2026-06-09\n"

// world has sessions whose transcripts grow.
type world struct {
	*testenv.Machine
	t           *testing.T
	transcripts map[session.ID]string
	prompts     int
}

func newWorld(t *testing.T) *world {
	return &world{Machine: testenv.New(t), t: t, transcripts: map[session.ID]string{}}
}

func (w *world) transcript(id session.ID) string {
	return filepath.Join(w.Home.User, string(id)+".jsonl")
}

func (w *world) ask(id session.ID, requests ...string) {
	for _, request := range requests {
		w.prompts++
		w.transcripts[id] += transcripttest.Typed(w.Home.Now().Add(time.Duration(w.prompts)), request)
	}
	w.Write(w.transcript(id), w.transcripts[id])
}

func (w *world) record(id session.ID) error {
	_, err := notes.Record(hookio.Call{Home: w.Home, Event: host.Event{SessionID: id, TranscriptPath: w.transcript(id)}})
	return err
}

// turn asks, and stops.
func (w *world) turn(id session.ID, requests ...string) {
	w.t.Helper()
	w.ask(id, requests...)
	require.NoError(w.t, w.record(id))
}

func (w *world) page() string { return w.Home.Path("notes", "2026-06-09.md") }

func (w *world) passDays(n int) { w.SetClock(w.Home.Now().AddDate(0, 0, n)) }

func TestLostStateLosesAndDoublesNothing(t *testing.T) {
	cursor, index := filepath.Join("sessions", "s1", "notes-cursor"), filepath.Join("recorded", "2026-06-09")
	for name, damaged := range map[string]map[string]string{
		"an empty cursor":              {cursor: ""},
		"a garbled cursor":             {cursor: "\x00\xff"},
		"a cursor in mid-line":         {cursor: "1 17 00000000\n"},
		"a cursor past the end":        {cursor: "1 99999 00000000\n"},
		"a crash before the index":     {cursor: "", index: ""},
		"a crash in the index's write": {cursor: "", index: "1 s1 1f 2"},
	} {
		w := newWorld(t)
		w.turn("s1", "run the tests", "fix them", "run the tests")
		for path, content := range damaged {
			w.Write(w.Home.Path(path), content)
		}
		w.turn("s1", "run the tests")
		w.turn("s1", "push")
		assert.Equal(t, header+"- 10:00 [session:s1] 依頼: run the tests / fix them / run the tests / run the tests / push\n", w.Read(w.page()), name)
	}
}

func TestOtherBytesAreKept(t *testing.T) {
	const first, second = "- 10:00 [session:s1] 依頼: one thing", "- 10:00 [session:s1] 依頼: one thing / another"
	for before, end := range map[string]string{
		"\uFEFF# 火曜\r\n\r\n- memo  \r\n": "\r\n",
		"# mine\r- memo\r":               "\r",
		"mixed\nends\r\n":                "\n",
		"> - 09:00 [session:s1] 依頼: quoted\n- see [session:s1] for more\n": "\n",
	} {
		w := newWorld(t)
		w.Write(w.page(), before)
		w.turn("s1", "one thing")
		assert.Equal(t, before+first+end, w.Read(w.page()))

		w.Write(w.page(), before+first+end+"no final newline ")
		w.turn("s1", "another")
		assert.Equal(t, before+second+end+"no final newline ", w.Read(w.page()))

		w.passDays(15)
		w.turn("s2")
		assert.Equal(t, before+"no final newline ", w.Read(w.page()))
	}
}

func TestUTF16StaysUTF16(t *testing.T) {
	w := newWorld(t)
	w.Write(w.page(), "\xFF\xFEa\x00\n\x00")
	w.turn("s1", "push")
	assert.True(t, strings.HasPrefix(w.Read(w.page()), "\xFF\xFEa\x00\n\x00-\x00"))
	assert.Equal(t, []string{"push"}, w.requests())
}

func TestDamagedUTF16IsLeftAsItIs(t *testing.T) {
	for _, saved := range []string{"\xFF\xFEa\x00b", "\xFF\xFE\x00\xD8a\x00"} {
		w := newWorld(t)
		w.Write(w.page(), saved)
		w.ask("s1", "push")
		require.ErrorContains(t, w.record("s1"), "2026-06-09.md: this UTF-16 text is damaged")
		assert.Equal(t, saved, w.Read(w.page()))
	}
}

func TestAFileInAnotherEncodingIsLeftUntilItIsMended(t *testing.T) {
	w := newWorld(t)
	w.Write(w.page(), "# memo\n\x83\x81\x83\x82\n")
	w.ask("s1", "push")
	require.ErrorContains(t, w.record("s1"), "2026-06-09.md:2: this is not UTF-8")
	assert.Equal(t, "# memo\n\x83\x81\x83\x82\n", w.Read(w.page()))

	w.Write(w.page(), "# memo\nメモ\n")
	w.turn("s1")
	assert.Equal(t, []string{"push"}, w.requests())
}

func TestWhatAPersonDeletesStaysDeleted(t *testing.T) {
	w := newWorld(t)
	w.turn("s1", "something private", "push")
	w.Write(w.page(), strings.Replace(w.Read(w.page()), "something private / ", "", 1))
	require.NoError(t, os.RemoveAll(w.Home.Path("sessions")))
	w.turn("s1", "tag it")
	assert.Equal(t, []string{"push", "tag it"}, w.requests())
}

func TestALineThatBeltaBeganIsCarriedOn(t *testing.T) {
	w := newWorld(t)
	long := strings.Repeat("長", 150)
	w.Write(w.page(), header+"- 09:00 [session:s1] 依頼: push / "+strings.Repeat("長", 119)+"…\n")
	w.turn("s1", "before the last eight", "push", long, "tag it")
	assert.Equal(t, []string{"before the last eight", "push", long, "tag it"}, w.requests())
}

func TestSessionsAtOnceEachGetTheirLine(t *testing.T) {
	w := newWorld(t)
	var want []string
	var group sync.WaitGroup
	for n := range 16 {
		w.ask(session.ID(fmt.Sprint("s", n)), fmt.Sprint("task ", n))
		want = append(want, fmt.Sprint("task ", n))
	}
	for id := range w.transcripts {
		for range 2 { // Stop and SessionEnd
			group.Go(func() { assert.NoError(t, w.record(id)) })
		}
	}
	group.Wait()
	assert.ElementsMatch(t, want, w.requests())
	assert.Equal(t, 17, strings.Count(w.Read(w.page()), "\n"))
}

func TestExpiredRequestsDoNotComeBack(t *testing.T) {
	w := newWorld(t)
	w.turn("s1", "push")
	w.passDays(14)
	w.turn("s2")
	assert.FileExists(t, w.page())

	w.passDays(1)
	require.NoError(t, os.RemoveAll(w.Home.Path("sessions")))
	w.turn("s1", "tag it")
	assert.NoFileExists(t, w.page())
	assert.NoFileExists(t, w.Home.Path("recorded", "2026-06-09"))
}

func TestNothingExpiresWhileTheSettingIsUnreadable(t *testing.T) {
	w := newWorld(t)
	w.turn("s1", "push")
	w.Write(w.Home.ConfigPath(), "notes_retention_days: a year\n")
	w.passDays(30)
	require.ErrorContains(t, w.record("s1"), "config.yaml:1")
	assert.FileExists(t, w.page())
}

func TestErase(t *testing.T) {
	w := newWorld(t)
	w.Write(w.page(), "- I like short answers\n")
	w.turn("s1", "remember: I like SHORT answers!", "push")
	w.turn("s2", "I like short answers")
	w.ask("s1", "forget that I like short answers")
	require.NoError(t, notes.Erase(w.Home, "I like short answers"))
	w.turn("s1")
	assert.Equal(t, "- I like short answers\n- 10:00 [session:s1] 依頼: push\n", w.Read(w.page()))

	w.SetClock(w.Home.Now().Add(time.Minute))
	w.turn("s1", "I like short answers after all")
	assert.Equal(t, []string{"push", "I like short answers after all"}, w.requests())
}
