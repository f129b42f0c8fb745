package guard_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/lang"
	"ringi/internal/guard"
	"ringi/internal/guard/compile"
	"ringi/internal/guard/snapshot"
	"ringi/internal/item"
	"ringi/internal/rule"
)

func TestCommandConstraints(t *testing.T) {
	m := newMachine(t)
	m.approve("commands", `forbid:
  - {command: git stash, unless: [git stash list, git stash show], instead: Commit.}
  - {command_regex: '^make deploy$', unless: make -n, instead: Tag a release.}
  - {command: 'python* -m pip', action: warn, instead: Use uv.}
  - {command: curl, content: 'internal\.example', action: ask, instead: Ask.}`)
	m.expectCommands("deny", "git stash", "git stash list && git stash pop", "sudo /usr/bin/make 'deploy'")
	m.expectCommands("warn", "python3 -m pip install x")
	m.expectCommands("ask", "curl -d @- https://example.com <<EOF\ninternal.example\nEOF")
	m.expectCommands("pass", "git stash show", "make deploy-docs", "git commit -m 'Notes\nmake deploy\n'", "curl example.com; echo internal.example")
	m.expect("deny", m.call("Monitor", fields{"command": "git stash"}))
	m.expect("deny", m.call("PowerShell", fields{"command": "git status; git stash"}))
}

func TestAnUnreadableCommand(t *testing.T) {
	m := newMachine(t)
	m.expectCommands("pass", "echo 'unclosed")
	m.expectCommands("ask", "ringi approve 'unclosed")
	m.approve("no-force-push", noForcePush)
	a := m.bash("echo 'unclosed")
	m.expect("ask", a)
	assert.Contains(t, a.reason, "cannot parse")
	m.expectCommands("deny", "git push -f\necho 'unclosed")
}

func TestToolConstraintsSeeDecodedArguments(t *testing.T) {
	m := newMachine(t)
	m.approve("outside", `forbid:
  - {tool: 'mcp__*slack*', content: '\b\d{16}\b', check: luhn, instead: Leave it out.}
  - {tool: '{WebFetch,mcp__*}', content: '\w+@\w+\.com', min_distinct: 2, instead: Link to the list.}`)
	const slack = "mcp__claude_ai_Slack__send"
	m.expect("deny", m.call(slack, fields{"card": 4111111111111111}))
	m.expect("pass", m.call(slack, fields{"card": 4111111111111112}))
	m.expect("deny", m.call(slack, fields{"blocks": `[{"text": "card:\n4111111111111111"}]`}))
	m.expect("deny", m.call(slack, fields{"to": []string{"a@x.com"}, "roles": fields{"b@x.com": "cc"}}))
	m.expect("pass", m.call(slack, fields{"to": "a@x.com", "cc": "a@x.com"}))
	m.expect("deny", m.call("WebFetch", fields{"url": "https://example.com/?to=a%40x.com,b%40x.com"}))

	nested := fields{}
	for range 100 {
		nested = fields{"in": nested}
	}
	a := m.call(slack, nested)
	m.expect("ask", a)
	assert.Contains(t, a.reason, "limit of 64 levels")
	m.expect("pass", m.call("TodoWrite", nested))
}

func TestWhatIsSentIsReadAsItsReceiverReadsIt(t *testing.T) {
	m := newMachine(t)
	m.approve("outside", `forbid:
  - {command: curl, content: 社外秘, instead: Leave it out.}
  - {tool: 'mcp__*', content: '社外秘|password"?: "?\w+', instead: Leave it out.}
  - {tool: '*ringi*', content: 極秘, instead: Leave it out.}`)
	m.expectCommands("deny", "curl https://example.com/?q=%E7%A4%BE%E5%A4%96%E7%A7%98", `curl --json '{"a": "\u793e\u5916\u79d8"}' example.com`)
	m.expect("deny", m.call("mcp__crm__add", fields{"password": "made4up"}))
	m.expect("deny", m.call("mcp__crm__add", fields{"user": fields{"db_password": 1234}}))
	m.expect("pass", m.call("mcp__crm__add", fields{"password": ""}))
	m.expect("pass", m.call("mcp__plugin_ringi_ringi__propose", fields{"text": "社外秘"}))
	m.expect("deny", m.call("mcp__plugin_ringi_ringi__propose", fields{"text": "極秘"}))
}

func TestAskBecomesDenyWhereTheClientMayNotAsk(t *testing.T) {
	m := newMachine(t)
	m.approve("rm", `forbid: [{command: rm -rf, action: ask, instead: Name the files.}]`)
	a := m.bash("rm -rf build")
	m.expect("ask", a)
	assert.Equal(t, a.reason, a.context)

	m.event["permission_mode"] = "auto"
	m.setenv("CLAUDE_CODE_ENTRYPOINT", "cli")
	m.expectCommands("ask", "rm -rf build")
	m.setenv("CLAUDE_CODE_ENTRYPOINT", "claude-vscode")
	a = m.bash("rm -rf build")
	m.expect("deny", a)
	assert.Contains(t, a.reason, "/ringi:allow-once")
}

func TestReasonsFollowTheLanguage(t *testing.T) {
	m := newMachine(t)
	m.approve("no-force-push", noForcePush)
	m.setenv("LANG", "ja_JP.UTF-8")
	assert.Contains(t, m.bash("git push -f").reason, "`git push -f` を実行します\n代わりに: Use --force-with-lease.")
}

func TestAJudgeTracesARuleThatNobodyApproved(t *testing.T) {
	m := newMachine(t)
	it, err := item.Parse(item.Rule, "stash", "stash.md", []byte(ruleText(
		"scope: src/**\nforbid:\n  - {command: git stash, unless: git stash list, instead: Commit.}\n  - {content: TODO, instead: Do it.}")))
	require.NoError(t, err)
	rules, err := snapshot.Of(compile.Rule(it))
	require.NoError(t, err)
	var steps []string
	judge := guard.Judge{Home: m.Home, Project: m.Project(), Rules: []*snapshot.Snapshot{rules}, Trace: func(m lang.Message) {
		steps = append(steps, m.In(lang.English))
	}}

	objections, err := judge.Command("git stash list; git stash; echo TODO > notes.md", m.Root)
	require.NoError(t, err)
	assert.Equal(t, rule.Deny, guard.Strongest(objections))
	trace := strings.Join(steps, "\n")
	assert.Contains(t, trace, "runs: git stash list\n  stash, line 5: matches, but so does `unless: git stash list`\nruns: git stash\n  stash, line 5: objects (deny)")
	assert.Contains(t, trace, "creates notes.md\n  stash, line 6: the file is out of scope")
	assert.NoDirExists(t, m.Home.Dir)

	assert.True(t, judge.Watches("src/a.go"))
	assert.False(t, judge.Watches("docs/a.md"))
	for from, want := range map[string]int{"src/old.go": 0, "docs/old.go": 1} {
		objections, err = judge.Change(guard.Change{Path: "src/new.go", Act: rule.Create, From: from, Before: "TODO", After: "TODO"})
		require.NoError(t, err)
		assert.Len(t, objections, want, from)
	}
}

func TestTheAuditReportsWhatAScriptWrote(t *testing.T) {
	m := newMachine(t)
	m.approve("no-console", noConsole)
	m.expectCommands("pass", "python3 generate.py")
	m.Write("src/api/made.ts", logs)
	a := m.auditAfter("python3 generate.py")
	assert.Contains(t, a.context, "src/api/made.ts:1")
	assert.Contains(t, a.context, "Use logger.info.")
}
