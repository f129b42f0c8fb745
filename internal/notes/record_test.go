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

// fixture is a test machine with sessions whose transcripts grow.
type fixture struct {
	*testenv.Machine
	t           *testing.T
	transcripts map[session.ID]string
	prompts     int
}

func newFixture(t *testing.T) *fixture {
	return &fixture{Machine: testenv.New(t), t: t, transcripts: map[session.ID]string{}}
}

func (f *fixture) transcript(id session.ID) string {
	return filepath.Join(f.Home.User, string(id)+".jsonl")
}

func (f *fixture) ask(id session.ID, requests ...string) {
	for _, request := range requests {
		f.prompts++
		f.transcripts[id] += transcripttest.Typed(f.Home.Now().Add(time.Duration(f.prompts)), request)
	}
	f.Write(f.transcript(id), f.transcripts[id])
}

func (f *fixture) record(id session.ID) error {
	_, err := notes.Record(hookio.Invocation{Home: f.Home, Event: host.Event{SessionID: id, TranscriptPath: f.transcript(id)}})
	return err
}

// turn adds requests to the transcript, and then records them as the Stop hook does.
func (f *fixture) turn(id session.ID, requests ...string) {
	f.t.Helper()
	f.ask(id, requests...)
	require.NoError(f.t, f.record(id))
}

func (f *fixture) notesFile() string { return f.Home.Path("notes", "2026-06-09.md") }

func (f *fixture) passDays(n int) { f.SetClock(f.Home.Now().AddDate(0, 0, n)) }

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
		f := newFixture(t)
		f.turn("s1", "run the tests", "fix them", "run the tests")
		for path, content := range damaged {
			f.Write(f.Home.Path(path), content)
		}
		f.turn("s1", "run the tests")
		f.turn("s1", "push")
		assert.Equal(t, header+"- 10:00 [session:s1] 依頼: run the tests / fix them / run the tests / run the tests / push\n", f.Read(f.notesFile()), name)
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
		f := newFixture(t)
		f.Write(f.notesFile(), before)
		f.turn("s1", "one thing")
		assert.Equal(t, before+first+end, f.Read(f.notesFile()))

		f.Write(f.notesFile(), before+first+end+"no final newline ")
		f.turn("s1", "another")
		assert.Equal(t, before+second+end+"no final newline ", f.Read(f.notesFile()))

		f.passDays(36)
		f.turn("s2")
		f.passDays(1)
		f.turn("s2")
		assert.Equal(t, before+"no final newline ", f.Read(f.notesFile()))
	}
}

func TestUTF16StaysUTF16(t *testing.T) {
	f := newFixture(t)
	f.Write(f.notesFile(), "\xFF\xFEa\x00\n\x00")
	f.turn("s1", "push")
	assert.True(t, strings.HasPrefix(f.Read(f.notesFile()), "\xFF\xFEa\x00\n\x00-\x00"))
	assert.Equal(t, []string{"push"}, f.requests())
}

func TestDamagedUTF16IsLeftAsItIs(t *testing.T) {
	for _, saved := range []string{"\xFF\xFEa\x00b", "\xFF\xFE\x00\xD8a\x00"} {
		f := newFixture(t)
		f.Write(f.notesFile(), saved)
		f.ask("s1", "push")
		require.ErrorContains(t, f.record("s1"), "2026-06-09.md: this UTF-16 text is damaged")
		assert.Equal(t, saved, f.Read(f.notesFile()))
	}
}

func TestAFileInAnotherEncodingIsLeftUntilItIsFixed(t *testing.T) {
	f := newFixture(t)
	f.Write(f.notesFile(), "# memo\n\x83\x81\x83\x82\n")
	f.ask("s1", "push")
	require.ErrorContains(t, f.record("s1"), "2026-06-09.md:2: this is not UTF-8")
	assert.Equal(t, "# memo\n\x83\x81\x83\x82\n", f.Read(f.notesFile()))

	f.Write(f.notesFile(), "# memo\nメモ\n")
	f.turn("s1")
	assert.Equal(t, []string{"push"}, f.requests())
}

func TestWhatAPersonDeletesStaysDeleted(t *testing.T) {
	f := newFixture(t)
	f.turn("s1", "something private", "push")
	f.Write(f.notesFile(), strings.Replace(f.Read(f.notesFile()), "something private / ", "", 1))
	require.NoError(t, os.RemoveAll(f.Home.Path("sessions")))
	f.turn("s1", "tag it")
	assert.Equal(t, []string{"push", "tag it"}, f.requests())
}

func TestALineThatBeltaBeganIsContinued(t *testing.T) {
	f := newFixture(t)
	long := strings.Repeat("長", 150)
	f.Write(f.notesFile(), header+"- 09:00 [session:s1] 依頼: push / "+strings.Repeat("長", 119)+"…\n")
	f.turn("s1", "before the last eight", "push", long, "tag it")
	assert.Equal(t, []string{"before the last eight", "push", long, "tag it"}, f.requests())
}

func TestParallelSessionsEachGetTheirLine(t *testing.T) {
	f := newFixture(t)
	var want []string
	var group sync.WaitGroup
	for n := range 16 {
		f.ask(session.ID(fmt.Sprint("s", n)), fmt.Sprint("task ", n))
		want = append(want, fmt.Sprint("task ", n))
	}
	for id := range f.transcripts {
		for range 2 { // Stop and SessionEnd
			group.Go(func() { assert.NoError(t, f.record(id)) })
		}
	}
	group.Wait()
	assert.ElementsMatch(t, want, f.requests())
	assert.Equal(t, 17, strings.Count(f.Read(f.notesFile()), "\n"))
}

func TestExpiredRequestsDoNotComeBack(t *testing.T) {
	f := newFixture(t)
	f.turn("s1", "push")
	f.passDays(35)
	f.turn("s2")
	assert.FileExists(t, f.notesFile())

	f.passDays(1)
	require.NoError(t, os.RemoveAll(f.Home.Path("sessions")))
	f.turn("s1", "tag it")
	assert.NoFileExists(t, f.notesFile())
	assert.NoFileExists(t, f.Home.Path("recorded", "2026-06-09"))
}

func TestNothingExpiresWhileTheSettingIsUnreadable(t *testing.T) {
	f := newFixture(t)
	f.turn("s1", "push")
	f.Write(f.Home.ConfigPath(), "notes_retention_days: a year\n")
	f.passDays(30)
	require.ErrorContains(t, f.record("s1"), "config.yaml:1")
	assert.FileExists(t, f.notesFile())
}

func TestErase(t *testing.T) {
	f := newFixture(t)
	f.Write(f.notesFile(), "- I like short answers\n")
	f.turn("s1", "remember: I like SHORT answers!", "push")
	f.turn("s2", "I like short answers")
	f.ask("s1", "forget that I like short answers")
	require.NoError(t, notes.Erase(f.Home, "I like short answers"))
	f.turn("s1")
	assert.Equal(t, "- I like short answers\n- 10:00 [session:s1] 依頼: push\n", f.Read(f.notesFile()))

	f.SetClock(f.Home.Now().Add(time.Minute))
	f.turn("s1", "I like short answers after all")
	assert.Equal(t, []string{"push", "I like short answers after all"}, f.requests())
}

func TestACursorOfFormat1KeepsSkippedRequestsOut(t *testing.T) {
	f := newFixture(t)
	// Version 0.1.0 wrote this cursor for this transcript while notes were off.
	f.transcripts["s1"] = `{"type":"user","uuid":"u1","timestamp":"2026-06-09T09:00:00Z","message":{"role":"user","content":"plan the surprise party"}}` + "\n"
	f.Write(f.Home.Path("sessions", "s1", "notes-cursor"), "\x00\x00\x00\x0f\x83(x\xa21 125 9e685009\n")

	f.turn("s1", "count the stock")

	assert.Contains(t, f.Read(f.notesFile()), "count the stock")
	assert.NotContains(t, f.Read(f.notesFile()), "surprise")
}

func TestRetentionKeepsWhatThePersonAddedToALine(t *testing.T) {
	f := newFixture(t)
	f.turn("s1", "push", "fix the login", "tag it")
	f.Write(f.notesFile(), strings.NewReplacer("login", "login (it was the cache)", "tag it", "tag it / ask Ops first").Replace(f.Read(f.notesFile())))
	for _, days := range []int{40, 1} {
		f.passDays(days)
		f.turn("s2")
	}
	assert.Contains(t, f.Read(f.notesFile()), "依頼: fix the login (it was the cache) / ask Ops first\n")
}

func TestOneStartWithAWrongClockDeletesNothing(t *testing.T) {
	f := newFixture(t)
	f.turn("s1", "push")
	for _, days := range []int{3650, 0, -3649} {
		f.passDays(days)
		f.turn("s2")
		assert.FileExists(t, f.notesFile())
	}
}
