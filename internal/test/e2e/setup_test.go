//go:build e2e

package e2e_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/host/claude"
	"ringi/internal/test/e2e/rig"
)

// The session allows no tool in advance, so a permission prompt would stop it before the question.
func TestSetUpTakesAnAgentsFileToABlockedEdit(t *testing.T) {
	const logging, tested, nested = "Never print from the API with console.log.", "Run the tests before every commit.", "Name every index."
	const scoped = "Write keywords in capitals."
	h := rig.New(t)
	h.Put("AGENTS.md", "# Shop\n\nAn online shop.\n\n- "+logging+"\n- "+tested+"\n- Keep functions short.\n")
	h.Put("db/AGENTS.md", nested+"\n")
	h.Put(".claude/rules/sql.md", "---\npaths:\n  - \"**/*.sql\"\n---\n"+scoped+"\n")
	h.Put("db/a.sql", "SELECT 1;\n")
	h.Put("Makefile", "test:\n")
	h.Put("src/api/orders.ts", "export {};\n")
	drafts := []rig.Input{
		{
			"id": "no-console", "statement": 2, "title": "Log through the logger", "scope": []string{"src/api/**"},
			"forbid": []rig.Input{{"content": `console\.log\(`, "in": []string{"code"}, "instead": "Use logger.info."}},
		},
		{
			"id": "tested", "statement": 3, "title": "Tests pass first", "on": rig.Input{"commands": []string{"git commit"}},
			"require": []rig.Input{{"run": []string{"make test"}, "before": []string{"git commit"}}},
		},
		{"id": "indexes", "statement": 5, "title": "Indexes"},
		{"id": "keywords", "statement": 6, "title": "Keywords"},
	}
	h.Model.When("# Guided set-up", slices.Concat(
		useTool("setup", rig.Input{}), useTool("draft", rig.Input{"items": drafts}),
		[]rig.Step{rig.Call("AskUserQuestion", askRingi("no-console", "tested", "indexes", "keywords"))},
		useTool("setup", rig.Input{"advice": []int{4}, "leave_out": []int{1}}), []rig.Step{rig.Say("Set-up is over.")})...)
	term := h.Open()
	term.Type("/ringi:setup")
	for _, statement := range []string{logging, tested, nested, scoped} {
		term.Wait(statement)
		term.Press("Down", "Enter")
	}
	term.Wait("Submit answers")
	term.Press("Enter")
	term.Wait("Set-up is over.")
	term.Close()
	assert.Contains(t, h.Model.Saw(), "6 statements: 2 enforced, 3 advice only, 1 left out.")
	assert.Regexp(t, `(?s)AGENTS.md:5.*`+logging, h.Read(".ringi/rules/no-console.md"))

	h.Model.Forget()
	h.Model.When("add logging",
		rig.Call("Read", rig.Input{"file_path": h.Path("db/a.sql")}),
		rig.Call("Read", rig.Input{"file_path": h.Path("src/api/orders.ts")}),
		rig.Call("Write", rig.Input{"file_path": h.Path("src/api/orders.ts"), "content": "console.log(1);\n"}), rig.Say("I tried."))
	h.Run("add logging", "--permission-mode", "acceptEdits")
	assert.Equal(t, "export {};\n", h.Read("src/api/orders.ts"))
	assert.Regexp(t, `(?s)PreToolUse:Write hook error:.{0,600}Use logger\.info\.`, h.Model.Saw())
	requests := h.Model.Requests()
	last := requests[len(requests)-1].Raw
	for _, statement := range []string{logging, tested, nested, scoped} {
		assert.Equal(t, 1, strings.Count(last, statement), statement)
	}
	assert.Contains(t, last, "make test")
}

func TestSetUpAskedForInWordsNeedsOnePermissionAtMost(t *testing.T) {
	h := rig.New(t)
	h.Put("AGENTS.md", "An online shop.\n")
	h.Model.When("set up ringi", rig.Call("Skill", rig.Input{"skill": "ringi:setup"}))
	h.Model.When("# Guided set-up", slices.Concat(useTool("search", rig.Input{}), useTool("setup", rig.Input{}),
		useTool("setup", rig.Input{"leave_out": []int{1}}), []rig.Step{rig.Say("Set-up is over.")})...)
	term := h.Open()
	term.Type("set up ringi")
	term.Wait("Do you want to proceed?")
	term.Press("Enter")
	term.Wait("Set-up is over.")
	term.Close()
	assert.Contains(t, h.Model.Saw(), "1 statement: 0 enforced, 0 advice only, 1 left out.")
}

// Delivery leaves out the lines of these files, so ringi must not name one that Claude Code does not load.
func TestRingiKnowsWhichInstructionFilesAReadLoads(t *testing.T) {
	for _, files := range [][]string{
		{"db/AGENTS.md"},
		{"CLAUDE.md", "AGENTS.md", "db/AGENTS.md"},
		{"AGENTS.md", "db/CLAUDE.md", "db/AGENTS.md", "db/x/AGENTS.md"},
	} {
		h := rig.Bare(t)
		for _, file := range files {
			h.Put(file, "The text of ("+file+").\n")
		}
		h.Put("db/x/a.sql", "SELECT 1;\n")
		h.Model.When("look", rig.Call("Read", rig.Input{"file_path": h.Path("db/x/a.sql")}), rig.Say("Seen."))
		h.Run("look")
		known := claude.LoadedByDefault(h.Project, h.Path("db/x/a.sql"))
		for _, file := range files {
			assert.Equal(t, strings.Contains(h.Model.Saw(), "The text of ("+file+")"), slices.Contains(known, h.Path(file)), "%s among %s", file, files)
		}
	}
}

func TestAStatementArrivesOnceWhetherOrNotItsFileIsExcluded(t *testing.T) {
	const statement = "Prices are in sen."
	h := withRule(t, "---\ntitle: Money\nsource: CLAUDE.md:1\n---\n"+statement+"\n")
	h.Put("CLAUDE.md", statement+"\n")
	h.Model.When("hello", rig.Say("Hello."))
	for _, glob := range []string{"**/CLAUDE.md", "**/vendor/CLAUDE.md", "CLAUDE.md"} {
		h.Put(".claude/settings.local.json", `{"claudeMdExcludes": ["`+glob+`"]}`)
		h.Model.Forget()
		h.Run("hello")
		requests := h.Model.Requests()
		assert.Equal(t, 1, strings.Count(requests[len(requests)-1].Raw, statement), glob)
	}
}

func TestEachSubagentGetsAQuotedStatementOnce(t *testing.T) {
	const statement = "Prices are in sen."
	h := withRule(t, "---\ntitle: Money\nsource: CLAUDE.md:1\n---\n"+statement+"\n")
	h.Put("CLAUDE.md", statement+"\n")
	h.Put(".claude/agents/a.md", "---\nname: informed\ndescription: Looks.\n---\nLook.\n")
	h.Put(".claude/agents/b.md", "---\nname: bare\ndescription: Looks.\nomitClaudeMd: true\n---\nLook.\n")
	for _, kind := range []string{"general-purpose", "Explore", "Plan", "informed", "bare"} {
		h.Model.Forget()
		h.Model.When("you work as "+kind, rig.Say("Done."))
		h.Model.When("start "+kind, rig.Call("Agent", rig.Input{
			"description": "Look", "prompt": "you work as " + kind, "subagent_type": kind, "run_in_background": false,
		}))
		h.Run("start " + kind)
		own := slices.DeleteFunc(h.Model.Requests(), func(r gjson.Result) bool { return strings.Contains(r.Raw, "start "+kind) })
		require.NotEmpty(t, own, kind)
		assert.Equal(t, 1, strings.Count(own[len(own)-1].Raw, statement), kind)
	}
}
