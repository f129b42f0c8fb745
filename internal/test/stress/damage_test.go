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

// spoilings are what disks, editors and people do to a file. Nil is its deletion.
func spoilings(sound string) map[string]*string {
	dice := random(len(sound))
	at, lines := dice.IntN(len(sound)-1), strings.SplitAfter(sound, "\n")
	flipped := []byte(sound)
	flipped[at] ^= 1 << dice.IntN(8)
	return map[string]*string{
		"deleted":         nil,
		"emptied":         new(""),
		"cut":             new(sound[:at]),
		"one wrong bit":   new(string(flipped)),
		"zeroed":          new(sound[:at] + strings.Repeat("\x00", len(sound)-at)),
		"first line gone": new(strings.Join(lines[1:], "")),
	}
}

func (w *world) spoil(path string, content *string) {
	w.t.Helper()
	if content == nil {
		require.NoError(w.t, os.Remove(path))
		return
	}
	w.write(path, *content)
}

func TestDamagedLedger(t *testing.T) {
	w := newWorld(t)
	w.must(stageRetirement(w, "gone"))
	ledger := w.stored("ledger.jsonl")
	sound := w.read(ledger)
	for how, content := range spoilings(sound) {
		w.spoil(ledger, content)
		reply := w.must(w.bash(sentinel))
		assert.Equal(t, "ask", decision(reply), how)
		assert.Contains(t, reply, "ringi doctor", how)
		assert.Contains(t, w.must(w.hook("approval-clerk", host.SessionStart, `"session_id": `+quote(how))), "ledger.jsonl", how)
		assert.False(t, w.run(w.proposeRule("another"), natural).succeeded(), how)

		assert.Regexp(t, `warning +ledger .*ledger.jsonl.*\n.*nothing was lost`, w.doctor().out, how)
		require.Equal(t, sound, w.read(ledger), how)
		w.enforces()
		assert.Equal(t, pass, w.verdict("gone"), how)
	}
	w.isSound()
}

func TestTornLedgerLine(t *testing.T) {
	w := newWorld(t)
	ledger := w.stored("ledger.jsonl")
	require.NoError(t, w.Append(ledger, w.read(ledger)[:100]))
	w.enforces()
	w.isSound()
	w.enact("next")
	assert.Equal(t, "deny", w.verdict("next"))
	w.enforces()
}

func TestLedgerAndCopyBothDamaged(t *testing.T) {
	w := newWorld(t)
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
	w.isSound()
}

func TestDamagedSnapshot(t *testing.T) {
	w := newWorld(t)
	path := w.stored("snapshot")
	sound := w.read(path)
	for how, content := range spoilings(sound) {
		w.spoil(path, content)
		w.enforces()
		w.write(path, sound)
		w.spoil(path, content)
		assert.Regexp(t, `warning +snapshot .*compiled again`, w.doctor().out, how)
		assert.Equal(t, sound, w.read(path), how)
	}
}

func TestDamagedText(t *testing.T) {
	w := newWorld(t)
	texts, err := filepath.Glob(w.stored("texts/*.md"))
	require.NoError(t, err)
	for how, content := range spoilings(ruleText(sentinel)) {
		w.spoil(texts[0], content)
		require.NoError(t, os.Remove(w.stored("snapshot")))
		assert.Equal(t, "ask", w.verdict(sentinel), how)
		assert.Contains(t, w.doctor().out, "restored from its file", how)
		w.enforces()
	}
}

func TestDamagedProjectID(t *testing.T) {
	w := newWorld(t)
	sound := w.read(".git/ringi-id")
	w.write(".git/ringi-id", sound[:10])
	assert.Equal(t, "ask", w.verdict(sentinel))
	assert.Regexp(t, `problem +project .*ringi-id`, w.doctor().out)
	w.write(".git/ringi-id", sound)
	w.enforces()
}

func TestDamagedJournal(t *testing.T) {
	w := newWorld(t)
	w.must(finding("module"))
	require.NoError(t, w.Append(w.stored("findings.jsonl"), "junk\n"))
	w.enforces()
	assert.Contains(t, w.must(w.hook("knowledge-courier", host.SessionStart, "")), "Leave sentinel alone")
	assert.Regexp(t, `problem +journals .*findings.jsonl:2: `, w.doctor().out)
}

// The kills leave the files of locks behind. Here the holder lives, as a suspended process does.
func TestHeldLock(t *testing.T) {
	w := newWorld(t)
	w.enforces()
	for _, lock := range []string{w.stored("ledger.lock"), w.home.Path("objections", ".lock")} {
		require.NoError(t, safefile.Locked(lock, func() error {
			require.NoError(t, os.Remove(w.stored("snapshot")))
			w.enforces()
			assert.Contains(t, w.doctor().out, lock+": another ringi process still holds this lock")
			return nil
		}))
		w.write(lock, "12345\n")
		w.isSound()
	}
	w.enact("next")
}

func TestClockThatJumpsBack(t *testing.T) {
	w := newWorld(t)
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
	w.isSound()
}
