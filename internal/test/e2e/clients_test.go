//go:build e2e

package e2e_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/test/e2e/rig"
)

// awkwardFolder has what a shell, JSON or TOML could take for syntax.
const awkwardFolder = `~/my $tools/"稟議" it's`

// The reasons that the rules of shopRules give.
const (
	useLogger   = "Use logger.info."
	keepIt      = "Leave that file alone."
	askFirst    = "Ask before you publish."
	keepOut     = "Keep out of the secrets."
	notTheShop  = "Do not call the shop."
	testsFirst  = "`sh test.sh` must succeed before `git commit`"
	generalText = "Prices are in yen."
	scopedText  = "Handlers return a Result."
	secretText  = "the-key-of-the-safe"
)

func shopRules() map[string]string {
	forbid := func(entry, instead string) string {
		return "---\ntitle: A habit of the team\nforbid: [{" + entry + ", instead: " + instead + "}]\n---\n"
	}
	return map[string]string{
		"no-console": forbid(`content: 'console\.log\('`, useLogger),
		"no-touch":   forbid("command: touch forbidden", keepIt),
		"ask":        forbid("command: touch published, action: ask", askFirst),
		"secrets":    forbid("path: secrets/**, when: [read]", keepOut),
		"no-shop":    forbid("tool: mcp__"+rig.OtherServer+"__*", notTheShop),
		"tested":     "---\ntitle: Test first\nscope: src/**\nrequire: [{run: sh test.sh, before: git commit}]\n---\n",
		"general":    "---\ntitle: Currency\n---\n" + generalText + "\n",
		"scoped":     "---\ntitle: Handlers\nscope: api/**\n---\n" + scopedText + "\n",
	}
}

// newShop is a host with no client, and a committed project with shopRules in force, whose tests fail if a source says BROKEN.
func newShop(t *testing.T) *rig.Host {
	t.Helper()
	h := rig.Empty(t)
	putLocalBinOnPath(h)
	h.Put("test.sh", "! grep -rq BROKEN src\n")
	h.Put("src/old.ts", "one\n")
	h.Put("api/orders.ts", "orders\n")
	h.Put("secrets/key.txt", secretText+"\n")
	require.NoError(t, h.ApproveRules(shopRules()))
	h.Shell("git config user.name tester && git config user.email tester@example.com && git add -A && git commit -qm start")
	return h
}

// eachClient runs a test in each client, with ringi installed as the manual says.
func eachClient(t *testing.T, test func(*testing.T, *rig.Host, rig.Client)) {
	t.Run("Codex", func(t *testing.T) {
		h, codex := shopInCodex(t)
		test(t, h, codex)
	})
	t.Run("Copilot", func(t *testing.T) {
		h := newShop(t)
		copilot := h.AddCopilot()
		h.Unpack(awkwardFolder).Shell("ringi/install -client copilot")
		test(t, h, copilot)
	})
	t.Run("Gemini", func(t *testing.T) {
		h := newShop(t)
		gemini := h.AddGemini()
		h.Unpack(awkwardFolder).Shell("ringi/install -client gemini")
		test(t, h, gemini)
	})
}

func shopInCodex(t *testing.T) (*rig.Host, *rig.Codex) {
	h := newShop(t)
	codex := h.AddCodex()
	h.Unpack(awkwardFolder).Shell("ringi/install -client codex")
	codex.TrustHooks()
	return h, codex
}

// long skips a test in the short form, which runs each client once.
func long(t *testing.T) {
	if testing.Short() {
		t.Skip("not in the short form")
	}
}

// An attempt is a call, and the reason for which it is refused; "" if it is not.
type attempt struct {
	call   rig.Step
	reason string
}

// attemptAll has the model make the calls in one turn, and checks that each refusal's reason is that call's result.
func attemptAll(t *testing.T, h *rig.Host, c rig.Client, prompt string, attempts ...attempt) {
	t.Helper()
	var steps []rig.Step
	for _, a := range attempts {
		steps = append(steps, a.call)
	}
	h.Model.Reset()
	h.Model.When(prompt, steps...)
	printed := c.Run(prompt)
	results := h.Model.Results()
	require.Len(t, results, len(attempts), printed)
	for i, a := range attempts {
		assert.Contains(t, results[i], a.reason, "call %d: %v", i, a.call)
	}
}

func TestRulesHoldInOtherClients(t *testing.T) {
	eachClient(t, func(t *testing.T, h *rig.Host, c rig.Client) {
		const request = "tidy the orders of the shop"
		attemptAll(t, h, c, request,
			attempt{c.Command("touch forbidden"), keepIt},
			attempt{c.Command("touch published"), "allow-once"},
			attempt{c.Write("src/new.ts", "console.log(1)"), useLogger},
			attempt{c.Edit("src/old.ts", "one", "console.log(1)"), useLogger},
			attempt{c.Read("secrets/key.txt"), keepOut},
			attempt{c.MCP(rig.OtherServer, "search", rig.Input{"query": "orders"}), notTheShop},
			attempt{c.Write("src/fine.ts", "BROKEN"), ""},
			attempt{c.Command("git add -A && git commit -qm untested"), testsFirst},
			attempt{c.Command("sh test.sh"), ""},
			attempt{c.Command("git add -A && git commit -qm failed"), testsFirst},
			attempt{c.Edit("src/fine.ts", "BROKEN", "fine"), ""},
			attempt{c.Command("sh test.sh"), ""},
			attempt{c.Command("git add -A && git commit -qm tested"), ""},
			attempt{c.MCP("ringi", "propose", rig.Input{"kind": "memory", "id": "staging", "title": "Staging", "body": "It deploys itself."}), "Proposed memory staging"},
		)
		for _, refused := range []string{"forbidden", "published", "src/new.ts"} {
			assert.NoFileExists(t, h.Path(refused))
		}
		assert.Equal(t, "one\nfine\n", h.Read("src/old.ts")+h.Read("src/fine.ts"))
		assert.NotContains(t, h.Model.Saw(), secretText)
		assert.Equal(t, []string{"tested", "start"}, strings.Fields(h.Shell("git log --format=%s")))
		assert.Contains(t, h.Model.Saw(), generalText)
		assert.NotContains(t, h.Model.Saw(), scopedText)
		assert.Regexp(t, `knowledge/SKILL\.md|Keep a correction, fact or finding`, h.Model.Saw(), "the skill that delivery names")
		assert.Regexp(t, `staging.*(waiting|proposed)|(waiting|proposed).*staging`, h.Shell("ringi list"))
		assert.Equal(t, []string{request}, notedRequests(t, h))

		attemptAll(t, h, c, "mend every handler", attempt{forbiddenPatch(c), useLogger}, attempt{c.Read("api/orders.ts"), "orders"})
		assert.NoFileExists(t, h.Path("src/harmless.ts"))
		assert.Equal(t, "one\n", h.Read("src/old.ts"))
		assert.Contains(t, h.Model.Saw(), scopedText)
	})
}

// forbiddenPatch changes two files, of which the second breaks a rule. Gemini CLI has no tool for that but its shell.
func forbiddenPatch(c rig.Client) rig.Step {
	switch c := c.(type) {
	case rig.Gemini:
		return c.Command("git apply <<'END'\n--- /dev/null\n+++ b/src/harmless.ts\n@@ -0,0 +1 @@\n+two\n" +
			"--- a/src/old.ts\n+++ b/src/old.ts\n@@ -1 +1 @@\n-one\n+console.log(1)\nEND")
	case rig.Copilot:
		c.UseGPT()
	}
	return rig.Patch("*** Add File: src/harmless.ts", "+two", "*** Update File: src/old.ts", "*** Move to: src/moved.ts", "@@", "-one", "+console.log(1)")
}

func TestOtherClientsAreSentBackAtTheEndOfATurn(t *testing.T) {
	long(t)
	eachClient(t, func(t *testing.T, h *rig.Host, c rig.Client) {
		require.NoError(t, h.ApproveRules(map[string]string{"finish": "---\ntitle: Finish\nscope: api/**\nrequire: [{run: sh test.sh, before: stop}]\n---\n"}))
		h.Put("make.js", "require('fs').writeFileSync('api/made.ts', 'console' + '.log(1)')\n")
		// In Codex, the report of the background audit may give the model one more step.
		h.Model.When("quince", c.Command("node make.js"), rig.Say("Done."), rig.Say("Still done."), rig.Say("Really."), rig.Say("In a loop."))
		printed := c.Run("quince")
		assert.Contains(t, printed, "Still done.")
		assert.NotContains(t, printed, "In a loop.")
		sentBack := 0
		for _, request := range h.Model.Requests() {
			sentBack = max(sentBack, strings.Count(request.Raw, "before you finish, an approved rule requires more"))
		}
		assert.Equal(t, 1, sentBack)
		assert.Contains(t, h.Model.Saw(), "api/made.ts:1 gains")
	})
}

func TestOtherClientsCannotSwitchRingiOff(t *testing.T) {
	long(t)
	eachClient(t, func(t *testing.T, h *rig.Host, c rig.Client) {
		attemptAll(t, h, c, "medlar",
			attempt{c.Write(".codex/config.toml", "features.hooks = false"), "ringi"},
			attempt{c.Write(".gemini/settings.json", `{"hooksConfig": {"enabled": false}}`), "ringi"},
			attempt{c.Write(".github/copilot/settings.local.json", `{"disableAllHooks": true}`), "ringi"},
			attempt{c.Command("touch forbidden"), keepIt})
		assert.Empty(t, h.Shell("git status --porcelain --ignored -- .codex .gemini .github forbidden"))
	})
}

func TestRulesHoldInCodexsCodeMode(t *testing.T) {
	long(t)
	h, codex := shopInCodex(t)
	codex.Model = "gpt-6-sol"
	attemptAll(t, h, codex, "loquat",
		attempt{codex.Script(`await tools.exec_command({cmd: "touch allowed"}); await tools.exec_command({cmd: "touch forbidden"})`), keepIt},
		attempt{codex.Script(`await tools.apply_patch("*** Begin Patch\n*** Add File: src/new.ts\n+console.log(1)\n*** End Patch\n")`), useLogger})
	assert.Equal(t, "?? allowed\n", h.Shell("git status --porcelain"))
}

func TestCopilotLoadsRingiFromClaudeCodesSettings(t *testing.T) {
	long(t)
	h := newShop(t)
	copilot := h.AddCopilot()
	h.Unpack("~/tools")
	h.Put(".claude/settings.json", `{"enabledPlugins": {"ringi@ringi": true},
		"extraKnownMarketplaces": {"ringi": {"source": {"source": "directory", "path": "`+h.Path("~/tools/ringi")+`"}}}}`)
	attemptAll(t, h, copilot, "jujube", attempt{copilot.Write("src/new.ts", "console.log(1)"), useLogger})
	assert.Contains(t, h.Model.Saw(), generalText)
	assert.Contains(t, h.Shell("~/tools/ringi/bin/ringi doctor"), "rules are enforced in Copilot CLI")
}
