//go:build e2e

package e2e_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/test/e2e/rig"
)

const auditReport = "src/api/made.ts:1 gains"

// withGenerator is a host on which `sh generate.sh` breaks noConsole in a way that the guard cannot foresee.
func withGenerator(t *testing.T) *rig.Host {
	t.Helper()
	h := withRule(t, noConsole)
	h.Put(apiFile, apiSource)
	h.Put("generate.sh", "awk -f generate.awk\n")
	h.Put("generate.awk", `BEGIN { print "console.log(1)" > "src/api/made.ts" }`)
	require.NoError(t, h.Commit())
	return h
}

func bashStep(line string) rig.Step { return rig.Call("Bash", rig.Input{"command": line}) }

// lastRequest is the whole conversation, as the model last saw it.
func lastRequest(h *rig.Host) string {
	requests := h.Model.Requests()
	return requests[len(requests)-1].Get("messages").Raw
}

func TestALateAuditReachesTheModelDuringTheTurn(t *testing.T) {
	h := withGenerator(t)
	// The second call ends once the audit has logged its finding, and its hook has had time to exit.
	const waitForAudit = `for n in $(seq 300); do grep -qs made.ts "$LOG" && break; sleep 0.2; done; sleep 2`
	h.Put("wait.sh", "LOG='"+h.Path("~/.ringi/objections/log.jsonl")+"'\n"+waitForAudit)
	h.Model.When("make the client", bashStep("sh generate.sh"), bashStep("cat wait.sh | env -i PATH=\"$PATH\" sh"), bashStep("ls"), rig.Say("Made."))
	assert.Contains(t, h.Run("make the client", "--permission-mode", "bypassPermissions"), "Made.", "the turn was not held")
	assert.Empty(t, h.Model.Refusals())
	assert.Equal(t, 1, strings.Count(lastRequest(h), auditReport))
}

func TestALateAuditHoldsTheEndOfTheTurnOnce(t *testing.T) {
	for name, steps := range map[string][]rig.Step{
		"the last call": {bashStep("sh generate.sh")},
		"a background job": {
			rig.Call("Bash", rig.Input{"command": "until test -e go; do sleep 0.1; done; sh generate.sh; touch done", "run_in_background": true}),
			rig.Call("Write", rig.Input{"file_path": "go", "content": ""}),
			bashStep("until test -e done; do sleep 0.1; done"),
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := withGenerator(t)
			h.Model.When("make the client", append(steps, rig.Say("Made."))...)
			h.Run("make the client", "--permission-mode", "bypassPermissions")
			assert.Contains(t, h.Model.Saw(), auditReport)
			assert.Equal(t, 1, strings.Count(lastRequest(h), "Stop hook feedback"))
		})
	}
}
