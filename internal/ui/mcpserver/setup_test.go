package mcpserver_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/item"
	"ringi/internal/knowledge/export"
	"ringi/internal/review/proposing"
)

const (
	agentsFile = "# Shop\n\nAn online shop.\n\n- Use pnpm.\n- Never push with --force.\n- Keep functions short.\n"
	pnpmDraft  = `{"id": "pnpm", "title": "Install with pnpm", "statement": %d, "forbid": [{"command": "npm ci", "instead": "pnpm install"}]}`
)

func TestSetUpEndsWithACountAndRunsAgainForWhatIsNew(t *testing.T) {
	a := connect(t)
	a.Write("AGENTS.md", agentsFile)
	a.Write("api/AGENTS.md", "Never print.\n")
	listed := a.call("setup", `{}`)
	assert.Contains(t, listed, "File \"AGENTS.md\"\nUnder │ Shop\n1 │ An online shop.\n2 │ Use pnpm.\n")
	assert.Contains(t, listed, "File \"api/AGENTS.md\", with the scope [\"api/**\"]\n5 │ Never print.")
	assert.NotContains(t, a.call("setup", `{"under": "api/"}`), "pnpm")

	a.Write("AGENTS.md", "Sign commits.\n"+agentsFile) // the numbers hold
	a.call("draft", `{"items": [`+pnpmDraft+`,
		{"id": "force", "statement": 3, "forbid": [{"command": "git push --force", "instead": "Merge."}]},
		{"id": "print", "statement": 5, "body": "Printing is fine.", "forbid": [{"content": "print\\(", "instead": "Log."}]}]}`, 2)
	assert.Contains(t, a.refused("draft", `{"items": [`+pnpmDraft+`]}`, 9), "there is no statement 9")
	a.decide(approval.Approve, "pnpm")
	a.decide(approval.Reject, "force")
	assert.Regexp(t, `(?s)source: \[.?AGENTS.md:6.?\].*---\n+Use pnpm.\n$`, a.Read(".ringi/rules/pnpm.md"))
	listed = a.call("setup", `{"advice": [4], "leave_out": [1]}`)
	assert.Contains(t, listed, "6 statements: 1 enforced, 1 advice only, 2 left out. Still undecided: 2.")
	assert.Contains(t, listed, "not yet decided: [print]")

	a.event.SessionID = "next-day"
	a.Write("AGENTS.md", "\n\n"+agentsFile)
	listed = a.call("setup", `{}`)
	assert.Equal(t, 1, strings.Count(listed, " │ ")-1, listed) // one is in the note on quoting
	assert.Contains(t, listed, "5 │ Never print.")
	assert.Contains(t, a.refused("draft", `{"items": [{"id": "reworded", "statement": 3}]}`), "a person rejected force")
	a.call("draft", `{"items": [{"id": "print", "statement": 5, "body": "Printing is fine."}]}`)
	a.decide(approval.Approve, "print")
	assert.Regexp(t, `(?s)scope: \['api/\*\*'\].*---\n+Never print.\n$`, a.Read(".ringi/rules/print.md"))
	assert.Equal(t, "5 statements: 1 enforced, 2 advice only, 2 left out.\nNo statement is left to list.", a.call("setup", `{}`))
	assert.Contains(t, a.call("setup", `{"again": true}`), "Keep functions short.")

	a.decide(approval.Retire, "pnpm")
	assert.Contains(t, a.call("setup", `{}`), "0 enforced, 2 advice only, 3 left out.\n")
}

func TestEveryStatementIsListedAndMayBeDrafted(t *testing.T) {
	a := connect(t)
	var file strings.Builder
	var drafts []string
	for i := 1; i <= 300; i++ {
		fmt.Fprintf(&file, "- Never run tool%d%s.\n", i, strings.Repeat(", ever", 20))
		drafts = append(drafts, fmt.Sprintf(`{"id": "r%d", "statement": %[1]d, "forbid": [{"command": "tool%[1]d", "instead": "Ask."}]}`, i))
	}
	a.Write("CLAUDE.md", file.String())
	first := a.call("setup", `{}`)
	require.Regexp(t, `\d+ more follow, from \d+\.$`, first)
	next := strings.TrimSuffix(first[strings.LastIndexByte(first, ' ')+1:], ".")
	assert.Regexp(t, `(?s)"\n`+next+` │ .*\n300 │ [^\n]*$`, a.call("setup", `{"from": %s}`, next))
	assert.Equal(t, 40, strings.Count(a.call("draft", `{"items": [%s]}`, strings.Join(drafts[:40], ",")), "Drafted rule"))
}

func TestANoisyDraftIsSentBack(t *testing.T) {
	a := connect(t)
	a.Write("AGENTS.md", "Never edit a migration.\n")
	for i := range 10 {
		a.Write("db/"+strconv.Itoa(i)+".sql", "create table a;\n")
		a.Git("add", "-A")
		a.Git("commit", "-qm", "Add a migration")
	}
	const draft = `{"items": [{"id": "m", "statement": 1, "insist": %q, %s}]}`
	const anyWrite = `"forbid": [{"path": "db/**", "instead": "Add one."}]`
	assert.Regexp(t, `Sent back m: .*own commits.\nIt would have refused 10 of the last 10`, a.refused("draft", draft, "Trust me.", anyWrite))
	assert.Empty(t, a.filesWith("Add one."))
	assert.Contains(t, a.refused("draft", draft, "", `"forbid": [{"path": "db", "when": ["change"], "instead": "Add one."}]`), "a glob misses")
	assert.Contains(t, a.refused("draft", draft, "", `"require": [{"command": "git commit", "message": "^feat: "}]`), "own commits")
	assert.Contains(t, a.refused("draft", draft, "", `"scope": ["db/**"], "require": [{"change": "AGENTS.md", "before": ["git commit"]}]`), "own commits")
	assert.Contains(t, a.call("draft", draft, "", `"forbid": [{"path": "db/**", "when": ["change"], "instead": "Add one."}]`), "refused 0 of")
	assert.Contains(t, a.call("draft", draft, "The schema is frozen now.", anyWrite), "Drafted rule m.")

	a.Git("update-ref", "-d", "HEAD")
	assert.Contains(t, a.refused("draft", draft, "", `"forbid": [{"content": "table", "instead": "Add one."}]`), "own files")
}

func TestADraftThatCouldNotHoldIsSentBack(t *testing.T) {
	a := connect(t)
	a.Write("api/AGENTS.md", "Read guide.md, run make test, and leave dist/ alone.\n")
	a.Write("api/guide.md", "")
	a.Write("api/Makefile", "")
	const draft = `{"items": [{"id": "m", "statement": 1, %s}]}`
	for _, c := range []struct{ form, wrong, why, right string }{
		{`"forbid": [{"path": %q, "instead": "Build."}]`, "dist/**", "is about api", "api/dist/**"},
		{`"require": [{"read": %q}]`, "guide.md", "no guide.md", "api/guide.md"},
		{`"require": [{"run": ["make test"], "before": ["stop"], "dir": %q}]`, "", `defines "make test"`, "api"},
		{`"require": [{"run": [%q], "before": ["stop"]}]`, "./check.sh", "defines", "go vet ./..."},
		{`"scope": [%q]`, "api/**/*.rs", "matches no file", "api/**"},
	} {
		assert.Contains(t, a.refused("draft", draft, fmt.Sprintf(c.form, c.wrong)), c.why)
		assert.Contains(t, a.call("draft", draft, fmt.Sprintf(c.form, c.right)), "Drafted rule m.")
	}
}

func TestAQuotedStatementFollowsItsSource(t *testing.T) {
	a := connect(t)
	a.Write("AGENTS.md", agentsFile)
	a.call("draft", `{"items": [`+pnpmDraft+`]}`, 2)
	a.decide(approval.Approve, "pnpm")
	assert.Empty(t, exportAll(t, a))
	a.Write("CLAUDE.md", "")
	assert.Equal(t, []string{".claude/rules/ringi/pnpm.md"}, exportAll(t, a), "Claude Code no longer loads AGENTS.md")

	a.Write("AGENTS.md", "# Moved\n\n1. Use\n   pnpm.\n")
	assert.NotContains(t, a.call("refresh", `{"action": "list"}`), "pnpm")
	a.Write("AGENTS.md", "Use pnpm 10.\n")
	a.Write("CLAUDE.md", "@AGENTS.md\n")
	assert.Contains(t, exportAll(t, a), "AGENTS.md")
	assert.NoFileExists(t, a.Project().Root+"/.claude/rules/ringi/pnpm.md", "Claude Code reads the export in AGENTS.md")
	assert.Contains(t, a.call("refresh", `{"action": "list"}`), "on pnpm (source-changed, open)", "the export is no source")
	assert.Regexp(t, `(?s)pnpm quotes lines that have changed .* base 1\..*\n5 │ Use pnpm 10.$`, a.call("setup", `{}`))

	a.call("draft", `{"items": [{"id": "pnpm", "base": 1, "statement": 5}]}`)
	a.decide(approval.Approve, "pnpm")
	assert.NotContains(t, a.call("refresh", `{"action": "list"}`), "pnpm")
	assert.Contains(t, a.call("setup", `{}`), "1 statement: 1 enforced,")

	a.call("propose", `{"id": "pnpm", "base": 2, "body": "In other words."}`)
	a.decide(approval.Approve, "pnpm")
	assert.NotContains(t, a.Read(".ringi/rules/pnpm.md"), "source")
	assert.Contains(t, a.call("setup", `{}`), "1 statement: 1 enforced,")
}

func TestOneRuleMayStandForAList(t *testing.T) {
	a := connect(t)
	const file = "Do not edit:\n\n- gen/\n- dist/\n\n# Tests\n\nRun them.\n"
	const draft = `{"items": [{"id": "generated", "statement": 1, "through": %d, "forbid": [{"path": "{gen,dist}/**", "instead": "Build."}]}]}`
	a.Write("AGENTS.md", file)
	assert.Contains(t, a.refused("draft", draft, 4), "not under one heading")
	a.call("draft", draft, 3)
	a.decide(approval.Approve, "generated")
	assert.Regexp(t, `(?s)AGENTS.md:1-4.*---\n+Do not edit:\n\n- gen/\n- dist/\n$`, a.Read(".ringi/rules/generated.md"))
	assert.Contains(t, a.call("setup", `{}`), "4 statements: 3 enforced,")

	a.Write("AGENTS.md", strings.Replace(file, "- dist/", "- out/\n- dist/", 1))
	assert.Regexp(t, `(?s)5 statements: 3 enforced,.*\n5 │ out/$`, a.call("setup", `{}`))
	a.Write("AGENTS.md", strings.Replace(file, "Do not", "You may", 1))
	assert.Contains(t, a.call("refresh", `{"action": "list"}`), "on generated (source-changed, open)")
}

func TestATeammatesRuleSettlesItsStatementButAnImportDoesNot(t *testing.T) {
	a := connect(t)
	a.Write("AGENTS.md", "Use pnpm.\n\n# Git\n\nNever push.\n")
	for id, text := range map[item.ID]string{
		"pnpm": "---\nsource: AGENTS.md:1\nforbid: [{command: npm ci, instead: Use pnpm.}]\n---\nUse pnpm.\n",
		"git":  "---\nsource: AGENTS.md:3-5\nevidence: AGENTS.md:3-5\n---\nNever push.\n",
	} {
		it, err := item.Parse(item.Rule, id, "rule.md", []byte(text))
		require.NoError(t, err)
		_, err = proposing.Propose(a.workspace(), proposing.Proposal{Item: it, By: approval.Actor{Type: approval.Agent, Name: "claude", Channel: approval.MCP}})
		require.NoError(t, err)
	}
	assert.Regexp(t, `(?s)not yet decided: \[pnpm\].*"AGENTS.md"\nUnder │ Git\n2 │ Never push.$`, a.call("setup", `{}`))
	a.decide(approval.Approve, "pnpm")
	a.decide(approval.Approve, "git")
	assert.Contains(t, a.call("setup", `{}`), "1 enforced, 0 advice only, 0 left out. Still undecided: 1.")
}

func TestNothingIsExportedBackThroughALink(t *testing.T) {
	a := connect(t)
	a.Write("docs/guide.md", agentsFile)
	if os.Symlink("docs/guide.md", filepath.Join(a.Project().Root, "AGENTS.md")) != nil {
		t.Skip("this system does not let a test make a link")
	}
	a.call("draft", `{"items": [`+pnpmDraft+`]}`, 2)
	a.decide(approval.Approve, "pnpm")
	assert.Empty(t, exportAll(t, a))
}

// exportAll exports for every client, and lists the files that changed.
func exportAll(t *testing.T, a *agent) (files []string) {
	t.Helper()
	inForce, err := a.workspace().Store(a.Project().Key).InForce()
	require.NoError(t, err)
	for _, client := range export.Clients() {
		changes, err := export.Plan(a.Project(), client, inForce)
		require.NoError(t, err)
		for _, change := range changes {
			files = append(files, change.Path)
			require.NoError(t, change.Apply(a.Project()))
		}
	}
	return files
}

func TestSetUpProposesTheReadyRulesThatFitOnce(t *testing.T) {
	a := connect(t)
	a.Write("prisma/schema.prisma", "")
	listed := a.call("setup", `{}`)
	assert.Contains(t, listed, `"Ask before wiping a database": /ringi:approve databases`)
	assert.NotContains(t, listed, "infrastructure")
	a.decide(approval.Reject, "databases")
	assert.NotContains(t, a.call("setup", `{}`), "ready rule")
}

func TestARequirementIsDraftedAndAWarningCountsAsAdvice(t *testing.T) {
	a := connect(t)
	a.Write("AGENTS.md", "- Test before you commit.\n- Avoid npm.\n")
	a.Write("web/Makefile", "test:\n")
	a.call("setup", `{}`)
	const tested = `{"items": [{"id": "tested", "statement": 1, "require": [{"run": ["make test"], "before": ["git commit"], "dir": %q}]}]}`
	assert.Contains(t, a.refused("draft", tested, "."), `no file here defines "make test"`)
	a.call("draft", tested, "web")
	a.call("draft", `{"items": [{"id": "npm", "statement": 2, "forbid": [{"command": "npm", "action": "warn", "instead": "Use pnpm."}]}]}`)
	a.decide(approval.Approve, "tested")
	a.decide(approval.Approve, "npm")
	assert.Regexp(t, `(?s)require:.*make test.*dir: web.*---\n+Test before you commit.\n$`, a.Read(".ringi/rules/tested.md"))
	assert.Contains(t, a.call("setup", `{}`), "1 enforced, 1 advice only")
}
