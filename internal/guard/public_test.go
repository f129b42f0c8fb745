package guard_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/approval"
	"ringi/internal/item"
	"ringi/internal/item/packs"
	"ringi/internal/test/testenv"
)

func publicLines(t *testing.T, name string) []string {
	data, err := os.ReadFile(testenv.Shared(t, name))
	require.NoError(t, err)
	return strings.Split(strings.TrimSpace(string(data)), "\n")
}

// The commands are only ever judged, and never run.
func TestRealCommandsDrawFewFalseAlarms(t *testing.T) {
	people, agents := publicLines(t, "real/commands.txt"), publicLines(t, "real/agent-commands.jsonl")
	m := newMachine(t)
	m.approve("no-console", noConsole)
	m.approve("no-force-push", noForcePush)
	m.approve("generated", noGenerated)
	m.approve("production", `forbid: [{command: kubectl delete ... prod-*, instead: Use CI.}, {command_regex: '^make deploy', instead: Use CI.}]`)
	m.Write("README.md", "")

	// Every objection counts, even one to a command that a rule is about.
	measure := func(rules string) {
		alarms := 0
		for _, command := range people {
			if a := m.bash(command); a.verdict != "pass" && bashAccepts(t, command) {
				alarms++
				t.Logf("%s\n\t%s", command, strings.ReplaceAll(a.reason, "\n", " "))
			}
		}
		t.Logf("%s: %d of %d commands drew an objection", rules, alarms, len(people))
		assert.LessOrEqual(t, alarms, len(people)*4/1000, rules)
		for _, line := range agents {
			m.expectCommands("pass", gjson.Get(line, "command").Str)
		}
	}
	measure("ordinary rules")
	for _, pack := range packs.All() {
		m.record(m.keyOf(m.Root), item.Rule, string(pack.ID), pack.Text, approval.Propose, approval.Approve)
	}
	measure("with the packs")
}

// bashAccepts has bash read a command without running it.
func bashAccepts(t *testing.T, command string) bool {
	bash, err := exec.LookPath("bash")
	if err != nil {
		t.Skip("no bash to tell which commands are well formed")
	}
	return exec.Command(bash, "-n", "-c", command).Run() == nil
}
