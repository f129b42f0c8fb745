package repeats_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/session"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/learning/repeats"
	"ringi/internal/notes"
	"ringi/internal/test/testenv"
	"ringi/internal/test/transcripttest"
)

const (
	invoices = "請求書と発注書を照合して"
	stock    = "Count the stock in the warehouse"
)

// A fixture is one conversation, on Tuesday 2026-06-09.
type fixture struct {
	*testenv.Machine
	t     *testing.T
	lines string
}

func newFixture(t *testing.T) *fixture { return &fixture{Machine: testenv.New(t), t: t} }

// note writes a day in June with one line per session.
func (w *fixture) note(day int, lines ...string) {
	var page strings.Builder
	for n, requests := range lines {
		fmt.Fprintf(&page, "- 09:00 [session:d%dn%d] 依頼: %s\n", day, n, requests)
	}
	w.Write(w.Home.Path("notes", fmt.Sprintf("2026-06-%02d.md", day)), page.String())
}

func (w *fixture) transcript() string { return filepath.Join(w.Home.User, "transcript.jsonl") }

func (w *fixture) say(line func(time.Time, string) string, request string) {
	w.SetClock(w.Home.Now().Add(time.Minute))
	w.lines += line(w.Home.Now(), request)
	w.Write(w.transcript(), w.lines)
}

func (w *fixture) send(handler hookio.Handler, prompt string) string {
	w.t.Helper()
	reply, err := handler(hookio.Invocation{Home: w.Home, Event: host.Event{SessionID: "current", TranscriptPath: w.transcript(), Prompt: prompt}})
	require.NoError(w.t, err)
	return reply.Context
}

func (w *fixture) open() *repeats.Window {
	w.t.Helper()
	window, err := repeats.Open(w.Home, w.Project(), "current", w.transcript())
	require.NoError(w.t, err)
	return window
}

func (w *fixture) offer(domain string, quotes ...string) error {
	window := w.open()
	if _, err := window.Verify(domain, quotes); err != nil {
		return err
	}
	return window.ClaimOffer(domain)
}

func sources(occasions []notes.Request) (all []string) {
	for _, r := range occasions {
		all = append(all, r.Source())
	}
	return all
}

func TestVerifyAcceptsRealAndDistinctOccasions(t *testing.T) {
	w := newFixture(t)
	long := strings.Repeat("sort the survey answers by industry ", 8)
	w.note(5, invoices+" / list the open PRs / "+invoices, long[:119]+"…", "log in with password: hunter2 and export")
	w.note(8, stock)
	w.say(transcripttest.Typed, "how many cases are left?")
	w.say(transcripttest.Typed, long)
	w.send(repeats.Prompt, "export it all")

	for want, quotes := range map[[2]string][]string{
		{"notes/2026-06-05.md", "notes/2026-06-05.md"}: {invoices, invoices + " (×2)"},
		{"notes/2026-06-08.md", "notes/2026-06-09.md"}: {"How many cases are left", "count the stock…"},
		{"notes/2026-06-05.md", "notes/2026-06-09.md"}: {long, long},
		{"notes/2026-06-05.md", "notes/2026-06-08.md"}: {"log in with password: [masked] and export", stock},
		{"notes/2026-06-09.md", "notes/2026-06-09.md"}: {"how many cases are left?", "export it all"},
	} {
		occasions, err := w.open().Verify("work", quotes)
		require.NoError(t, err, quotes)
		assert.Equal(t, want[:], sources(occasions))
	}
}

func TestVerifyRefuses(t *testing.T) {
	w := newFixture(t)
	w.Write(w.Home.Path("notes", "2026-05-04.md"), "- 09:00 [session:old] 依頼: an old request\n")
	w.note(8, stock+" / only the top ten", invoices)
	w.say(transcripttest.Typed, "write the release notes")
	w.say(transcripttest.MidTurn, "in Japanese")
	w.say(transcripttest.MidTurn, "write the release notes for 2.0 too")
	w.say(transcripttest.Typed, "thanks")

	for _, c := range []struct{ why, first, second string }{
		{"is not among", stock, "a request that nobody made"},
		{"is not among", stock, "an old request"},
		{"is not among", stock, "thanks"},
		{"is not among", stock, "top"},
		{"more often than", invoices, invoices},
		{"more often than", "count the stock", "in the warehouse"},
		{"one occasion", stock, "only the top ten"},
		{"one occasion", "write the release notes", "write the release notes for 2.0 too"},
	} {
		_, err := w.open().Verify("work", []string{c.first, c.second})
		require.ErrorContains(t, err, c.why, c.second)
	}
	_, err := w.open().Verify("work", []string{stock})
	assert.ErrorContains(t, err, "needs two occasions")
}

func TestAHeadlessSessionGivesNoOccasionAndGetsNoOffer(t *testing.T) {
	w := newFixture(t)
	w.note(8, stock, invoices, invoices)
	attended := w.Home.Env
	w.Home.Env = attended.With("CLAUDE_CODE_SESSION_ATTENDED", "0")
	w.say(transcripttest.Typed, stock)
	w.send(notes.Record, "")
	assert.Empty(t, w.send(repeats.Start, ""))

	w.Home.Env = attended // an MCP server is not told
	require.ErrorContains(t, w.offer("stock", stock, stock), "more often than")
	assert.ErrorIs(t, w.offer("invoices", invoices, invoices), repeats.ErrHeadless)
}

func TestASecondOfferWaitsForTheNextPause(t *testing.T) {
	w := newFixture(t)
	w.note(8, stock, stock, invoices, invoices)
	w.send(repeats.Start, "")
	w.send(repeats.Prompt, "fix the build")
	require.NoError(t, w.offer("stock", stock, stock))
	require.ErrorIs(t, w.offer("Invoice check", invoices, invoices), repeats.ErrOnePerPause)

	w.send(repeats.Stop, "")
	w.send(repeats.Prompt, "<task-notification>done</task-notification>")
	require.ErrorIs(t, w.offer("invoice check"), repeats.ErrOnePerPause, "the person has not spoken")
	assert.Contains(t, w.send(repeats.Prompt, "rename a variable"), "due after the user's work: invoice check")

	w.send(repeats.Stop, "")
	assert.Empty(t, w.send(repeats.Prompt, "bump dependencies"), "one reminder is enough")
	assert.Contains(t, w.send(repeats.Start, ""), "due after the user's work: invoice check")
	require.NoError(t, w.offer("invoice check"))
	assert.NotContains(t, w.send(repeats.Start, ""), "due after")
}

func TestLabelledRequestsShrinkToTheirDomain(t *testing.T) {
	w := newFixture(t)
	w.note(5, stock+" / only the top ten")
	w.note(8, invoices)
	w.send(repeats.Prompt, "how many cases are left?")
	labels := []repeats.Label{{Domain: "Stock", Requests: []string{stock, "only the top ten", "how many cases are left?", "never asked"}}}
	require.NoError(t, w.open().SaveLabels(labels))
	w.say(transcripttest.Typed, "how many cases are left?")
	w.send(notes.Record, "")

	digest := w.send(repeats.Start, "")
	assert.True(t, strings.HasSuffix(digest, "\nAlready labelled: stock ×2\n2026-06-08 d8n0: "+invoices), digest)
	candidates := w.open().Candidates()
	require.Len(t, candidates, 1)
	assert.Equal(t, "stock", candidates[0].Domain)
	assert.Equal(t, []string{"notes/2026-06-05.md", "notes/2026-06-09.md"}, sources(candidates[0].Occasions))
}

func TestTheDigestFitsAndPutsRepeatsFirst(t *testing.T) {
	w := newFixture(t)
	w.note(3, stock, "倉庫の在庫表を今週分で集計して")
	w.note(4, stock, stock, "今週の在庫表を集計してください")
	var noise []string
	var labels []repeats.Label
	for n := range 500 {
		noise = append(noise, strings.Repeat(string(rune(0x5000+3*n))+string(rune(0x5001+3*n))+"😀", 60))
		labels = append(labels, repeats.Label{Domain: fmt.Sprint(n, strings.Repeat("😀", 100)), Requests: noise[n : n+1]})
	}
	w.note(8, noise...)

	digest := w.send(repeats.Start, "")
	assert.LessOrEqual(t, host.Length(digest), 2000)
	for _, want := range []string{stock + " (×3)", "倉庫の在庫表を今週分で集計して", "今週の在庫表を集計してください", "d8n499", "more left out"} {
		assert.Contains(t, digest, want)
	}

	window := w.open()
	require.NoError(t, window.SaveLabels(labels[:20]))
	for n := 0; n < 10; n += 2 {
		_, err := window.Verify(labels[n].Domain, noise[n:n+2])
		require.NoError(t, err)
		require.NoError(t, window.Postpone(labels[n].Domain, repeats.Postponed{}))
	}
	assert.LessOrEqual(t, host.Length(w.send(repeats.Start, "")), 2000, "with long labels")
}

func TestAPauseBringsARequestThatAnotherSessionMadeAgain(t *testing.T) {
	w := newFixture(t)
	other, lines := filepath.Join(w.Home.User, "other.jsonl"), ""
	askElsewhere := func(request string) {
		w.SetClock(w.Home.Now().Add(time.Hour))
		lines += transcripttest.Typed(w.Home.Now(), request)
		_, err := notes.Record(hookio.Invocation{Home: w.Home, Event: host.Event{SessionID: "other", TranscriptPath: w.Write(other, lines)}})
		require.NoError(t, err)
	}
	askElsewhere(invoices)
	askElsewhere(stock)
	w.send(repeats.Start, "")
	askElsewhere(stock)
	w.send(repeats.Stop, "")

	update := w.send(repeats.Prompt, "rename a variable")
	assert.True(t, strings.HasSuffix(update, "\n2026-06-09 other: "+stock), update)
}

func TestLongRequestsAreCutNoMoreThanTheyMustBe(t *testing.T) {
	w := newFixture(t)
	var long []string
	for n := range 8 {
		long = append(long, strings.Repeat(string(rune(0x5000+n)), 200))
	}
	w.note(8, long[0])
	assert.Contains(t, w.send(repeats.Start, ""), long[0])

	w.note(8, long...)
	digest := w.send(repeats.Start, "")
	assert.LessOrEqual(t, host.Length(digest), 2000)
	for _, request := range long {
		assert.Contains(t, digest, string([]rune(request)[:100]))
	}
}

func TestDamagedStateIsRebuilt(t *testing.T) {
	w := newFixture(t)
	w.note(8, stock, stock)
	w.Write(filepath.Join(w.Project().Key.Dir(w.Home), "labels"), "label 1\nkept x\n\xff")
	for _, name := range []string{"repeats", "heard"} {
		w.Write(session.Of(w.Home, "current").Path(name), "1 \xff")
	}
	assert.Contains(t, w.send(repeats.Prompt, stock), stock+" (×2)")
	assert.NoError(t, w.offer("stock", stock, stock, stock))
}

func TestBeltasSample(t *testing.T) {
	w := newFixture(t)
	require.NoError(t, os.CopyFS(w.Home.Path("notes"), os.DirFS(testenv.Shared(t, "belta/home/notes"))))
	var got [][]string
	for _, c := range w.open().Candidates() {
		got = append(got, sources(c.Occasions))
	}
	assert.Equal(t, [][]string{{"notes/2026-06-04.md", "notes/2026-06-08.md"}, {"notes/2026-06-05.md", "notes/2026-06-05.md"}}, got,
		"the stock count and the invoice check")

	_, err := w.open().Verify("shipping", []string{"Q2 shipping costs", "Q2 shipping costs"})
	assert.ErrorContains(t, err, "more often than", "one session, carried from Friday into Monday")
}
