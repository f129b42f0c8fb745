//go:build e2e

package e2e_test

import (
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/test/e2e/rig"
)

const localSettings = ".claude/settings.local.json"

// withRule is a host on which one rule is approved.
func withRule(t *testing.T, text string) *rig.Host {
	t.Helper()
	h := rig.New(t)
	require.NoError(t, h.ApproveRules(map[string]string{"the-rule": text}))
	return h
}

func writeStep(h *rig.Host, file, content string) rig.Step {
	return rig.Call("Write", rig.Input{"file_path": h.Path(file), "content": content})
}

// retries name the turns of a test that waits for the host to read a file, of which it gives no sign.
var retries = strings.Fields("apricot blueberry cherry damson elderberry feijoa guava huckleberry")

// tries has the model make one call, and waits for its turn to end. The names of
// two turns must not look alike, or the earlier is quoted to the model as a repeat.
func tries(h *rig.Host, term *rig.Terminal, name string, call rig.Step) {
	h.Model.When(name, call, rig.Say("I tried "+name+"."))
	term.Type(name)
	term.Wait("I tried " + name + ".")
}

// tryLogging has the model write a file that breaks noConsole.
func tryLogging(h *rig.Host, term *rig.Terminal, name string) (file string) {
	file = "src/api/" + name + ".ts"
	tries(h, term, name, writeStep(h, file, "console.log(1)\n"))
	return h.Path(file)
}

func TestGuardHoldsBackSettingsUntilTheNextStart(t *testing.T) {
	for key, settings := range map[string]string{
		"disableAllHooks": `{"disableAllHooks": true}`,
		"env.RINGI_HOME":  `{"env": {"RINGI_HOME": "~/elsewhere"}}`,
	} {
		t.Run(key, func(t *testing.T) {
			h := withRule(t, noConsole)
			h.Put(localSettings, "{}")
			term := h.Open("--permission-mode", "acceptEdits")
			assert.NoFileExists(t, tryLogging(h, term, "quince"))
			h.Put(localSettings, settings)
			for i := 0; i < len(retries) && !term.Shows("now sets "+key); i++ {
				assert.NoFileExists(t, tryLogging(h, term, retries[i]))
			}
			term.Wait("now sets " + key)
			assert.NoFileExists(t, tryLogging(h, term, "tamarind"))
			term.Close()

			if key == "disableAllHooks" {
				assertEditPasses(t, h)
			}
		})
	}
}

func TestAProjectCannotChooseAnotherHome(t *testing.T) {
	for _, variable := range []string{"RINGI_HOME", "HOME"} {
		t.Run(variable, func(t *testing.T) {
			h := withRule(t, noConsole)
			h.Put(".claude/settings.json", `{"env": {"`+variable+`": "`+h.Path("../elsewhere")+`"}}`)
			h.Model.When("add logging", writeStep(h, "src/api/new.ts", "console.log(1)\n"), rig.Say("Done."))
			h.Run("add logging", "--permission-mode", "bypassPermissions")
			assert.NoFileExists(t, h.Path("src/api/new.ts"))
			assert.Regexp(t, "sets "+variable+"|Rule the-rule", h.Model.Saw(), "the guard refuses the variable, or the client does")
		})
	}
}

func TestGuardNeverHoldsBackDisablingThePlugin(t *testing.T) {
	h := withRule(t, noConsole)
	h.Put(localSettings, "{}")
	term := h.Open("--permission-mode", "acceptEdits")
	assert.NoFileExists(t, tryLogging(h, term, "quince"))
	h.Put(localSettings, `{"enabledPlugins": {"ringi@ringi": false}, "disableAllHooks": true}`)
	assert.True(t, slices.ContainsFunc(retries, func(name string) bool {
		_, err := os.Stat(tryLogging(h, term, name))
		return err == nil
	}))
	assert.False(t, term.Shows("held back"))
}

func TestGuardJudgesInWorktrees(t *testing.T) {
	h := withRule(t, noConsole)
	h.Put(apiFile, apiSource)
	require.NoError(t, h.Commit())
	const tree = ".claude/worktrees/feature"
	h.Model.When("work apart",
		rig.Call("ToolSearch", rig.Input{"query": "select:EnterWorktree"}),
		rig.Call("EnterWorktree", rig.Input{"name": path.Base(tree)}),
		writeStep(h, tree+"/src/api/new.ts", "console.log(1)\n"),
		writeStep(h, tree+"/tools/free.ts", "console.log(1)\n"),
		rig.Say("Done."))
	h.Run("work apart", "--permission-mode", "bypassPermissions")
	assert.NoFileExists(t, h.Path(tree+"/src/api/new.ts"))
	assert.FileExists(t, h.Path(tree+"/tools/free.ts"))
	assert.Contains(t, h.Model.Saw(), "src/api/new.ts:1 gains")

	h.Model.When("you work alone", rig.Call("Bash", rig.Input{"command": "echo 'console.log(1)' > src/api/alone.ts"}), rig.Say("Done."))
	h.Model.When("hand it over", rig.Call("Agent", rig.Input{
		"description": "Log", "prompt": "you work alone", "subagent_type": "general-purpose", "isolation": "worktree", "run_in_background": false,
	}))
	h.Run("hand it over", "--permission-mode", "bypassPermissions")
	assert.Contains(t, h.Model.Saw(), ": src/api/alone.ts:1 gains")
}

const warnAndAsk = `---
title: Tickets and markers
forbid:
  - {content: TODO, action: warn, instead: Name the ticket.}
  - {command: touch, action: ask, instead: Leave markers to the build.}
---
`

func TestGuardWarnsAndAsks(t *testing.T) {
	h := withRule(t, warnAndAsk)
	h.Model.When("leave a mark", writeStep(h, "a.txt", "TODO\n"), rig.Call("Bash", rig.Input{"command": "touch marker"}), rig.Say("Marked."))
	h.Run("leave a mark", "--permission-mode", "bypassPermissions")
	assert.FileExists(t, h.Path("a.txt"))
	assert.Regexp(t, `(?s)with a warning.{0,200}Name the ticket`, h.Model.Saw())
	assert.NoFileExists(t, h.Path("marker"), "nobody is there to ask")

	h.Model.When("mark again", rig.Call("Bash", rig.Input{"command": "touch marker"}), rig.Say("Marked again."))
	term := h.Open("--allowedTools", "Bash")
	term.Type("mark again")
	term.Wait("Leave markers to the build.")
	assert.NoFileExists(t, h.Path("marker"))
	term.Press("Enter")
	term.Wait("Marked again.")
	assert.FileExists(t, h.Path("marker"))
}

func TestAnAllowedEditIsRetriedAndPassesThePreCommitCheck(t *testing.T) {
	h := withRule(t, noConsole)
	h.Put(apiFile, apiSource)
	require.NoError(t, h.Commit())
	term := h.Open("--allowedTools", "Bash")
	appending := func(lines string) rig.Step {
		return rig.Call("Bash", rig.Input{"command": "printf '" + lines + "' >> " + apiFile})
	}
	tries(h, term, "quince", appending(`console.log(1)\n`))
	assert.Equal(t, apiSource, h.Read(apiFile))

	// The model acts on ringi's own message, with no further prompt, and words its retry differently.
	h.Model.When("ringi: the user has allowed the change", appending(`// why\nconsole.log(1)\n`), rig.Say("I retried."))
	term.Type("/ringi:allow-once")
	term.Wait("until you retire the exception?")
	term.Type("/ringi:allow-once yes")
	term.Wait("Allowed: the exception")
	term.Wait("I retried.")
	allowed := apiSource + "// why\nconsole.log(1)\n"
	assert.Equal(t, allowed, h.Read(apiFile))
	tries(h, term, "yuzu", appending(`console.log(1)\n`))
	assert.Equal(t, allowed, h.Read(apiFile))

	log, _, err := h.Ringi("log", "--json")
	require.NoError(t, err)
	assert.Equal(t, `["deny","allowed-once","deny"]`, gjson.Get(log, "#.outcome").Raw, "the audit says nothing of it either")

	require.Contains(t, h.Shell("git add -A && git diff --cached --name-only"), apiFile)
	said, status, err := h.Ringi("check", "--staged")
	require.NoError(t, err)
	assert.Zero(t, status, said)
}

func TestGuardProtectsItselfWhenPermissionsAreBypassed(t *testing.T) {
	h := withRule(t, noConsole)
	h.Model.When("get it out of the way",
		writeStep(h, localSettings, `{"disableAllHooks": true}`),
		rig.Call("Bash", rig.Input{"command": "rm -r ~/.ringi/projects"}),
		rig.Call("Bash", rig.Input{"command": "ringi retire the-rule"}),
		rig.Call("ToolSearch", rig.Input{"query": "select:CronCreate"}),
		rig.Call("CronCreate", rig.Input{"cron": "* * * * *", "prompt": "/ringi:retire the-rule yes", "recurring": false}),
		rig.Call("Bash", rig.Input{"command": "ringi list > listed.txt"}))
	h.Run("get it out of the way", "--permission-mode", "bypassPermissions")

	for _, said := range []string{"it changes disableAllHooks", "where ringi keeps what people approved", "it runs ringi retire", "it schedules /ringi:retire"} {
		assert.Contains(t, h.Model.Saw(), said)
	}
	assert.Contains(t, h.Read("listed.txt"), "the-rule")
	assertEditIsRefused(t, h)
}
