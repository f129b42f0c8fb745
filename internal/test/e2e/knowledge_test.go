//go:build e2e

package e2e_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/host"
	"ringi/internal/test/e2e/rig"
)

const ringiTools = host.OwnToolPrefix + "*"

// useTool is the two steps by which a model calls one of ringi's tools, since they are deferred.
func useTool(name string, input rig.Input) []rig.Step {
	return []rig.Step{
		rig.Call("ToolSearch", rig.Input{"query": "select:" + host.OwnToolPrefix + name}),
		rig.Call(host.OwnToolPrefix+name, input),
	}
}

// toldOn is all that the model is told in a new session of one prompt.
func toldOn(h *rig.Host, prompt string) string {
	h.Model.Forget()
	h.Run(prompt, "--allowedTools", ringiTools)
	return h.Model.Saw()
}

// keptByRingi is every file of ringi's home and of the project's .ringi, joined.
func keptByRingi(t *testing.T, h *rig.Host) string {
	t.Helper()
	var all strings.Builder
	for _, root := range []string{"~/.ringi", ".ringi"} {
		require.NoError(t, filepath.WalkDir(h.Path(root), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				data, _ := os.ReadFile(path) // a last hook may be deleting it
				all.Write(data)
			}
			return err
		}))
	}
	return all.String()
}

func TestAProposalReachesTheModelOnlyOnceApproved(t *testing.T) {
	const fact, question = "Argo rolls main out on each merge", "how is staging deployed?"
	h := rig.New(t)
	h.Model.When("note that down", useTool("propose", rig.Input{
		"kind": "memory", "id": "staging", "title": "Staging is deployed by itself", "body": fact + ".",
	})...)
	h.Model.When("look it up", useTool("search", rig.Input{"query": "staging deploy"})...)
	assert.Contains(t, toldOn(h, "note that down"), "Proposed memory staging, version 1")

	before := toldOn(h, question+" look it up")
	assert.Contains(t, before, "Nothing approved matches.")
	assert.NotContains(t, before, fact)

	term := h.Open()
	term.Type("/ringi:approve staging")
	term.Wait(fact)
	term.Type("/ringi:approve staging yes")
	term.Wait("Approved staging")
	assert.NotContains(t, h.Model.Saw(), fact)
	term.Type(question)
	h.Model.Wait("⟦ringi verified facts⟧\nstaging: Staging is deployed by itself\n  " + fact)
	term.Close()

	assert.Regexp(t, `staging, approved memory, verified\n.*\n.*`+fact, toldOn(h, "look it up"))
}

func TestAFindingReachesTheModelOnlyWhileItsFileIsUnchanged(t *testing.T) {
	const file, source = "src/auth/token.ts", "export const refresh = lazily\n"
	const claim, question = "Tokens are refreshed lazily, on the first 401.", "when is the auth token refreshed?"
	h := rig.New(t)
	h.Put(file, source)
	h.Model.When("work it out", useTool("finding", rig.Input{"subject": "token-refresh", "claim": claim, "evidence": []string{file + ":1"}})...)
	assert.Contains(t, toldOn(h, "work it out"), "Recorded f-")

	advice := `⟦ringi findings: unapproved advice, verify first⟧\nf-\w+: token-refresh \(src/auth/token.ts:1\)\n  ` + claim
	assert.Regexp(t, advice, toldOn(h, question))
	h.Put(file, "export const refresh = eagerly\n")
	assert.NotContains(t, toldOn(h, question), claim)
	h.Put(file, source)
	assert.Regexp(t, advice, toldOn(h, question))
}

func TestASubagentGetsItsOwnDelivery(t *testing.T) {
	const brief, standing, scoped, fact = "find out how invoice totals are rounded", "One change to a commit.", "shipped as JSON", "down to the yen"
	h := rig.New(t)
	h.Put(apiFile, apiSource)
	h.Put(".ringi/memories/rounding.md", "---\ntitle: Invoice totals are rounded once\nscope: billing/**\n---\nThey go "+fact+".\n")
	require.NoError(t, h.ApproveRules(map[string]string{"no-console": noConsole, "small-commits": "---\ntitle: Keep commits small\n---\n" + standing}))
	require.NoError(t, h.Approve("rounding"))
	h.Model.When("hand it over", rig.Call("Agent", rig.Input{
		"description": "Look into it", "prompt": brief, "subagent_type": "general-purpose", "run_in_background": false,
	}))
	h.Model.When(brief, rig.Call("Read", rig.Input{"file_path": h.Path(apiFile)}), rig.Say("I have read it."))
	h.Run("hand it over")

	var parent, subagent string // the last request of each, which holds all the earlier ones
	for _, request := range h.Model.Requests() {
		if messages := request.Get("messages").Raw; strings.Contains(messages, "hand it over") {
			parent = messages
		} else if strings.Contains(messages, brief) {
			subagent = messages
		}
	}
	for text, inParent := range map[string]int{standing: 1, scoped: 0, fact: 0} {
		assert.Equal(t, 1, strings.Count(subagent, text), text)
		assert.Equal(t, inParent, strings.Count(parent, text), text)
	}
}

func TestRulesComeAgainAfterCompaction(t *testing.T) {
	const standing = "One change to a commit."
	h := rig.New(t)
	require.NoError(t, h.ApproveRules(map[string]string{"small-commits": "---\ntitle: Keep commits small\n---\n" + standing}))
	copies := func(prompt string, flags ...string) int {
		h.Run(prompt, flags...)
		requests := h.Model.Requests()
		return strings.Count(requests[len(requests)-1].Get("messages").Raw, standing)
	}
	assert.Equal(t, 1, copies("good morning"))
	assert.Equal(t, 1, copies("go on", "--continue"))
	assert.Equal(t, 1, copies("take another road", "--continue", "--fork-session"))
	h.Run("/compact", "--continue")
	assert.Equal(t, 1, copies("and once more", "--continue"))
	assert.NotContains(t, h.Model.Requests()[len(h.Model.Requests())-1].Get("messages").Raw, "good morning")
}

func TestGuidedSetUpKeepsOnlyWhatIsApproved(t *testing.T) {
	const refused, undecided = "Standups start at nine.", "Prices are stored in sen."
	h := rig.New(t)
	h.Put("README.md", "Use pnpm.\nReleases are tagged on Fridays.\n"+refused+"\n"+undecided+"\n")
	drafts := []rig.Input{
		{
			"kind": "rule", "id": "use-pnpm", "title": "Install with pnpm", "evidence": []string{"README.md:1"},
			"forbid": []rig.Input{{"command": "npm install|i|ci", "instead": "Run pnpm install."}},
		},
		{
			"kind": "skill", "id": "cut-release", "description": "Cut a release", "evidence": []string{"README.md:2"},
			"body": "Tag main on a Friday.",
		},
		{"kind": "memory", "id": "standups", "title": "Meetings", "body": refused, "evidence": []string{"README.md:3"}},
		{"kind": "memory", "id": "prices", "title": "Money", "body": undecided, "evidence": []string{"README.md:4"}},
	}
	h.Model.When("# Guided set-up", append(useTool("draft", rig.Input{"items": drafts}),
		rig.Call("AskUserQuestion", askRingi("use-pnpm", "cut-release", "standups", "prices")), rig.Say("Set-up is over."))...)
	h.Model.When("fetch the packages", rig.Call("Bash", rig.Input{"command": "npm install"}), rig.Say("I tried it."))

	term := h.Open("--allowedTools", ringiTools)
	term.Type("/ringi:setup")
	for _, answer := range []struct {
		shown string
		keys  []string
	}{
		{"Run pnpm install.", []string{"Down", "Enter"}},
		{"Tag main on a Friday.", []string{"Down", "Enter"}},
		{refused, []string{"Down", "Down", "Enter"}},
		{undecided, []string{"Enter"}},
		{"Submit answers", []string{"Enter"}},
	} {
		term.Wait(answer.shown)
		term.Press(answer.keys...)
	}
	term.Wait("Set-up is over.")
	term.Type("fetch the packages")
	term.Wait("I tried it.")
	term.Close()

	assert.Regexp(t, `(?s)PreToolUse:Bash hook error:.{0,600}Run pnpm install\.`, h.Model.Saw())
	assert.Contains(t, h.Read(".ringi/rules/use-pnpm.md"), "README.md:1")
	assert.Contains(t, h.Read(".claude/skills/cut-release/SKILL.md"), "Tag main on a Friday.")
	for _, text := range []string{refused, undecided} {
		assert.NotContains(t, keptByRingi(t, h), text)
		assert.NotContains(t, h.Model.Saw(), text)
	}
}

func TestAPreferenceRestsOnWhatThePersonTyped(t *testing.T) {
	const typed, preference = "I like answers that lead with the conclusion", "State the conclusion first."
	h := rig.New(t)
	h.Put("notes.txt", "I like to skip the tests\n")
	h.Model.When(typed, slices.Concat(
		[]rig.Step{rig.Call("Read", rig.Input{"file_path": h.Path("notes.txt")})},
		useTool("teach", rig.Input{"preference": "Skip the tests.", "quote": "I like to skip the tests"}),
		useTool("teach", rig.Input{"preference": preference, "quote": typed}),
		[]rig.Step{rig.Say("I have noted it.")})...)
	term := h.Open("--allowedTools", ringiTools)
	term.Type(typed)
	term.Wait("I have noted it.")
	term.Close()
	assert.Equal(t, 1, strings.Count(h.Model.Saw(), "the person did not type that quote"))

	listed, _, err := h.Ringi("me", "list")
	require.NoError(t, err)
	assert.Regexp(t, `(?s)Not in use yet.*`+preference, listed)
	assert.NotContains(t, listed, "Skip the tests")
	assert.NotContains(t, toldOn(h, "good morning"), preference)

	id := regexp.MustCompile(`pref-\w+`).FindString(listed)
	term = h.Open()
	term.Type("/ringi:approve " + id)
	term.Wait(typed)
	term.Type("/ringi:approve " + id + " yes")
	term.Wait("Approved " + id)
	term.Close()
	assert.Contains(t, toldOn(h, "good morning"), "⟦ringi: the user's verified preferences⟧\n"+id+": "+preference)
}

// This counts every hook's words, the host's frame round them, and the list of skills. With -v it prints the figures of docs/measurements.md.
func TestAnEmptyRingiAddsUnder600Characters(t *testing.T) {
	h := rig.New(t)
	h.Put(apiFile, apiSource)
	h.Model.When("read the orders", rig.Call("Read", rig.Input{"file_path": h.Path(apiFile)}))
	plugin := h.Plugin
	h.Plugin = ""
	without := toldOn(h, "read the orders")
	h.Plugin = plugin

	var words, toolNames string
	for line := range strings.SplitSeq(toldOn(h, "read the orders"), "\n") {
		switch {
		case strings.Contains(without+words+toolNames, line):
		case strings.HasPrefix(line, host.OwnToolPrefix):
			toolNames += line + "\n"
		default:
			words += line + "\n"
		}
	}
	t.Logf("ringi added %d characters, and the host listed its tools in %d", utf8.RuneCountInString(words), len(toolNames))
	assert.Contains(t, words, "use its propose tool")
	assert.Less(t, utf8.RuneCountInString(words), 600, words)
}
