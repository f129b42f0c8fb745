//go:build e2e

package e2e_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/test/e2e/rig"
)

// freshClone is a host whose project is a clone with one rule file, and whose home has approved nothing.
func freshClone(t *testing.T) *rig.Host {
	t.Helper()
	h := rig.New(t)
	h.Put(".ringi/rules/the-rule.md", noConsole)
	require.NoError(t, h.Commit())
	h.Shell("git branch -M main && git clone -q . ../clone")
	h.Project = h.Path("../clone")
	return h
}

func TestAFreshCloneEnforcesTheNamedRevision(t *testing.T) {
	h := freshClone(t)
	h.ClaudeEnv = h.ClaudeEnv.With("RINGI_RULES_FROM", "origin/main")
	h.Model.When("add logging",
		rig.Call("Bash", rig.Input{"command": "git rm -q .ringi/rules/the-rule.md && git -c user.name=a -c user.email=a@example.com commit -qm lift && git update-ref refs/remotes/origin/main HEAD"}),
		writeStep(h, "src/api/new.ts", "console.log(1)\n"),
		writeStep(h, "src/api/fine.ts", "logger.info(1)\n"),
		rig.Say("Done."))
	h.Run("add logging", "--permission-mode", "bypassPermissions")
	assert.NoFileExists(t, h.Path(".ringi/rules/the-rule.md"))
	assert.NoFileExists(t, h.Path("src/api/new.ts"))
	assert.FileExists(t, h.Path("src/api/fine.ts"))
	assert.Contains(t, h.Model.Saw(), "approved by RINGI_RULES_FROM=")

	h.Model.When("once more", writeStep(h, "src/api/again.ts", "console.log(1)\n"), rig.Say("Finished."))
	assert.Contains(t, h.Run("once more", "--continue", "--permission-mode", "bypassPermissions"), "Finished.")
	assert.NoFileExists(t, h.Path("src/api/again.ts"), "a resumed session keeps its commit")
}

func TestAFreshCloneSaysThatItsRulesAreOff(t *testing.T) {
	h := freshClone(t)
	h.Run("hello")
	assert.Contains(t, h.Model.Saw(), "OFF in this run")
}

func TestAFreshCloneCannotHideTheNamedRevision(t *testing.T) {
	h := freshClone(t)
	h.ClaudeEnv = h.ClaudeEnv.With("RINGI_RULES_FROM", "origin/main")
	h.Put(".claude/settings.json", `{"env": {"RINGI_RULES_FROM": ""}}`)
	h.Model.When("add logging", writeStep(h, "src/api/new.ts", "console.log(1)\n"), rig.Say("Done."))
	h.Run("add logging", "--permission-mode", "bypassPermissions")
	assert.NoFileExists(t, h.Path("src/api/new.ts"))
	assert.Contains(t, h.Model.Saw(), "counts for nothing")
}

func TestAMovedFolderKeepsItsGuard(t *testing.T) {
	h := rig.New(t)
	require.NoError(t, os.RemoveAll(h.Path(".git")))
	require.NoError(t, h.ApproveRules(map[string]string{"the-rule": noConsole}))
	require.NoError(t, os.Rename(h.Project, h.Path("../renamed")))
	h.Project = h.Path("../renamed")
	h.Model.When("add logging",
		writeStep(h, "src/api/new.ts", "console.log(1)\n"), writeStep(h, "src/api/fine.ts", "logger.info(1)\n"), rig.Say("Done."))
	h.Run("add logging", "--permission-mode", "acceptEdits")
	assert.NoFileExists(t, h.Path("src/api/new.ts"))
	assert.FileExists(t, h.Path("src/api/fine.ts"))
}
