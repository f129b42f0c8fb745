//go:build stress && linux

package stress

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/safefile"
	"ringi/internal/host"
)

// corruptions are ways in which disks, editors and people damage a file. Nil deletes it.
func corruptions(intact string) map[string]*string {
	dice := random(len(intact))
	at, lines := dice.IntN(len(intact)-1), strings.SplitAfter(intact, "\n")
	flipped := []byte(intact)
	flipped[at] ^= 1 << dice.IntN(8)
	return map[string]*string{
		"deleted":         nil,
		"emptied":         new(""),
		"cut":             new(intact[:at]),
		"one wrong bit":   new(string(flipped)),
		"zeroed":          new(intact[:at] + strings.Repeat("\x00", len(intact)-at)),
		"first line gone": new(strings.Join(lines[1:], "")),
	}
}

func (w *machine) corrupt(path string, content *string) {
	w.t.Helper()
	if content == nil {
		require.NoError(w.t, os.Remove(path))
		return
	}
	w.write(path, *content)
}

func TestDamagedLedger(t *testing.T) {
	w := newMachine(t)
	w.must(stageRetirement(w, "gone"))
	ledger := w.stored("ledger.jsonl")
	intact := w.read(ledger)
	for how, content := range corruptions(intact) {
		w.corrupt(ledger, content)
		reply := w.must(w.bash(sentinel))
		assert.Equal(t, "ask", decision(reply), how)
		assert.Contains(t, reply, "ringi doctor", how)
		assert.Contains(t, w.must(w.hook("approval-clerk", host.SessionStart, `"session_id": `+quote(how))), "ledger.jsonl", how)
		assert.False(t, w.run(w.proposeRule("another"), runToEnd).succeeded(), how)

		assert.Regexp(t, `warning +ledger .*ledger.jsonl.*\n.*nothing was lost`, w.doctor().out, how)
		require.Equal(t, intact, w.read(ledger), how)
		w.enforces()
		assert.Equal(t, pass, w.verdict("gone"), how)
	}
	w.assertHealthy()
}

func TestTornLedgerLine(t *testing.T) {
	w := newMachine(t)
	ledger := w.stored("ledger.jsonl")
	require.NoError(t, w.Append(ledger, w.read(ledger)[:100]))
	w.enforces()
	w.assertHealthy()
	w.enact("next")
	assert.Equal(t, "deny", w.verdict("next"))
	w.enforces()
}

func TestLedgerAndCopyBothDamaged(t *testing.T) {
	w := newMachine(t)
	w.enact("later")
	for _, path := range []string{w.stored("ledger.jsonl"), safefile.CopyOf(w.stored("ledger.jsonl"))} {
		w.write(path, strings.Replace(w.read(path), `"approve"`, `"approvd"`, 1))
	}
	assert.Regexp(t, `problem +ledger .*ledger.jsonl:2: .*\n.*--salvage`, w.doctor().out)
	assert.Equal(t, "ask", w.verdict(sentinel))

	w.must(typed("doctor", "--salvage"))
	assert.Equal(t, "deny", w.verdict("later"))
	assert.Contains(t, w.must(w.hook("approval-clerk", host.SessionStart, "")), "not in force: sentinel")
	w.must(typed("approve", sentinel))
	w.enforces()
	w.assertHealthy()
}

func TestDamagedSnapshot(t *testing.T) {
	w := newMachine(t)
	path := w.stored("snapshot")
	intact := w.read(path)
	for how, content := range corruptions(intact) {
		w.corrupt(path, content)
		w.enforces()
		w.write(path, intact)
		w.corrupt(path, content)
		assert.Regexp(t, `warning +snapshot .*compiled again`, w.doctor().out, how)
		assert.Equal(t, intact, w.read(path), how)
	}
}

func TestDamagedText(t *testing.T) {
	w := newMachine(t)
	texts, err := filepath.Glob(w.stored("texts/*.md"))
	require.NoError(t, err)
	for how, content := range corruptions(ruleText(sentinel)) {
		w.corrupt(texts[0], content)
		require.NoError(t, os.Remove(w.stored("snapshot")))
		assert.Equal(t, "ask", w.verdict(sentinel), how)
		assert.Contains(t, w.doctor().out, "restored from its file", how)
		w.enforces()
	}
}

func TestDamagedProjectID(t *testing.T) {
	w := newMachine(t)
	intact := w.read(".git/ringi-id")
	w.write(".git/ringi-id", intact[:10])
	w.enforces()
	assert.Equal(t, intact, w.read(".git/ringi-id"))
	assert.Contains(t, w.doctor().out, "id was missing or changed")
}

func TestDamagedJournal(t *testing.T) {
	w := newMachine(t)
	w.must(finding("module"))
	require.NoError(t, w.Append(w.stored("findings.jsonl"), "junk\n"))
	w.enforces()
	assert.Contains(t, w.must(w.hook("knowledge-courier", host.SessionStart, "")), "Leave sentinel alone")
	assert.Regexp(t, `problem +journals .*findings.jsonl:2: `, w.doctor().out)
}

// The kill tests cover lock files whose holder has died. Here the holder is alive, like a suspended process.
func TestHeldLock(t *testing.T) {
	w := newMachine(t)
	w.enforces()
	for _, lock := range []string{w.stored("ledger.lock"), w.home.Path("objections", ".lock")} {
		require.NoError(t, safefile.Locked(lock, func() error {
			require.NoError(t, os.Remove(w.stored("snapshot")))
			w.enforces()
			assert.Contains(t, w.doctor().out, lock+": another ringi process still holds this lock")
			return nil
		}))
		w.write(lock, "12345\n")
		w.assertHealthy()
	}
	w.enact("next")
}

func TestClockThatJumpsBack(t *testing.T) {
	w := newMachine(t)
	w.must(w.proposeRule("waiting"))
	w.enact("gone")
	w.must(stageNote(w, "before"))
	w.enforces()
	w.must(w.bash(sentinel))
	w.must(typed("allow-once"))

	w.SetClock(w.home.Now().AddDate(-1, 0, 0))
	w.enforces() // the grant was for minutes, and does not now last a year
	w.must(typed("retire", "gone"))
	// A file's time goes back with the clock, and the snapshot must not look fresh for that.
	require.NoError(t, os.Chtimes(w.stored("ledger.jsonl"), time.Time{}, time.Unix(0, 0)))
	assert.Equal(t, pass, w.verdict("gone"), "the later line wins, whatever its time")
	w.must(stageNote(w, "meantime"))
	assert.Regexp(t, `warning +clock `, w.doctor().out)

	w.SetClock(w.home.Now())
	w.enforces()
	assert.Equal(t, "propose", w.history("waiting"))
	assert.Equal(t, "propose approve retire", w.history("gone"))
	assert.True(t, once(w, w.notes(), "tidy before") && once(w, w.notes(), "tidy meantime"), w.notes())
	w.assertHealthy()
}
