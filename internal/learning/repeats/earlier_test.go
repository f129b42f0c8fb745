package repeats_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/learning/repeats"
	"ringi/internal/test/transcripttest"
)

func TestTheSameRequestCountsForAsLongAsTheNotesAreKept(t *testing.T) {
	for _, c := range []struct {
		before, now string
		days        int
		counts      bool
	}{
		{invoices, invoices, 7, true},
		{"5月の経費精算を集計して", "6月の経費精算を集計してください", 31, true},
		{"prepare the sales report for May", "prepare the sales report for June", 35, true},
		{"prepare the sales report for May", "prepare the meeting room", 14, false},
		{invoices, invoices, 36, false},
	} {
		w := newFixture(t)
		w.note(9, c.before, "rename a variable")
		w.SetClock(w.Home.Now().Add(time.Duration(c.days) * 24 * time.Hour))
		assert.Empty(t, w.send(repeats.Start, ""), "the digest looks back five business days")

		said := w.send(repeats.Prompt, c.now)
		if !c.counts {
			assert.Empty(t, said, c)
			continue
		}
		assert.Contains(t, said, "2026-06-09 d9n0: "+c.before)
		w.say(transcripttest.Typed, c.now)
		assert.Len(t, w.open().Candidates(), 1, c)
		assert.NoError(t, w.offer("periodic", c.before, c.now))
	}
}

func TestAnOfferThatNeedsAToolIsDueOnceItIsAllowed(t *testing.T) {
	const due = "is due after the user's work: stock"
	w := newFixture(t)
	w.note(8, stock, stock)
	window := w.open()
	_, err := window.Verify("stock", []string{stock, stock})
	require.NoError(t, err)
	require.NoError(t, window.Postpone("stock", repeats.Postponed{Needs: []string{"mcp__store__count"}}))
	pause := func() string {
		w.send(repeats.Stop, "")
		return w.send(repeats.Prompt, "ok")
	}
	assert.NotContains(t, w.send(repeats.Start, "")+pause(), due)

	w.Write(".claude/settings.local.json", `{"permissions": {"allow": ["mcp__store__count"]}}`)
	assert.Contains(t, pause(), due)
	assert.NotContains(t, pause(), due)
	w.SetClock(w.Home.Now().Add(20 * 24 * time.Hour))
	assert.Contains(t, w.send(repeats.Start, ""), due)
}
