//go:build e2e

package e2e_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"ringi/internal/test/e2e/rig"
)

// requiring is a host with a committed project whose tests pass unless a source says BROKEN, and one requirement.
func requiring(t *testing.T, entry string) *rig.Host {
	t.Helper()
	h := withRule(t, "---\ntitle: Before you go on\nscope: src/**\nrequire: [{"+entry+"}]\n---\n")
	h.Put("test.sh", "! grep -rq BROKEN src\n")
	h.Put("src/a.ts", "a\n")
	h.Shell("git config user.name tester && git config user.email tester@example.com && git add -A && git commit -qm start")
	return h
}

var allowingWork = []string{"--allowedTools", "Bash,Write,Read"}

func TestRequiredTestsOpenTheCommit(t *testing.T) {
	h := requiring(t, "run: sh test.sh, before: git commit")
	h.Model.When("medlar",
		bashStep("echo BROKEN > src/a.ts"), bashStep("git commit -qam untested"),
		// Claude Code reports no failure for this line, since it takes status 1 for grep's.
		bashStep("sh test.sh && grep -c a src/a.ts"), bashStep("git commit -qam failed"),
		bashStep("sh test.sh | tail -1"), bashStep("git commit -qam hidden"),
		bashStep("echo b > src/a.ts"), bashStep("cd src"), bashStep("cd .. && sh test.sh"), bashStep("git commit -qam tested"))
	h.Run("medlar", allowingWork...)

	assert.Equal(t, []string{"tested", "start"}, strings.Fields(h.Shell("git log --format=%s")))
	assert.Contains(t, h.Model.Refusals(), "`sh test.sh` must succeed before `git commit`")
	assert.Contains(t, h.Model.Saw(), "this run of it does not count")
}

func TestRequiredTestsSendAStopBackOnce(t *testing.T) {
	h := requiring(t, "run: sh test.sh, before: stop")
	h.Model.When("loquat", bashStep("echo b > src/a.ts"), rig.Say("Done."), rig.Say("Still done."), rig.Say("Done for the third time."))
	assert.Contains(t, h.Run("loquat", allowingWork...), "Still done.")
	assert.Contains(t, h.Model.Saw(), "`sh test.sh` must succeed before the end of the turn")

	h.Model.When("jujube", bashStep("echo c > src/a.ts"), rig.Say("Done."), bashStep("sh test.sh"), rig.Say("Tested."), rig.Say("Sent back again."))
	assert.Contains(t, h.Run("jujube", allowingWork...), "Tested.")
}

func TestRequiredReadingComesBeforeTheWrite(t *testing.T) {
	h := requiring(t, "read: docs/style.md")
	h.Put("docs/style.md", "One.\nTwo.\nThree.\n")
	h.Model.When("kumquat", writeStep(h, "src/early.ts", "a\n"),
		rig.Call("Read", rig.Input{"file_path": h.Path("docs/style.md"), "limit": 1}), writeStep(h, "src/hasty.ts", "a\n"),
		rig.Call("Read", rig.Input{"file_path": h.Path("docs/style.md")}), writeStep(h, "src/late.ts", "a\n"))
	h.Run("kumquat", allowingWork...)
	assert.NoFileExists(t, h.Path("src/early.ts"))
	assert.NoFileExists(t, h.Path("src/hasty.ts"))
	assert.FileExists(t, h.Path("src/late.ts"))

	h.Put("CLAUDE.md", "Follow @docs/style.md always.\n")
	h.Model.Forget()
	h.Model.When("persimmon", writeStep(h, "src/loaded.ts", "a\n"))
	h.Run("persimmon", allowingWork...)
	assert.Contains(t, h.Model.Saw(), "Three.", "the host has loaded the file")
	assert.FileExists(t, h.Path("src/loaded.ts"))
}
