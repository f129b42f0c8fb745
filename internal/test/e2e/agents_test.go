//go:build e2e

package e2e_test

import (
	"crypto/rand"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/agents/dedicated"
	"ringi/internal/base/lang"
	"ringi/internal/test/e2e/rig"
)

const (
	offerTool     = "mcp__plugin_ringi_ringi__offer"
	agentsIndex   = "~/.ringi/agents/AGENTS.md"
	reporterFile  = ".claude/agents/commit-reporter.md"
	reportRequest = "summarize this week's commits for the status report"
)

// offerReporter has the person ask for the same report twice, and returns once the question is on the screen.
// The folder allows all of Bash, so only ringi can hold the agent to less.
func offerReporter(h *rig.Host, afterAnswer ...rig.Step) *rig.Terminal {
	h.Put(".claude/settings.local.json", `{"permissions": {"allow": ["Read", "Bash", "Skill", "mcp__plugin_ringi_ringi__*"]}}`)
	h.Model.When("look like this one", rig.Call("Skill", rig.Input{"skill": "ringi:agent-learning"}))
	h.Model.When("# Offering an agent", append([]rig.Step{
		rig.Call("ToolSearch", rig.Input{"query": "select:" + offerTool}),
		rig.Call(offerTool, rig.Input{
			"slug": "commit-reporter", "domain": "commit reports", "occasions": []string{reportRequest, reportRequest},
			"description": "Use for the weekly report on commits.", "instructions": "List the commits, oldest first.",
			"tools": []string{"Read", "Bash(git status:*)"}, "model": "haiku",
		}),
		rig.Call("AskUserQuestion", askRingi("commit-reporter")),
	}, afterAnswer...)...)
	h.Model.When(reportRequest, rig.Say("Here is the report."))

	term := h.Open()
	term.Type(reportRequest)
	term.Wait("Here is the report.")
	term.Type(reportRequest)
	term.Wait("Make it an agent")
	return term
}

// awaitAgent chats until the model is told of a new agent. The host looks for a new agents folder
// only at a prompt, and gives no other sign of having read it.
func awaitAgent(t *testing.T, h *rig.Host, term *rig.Terminal, listing string) {
	t.Helper()
	for range 8 {
		word := rand.Text() // like no earlier request
		h.Model.When(word, rig.Say("Noted "+word))
		term.Type(word)
		term.Wait("Noted " + word)
		if strings.Contains(h.Model.Saw(), listing) {
			return
		}
		time.Sleep(4 * time.Second)
	}
	require.Fail(t, "the host never listed the agent")
}

func TestFromARepeatedRequestToAConfinedAgent(t *testing.T) {
	h := rig.New(t)
	term := offerReporter(h, rig.Say("It is yours now."))
	assert.True(t, term.Shows("Read, Bash(git status:*)"))
	assert.True(t, term.Shows("The rule personal-data is not in force"))
	assert.NoFileExists(t, h.Path(reporterFile))

	term.Press("Down", "Enter")
	term.Wait("It is yours now.")
	assert.True(t, term.Shows("Use the commit-reporter agent"))
	assert.Regexp(t, `\n- \[commit-reporter\].* \[fired:[\d-]{10} / adopted:[\d-]{10} / deleted:-\]\n$`, h.Read(agentsIndex))
	assert.NotContains(t, h.Exec("git", "status", "--porcelain", "--untracked-files=all"), "commit-reporter")

	h.Model.When("you are the reporter",
		rig.Call("Bash", rig.Input{"command": "git status --branch --short"}),
		rig.Call("Bash", rig.Input{"command": "git status && touch outside.txt"}),
		rig.Call("Agent", rig.Input{"description": "Help", "prompt": "you are the helper", "subagent_type": "general-purpose"}),
		rig.Say("The reporter has finished."))
	h.Model.When("you are the helper", rig.Call("Bash", rig.Input{"command": "touch helper.txt"}))
	h.Model.When("hand it to the new agent",
		rig.Call("Agent", rig.Input{"description": "Report", "prompt": "you are the reporter", "subagent_type": "commit-reporter"}))
	awaitAgent(t, h, term, "commit-reporter: Use for")
	term.Type("hand it to the new agent")
	h.Model.Wait("The reporter has finished.")
	term.Close()

	assert.Contains(t, h.Model.Saw(), "## No commits yet on main")
	assert.Contains(t, h.Model.Saw(), `"touch outside.txt" is outside the approved tools`)
	assert.Contains(t, h.Model.Saw(), "No such tool available: Agent")
	assert.NoFileExists(t, h.Path("outside.txt"))
	assert.NoFileExists(t, h.Path("helper.txt"))
	for _, request := range h.Model.Requests() {
		if strings.Contains(request.Get("system").Raw, "List the commits, oldest first.") {
			assert.NotContains(t, request.Get("tools.#.name").Raw, `"Agent"`)
			assert.Contains(t, request.Get("model").Str, "haiku")
		}
	}
	stats, _, err := h.Ringi("agents", "stats", "--json")
	require.NoError(t, err)
	assert.JSONEq(t, `[1, 1, 1, 1]`, gjson.Get(stats, "[fired,adopted,used,retention_rate]").Raw)
}

func TestOwnWordsReviseAnAgentAndEnterDeclinesIt(t *testing.T) {
	h := rig.New(t)
	term := offerReporter(h,
		rig.Call(offerTool, rig.Input{"slug": "commit-reporter", "model": "sonnet"}),
		rig.Call("AskUserQuestion", askRingi("commit-reporter")),
		rig.Say("As you wish."))

	term.Press("Down", "Down", "yes, but with sonnet", "Enter")
	term.Wait("model: sonnet")
	assert.Contains(t, h.Model.Saw(), "yes, but with sonnet")
	term.Press("Enter")
	term.Wait("As you wish.")
	term.Close()

	assert.NoFileExists(t, h.Path(reporterFile))
	assert.Regexp(t, `rejected:[\d-]{10} \(1\) / cooldown_until:-\]\n$`, h.Read(agentsIndex))
	assert.NotContains(t, h.Model.Saw(), "List the commits", "the question's text went back to the model")
}

func TestThePluginCanBeEnabledInTheAgentHomeOnly(t *testing.T) {
	const told = "deal-review (1)"
	h := rig.New(t)
	h.Claude("plugin", "marketplace", "add", h.Plugin)
	h.Claude("plugin", "install", "ringi@ringi")
	h.Plugin = ""
	h.Put(agentsIndex, "- [deal-review](deal-review.md) — Reviews deals [fired:2026-06-01 / rejected:2026-06-03 (1)]\n")

	home, err := h.Home()
	require.NoError(t, err)
	setup, err := dedicated.Plan(home, "~/my-agents")
	require.NoError(t, err)
	require.NoError(t, setup.Apply(home))
	require.Contains(t, setup.In(lang.English), "claude plugin disable ringi@ringi --scope user")
	h.Claude("plugin", "disable", "ringi@ringi", "--scope", "user")

	h.Run("good morning")
	assert.NotContains(t, h.Model.Saw(), told)
	h.Project = setup.Folder
	h.Run("good morning")
	assert.Contains(t, h.Model.Saw(), told)
}
