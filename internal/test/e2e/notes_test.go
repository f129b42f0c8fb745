//go:build e2e

package e2e_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/test/e2e/rig"
)

const (
	digestHeading    = "requests here in the last 5 business days"
	lookAlikeHeading = "earlier requests that look like this one"
)

// notedRequests is the requests on each line of the notes.
func notedRequests(t *testing.T, h *rig.Host) (lines []string) {
	t.Helper()
	days, err := filepath.Glob(h.Path("~/.ringi/notes/*.md"))
	require.NoError(t, err)
	for _, day := range days {
		for line := range strings.Lines(h.Read(day)) {
			if _, requests, ok := strings.Cut(line, "依頼: "); ok {
				lines = append(lines, strings.TrimSpace(requests))
			}
		}
	}
	return lines
}

func TestAPromptTypedMidTurnIsNotedAndANotificationIsNot(t *testing.T) {
	h := rig.New(t)
	h.Model.When("by industry", rig.Say("Sorted them."))
	h.Model.When("survey answers",
		rig.Call("Bash", rig.Input{"command": "touch started; until test -e go-on; do sleep 0.2; done"}), rig.Say("Sorted them."))
	h.Model.When("in the background", rig.Call("Bash", rig.Input{"command": "sleep 1", "run_in_background": true}), rig.Say("It runs."))
	term := h.Open("--allowedTools", "Bash")
	term.Type("sort the survey answers")
	require.Eventually(t, func() bool { _, err := os.Stat(h.Path("started")); return err == nil }, 2*time.Minute, 100*time.Millisecond)
	term.Type("sort the survey answers by industry")
	h.Put("go-on", "")
	term.Wait("Sorted them.")
	term.Type("build it in the background")
	h.Model.Wait("<task-notification>")
	term.Type("はい")
	term.Close()

	assert.Equal(t, []string{"sort the survey answers / sort the survey answers by industry / build it in the background"}, notedRequests(t, h))
	assert.NotContains(t, h.Model.Saw(), lookAlikeHeading, "an addition to the task in hand is no repeat")
}

func TestResumedAndForkedSessionsAreNotedOnceAndMasked(t *testing.T) {
	h := rig.New(t)
	h.Run("deploy with DB_PASSWORD=hunter2")
	h.Run("check the logs", "--continue")
	h.Run("check the logs", "--continue", "--fork-session")

	assert.Equal(t, []string{"deploy with DB_PASSWORD=[masked] / check the logs", "check the logs"}, notedRequests(t, h))
	assert.NotContains(t, h.Model.Saw(), digestHeading, "nobody is there")
	assert.NotContains(t, h.Model.Saw(), lookAlikeHeading, "nobody is there")
}

func TestTheDigestAndLookAlikesReachTheModel(t *testing.T) {
	h := rig.New(t)
	h.Model.When("sky blue", rig.Say("Scattering."))
	h.Model.When("先週の在庫表", rig.Say("Counted."))
	h.Run("rotate the nightly backups")
	term := h.Open()
	term.Type("倉庫の在庫表を今週分で集計して")
	h.Model.Wait("今週分で集計して") // a trigger in it would come back with the digest
	term.Close()
	assert.NotContains(t, h.Model.Saw(), digestHeading, "a headless request is no occasion")

	h.Model.Forget()
	term = h.Open()
	term.Type("why is the sky blue?")
	term.Wait("Scattering.")
	assert.Regexp(t, digestHeading+`.*\n[\d-]{10} [0-9a-f]{8}: 倉庫の在庫表を今週分で集計して`, h.Model.Saw())
	assert.NotContains(t, h.Model.Saw(), "nightly backups")
	assert.NotContains(t, h.Model.Saw(), lookAlikeHeading)

	term.Type("先週の在庫表を集計してください")
	term.Wait("Counted.")
	assert.Regexp(t, lookAlikeHeading+`.*\n[\d-]{10} [0-9a-f]{8}: 倉庫の在庫表を今週分で集計して`, h.Model.Saw())
	assert.NotContains(t, term.Screen(), lookAlikeHeading, "it is for the model only")
	term.Close()
}
