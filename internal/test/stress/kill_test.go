//go:build stress && linux

package stress

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/safefile"
)

func TestKills(t *testing.T) {
	all := writes()
	for i, k := range all {
		t.Run(k.name, func(t *testing.T) {
			t.Parallel()
			w := newMachine(t)
			// The first write of a kind also makes its folders, so the second is the one to measure.
			w.must(k.stage(w, trialName(0)))
			whole := w.run(k.stage(w, trialName(1)), killedAt(0))
			require.True(t, k.acknowledged(whole), whole.out)

			points, tried := random(i).Perm(whole.steps), map[int]bool{}
			n, killed := 2, 0
			for ; killed < (*kills+len(all)-1-i)/len(all); n++ {
				point := 1 + points[n%len(points)]
				c := k.stage(w, trialName(n))
				r := w.run(c, killedAt(point))
				if r.status.Signaled() {
					killed, tried[point] = killed+1, true
				}
				w.survives(k, trialName(n), c, r)
			}
			for earlier := range n {
				require.True(t, k.isThere(w, trialName(earlier)), "a later kill undid %s", trialName(earlier))
			}
			w.enforces()
			w.assertHealthy()
			t.Logf("%d kills, at %d of its %d steps", killed, len(tried), whole.steps)
		})
	}
}

// The first write makes the home and the project's id, which no later one does.
func TestKillsAtTheFirstWrite(t *testing.T) {
	w := emptyMachine(t)
	steps := w.run(w.proposeRule(sentinel), killedAt(0)).steps
	for _, point := range random(0).Perm(steps)[:min(steps, *kills/10)] {
		w := emptyMachine(t)
		w.run(w.proposeRule(sentinel), killedAt(1+point))
		w.enact(sentinel)
		require.Equal(t, "propose approve", w.history(sentinel))
		w.enforces()
		w.assertHealthy()
	}
}

func TestDoctorFinishesAKilledDecision(t *testing.T) {
	w := newMachine(t)
	var left []string
	for point := 1; len(left) == 0; point++ {
		w.doctor()
		r := w.run(stageDecision("approve")(w, trialName(point)), killedAt(point))
		require.True(t, r.status.Signaled(), "no kill left a temporary file in the project")
		left, _ = filepath.Glob(w.Path(".ringi/rules/.*"))
	}
	require.True(t, safefile.IsUnfinished(filepath.Base(left[0])), left)

	assert.Contains(t, w.doctor().out, "interrupted decisions: 1")
	assert.FileExists(t, left[0], "its writer could still be at work")
	require.NoError(t, os.Chtimes(left[0], time.Time{}, time.Now().Add(-time.Hour)))
	assert.Contains(t, w.doctor().out, "deleted the temporary files")
	assert.NoFileExists(t, left[0])
	w.assertHealthy()
}
