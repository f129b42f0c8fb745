package guard_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/base/project"
	"ringi/internal/item"
	"ringi/internal/item/compose"
	"ringi/internal/rule"
)

func (m *machine) exceptionFiles() []string {
	files, err := filepath.Glob(m.Path(".ringi/exceptions/*.md"))
	require.NoError(m.t, err)
	return files
}

func TestAnExceptionIsForOneRuleOneFileAndItsLines(t *testing.T) {
	m := newMachine(t)
	m.approve("no-console", noConsole)
	m.expect("deny", m.write("src/api/a.ts", logs))
	require.NoError(t, m.allowOnce())
	require.ErrorContains(t, m.allowOnce(), "already")

	m.expect("pass", m.write("src/api/a.ts", logs))
	m.expect("pass", m.write("src/api/a.ts", "if (a) {\r\n  console.log(1)\r\n}\r\n"))
	m.expectCommands("pass", "mkdir -p src/api && echo 'console.log(1)' > src/api/a.ts")
	m.expect("deny", m.write("src/api/a.ts", logs+logs))
	m.expect("deny", m.write("src/api/a.ts", "console.log(2)\n"))
	m.expect("deny", m.write("src/api/b.ts", logs))

	// The check before a commit would refuse the altered line, so the guard does too.
	m.Write("src/api/a.ts", logs)
	m.expect("deny", m.edit("src/api/a.ts", "(1)", "(2)"))

	m.approve("no-logs", `forbid: [{content: 'log\(', instead: No.}]`)
	refused := m.write("src/api/a.ts", "// a\n"+logs+"console.log(3)\n")
	assert.Contains(t, refused.reason, "no-logs")
	assert.Contains(t, refused.reason, "src/api/a.ts:3 gains `console.log(`\n")
}

func TestAnExceptionCoversALineThatIsThereAlready(t *testing.T) {
	m := newMachine(t)
	m.approve("no-console", noConsole)
	m.Write("src/api/a.ts", logs)
	m.expect("deny", m.write("src/api/a.ts", logs+logs))
	require.NoError(t, m.allowOnce())
	m.expect("pass", m.write("src/api/a.ts", logs+logs))
	m.expect("deny", m.write("src/api/a.ts", logs+logs+logs))
}

func TestAnExceptedListCannotGrow(t *testing.T) {
	m := newMachine(t)
	m.approve("no-lists", `forbid: [{content: '\w+@example', min_distinct: 3, secret: true, instead: No.}]`)
	const list = "a@example\nb@example\nc@example\n"
	m.expect("deny", m.write("a.txt", list))
	require.NoError(t, m.allowOnce())
	m.expect("pass", m.write("a.txt", list))
	m.expect("deny", m.write("a.txt", list+"d@example\n"))
	assert.NotContains(t, m.Read(m.exceptionFiles()[0]), "example")
}

func TestAnExceptionToAPathIsForOneResult(t *testing.T) {
	m := newMachine(t)
	m.approve("frozen", `forbid: [{path: db/**, when: [change, delete, read], instead: No.}]`)
	m.Write("db/1.sql", "old\n")
	m.expect("deny", m.edit("db/1.sql", "old", "new"))
	require.NoError(t, m.allowOnce())
	m.expect("pass", m.write("db/1.sql", "new\n"))
	m.expect("deny", m.write("db/1.sql", "newer\n"))

	m.expectCommands("deny", "rm db/1.sql")
	require.NoError(t, m.allowOnce())
	m.expectCommands("pass", "rm -f db/1.sql")
	require.Len(t, m.exceptionFiles(), 2)

	for _, once := range []string{"cat db/1.sql", "date > db/1.sql"} {
		m.expectCommands("deny", once)
		require.NoError(t, m.allowOnce())
		m.expectCommands("pass", once)
		m.expectCommands("deny", once)
	}
	assert.Len(t, m.exceptionFiles(), 2, "neither a read nor an unknown result is an exception")
}

func TestALineThatBreaksTwoKindsOfRuleGetsAnExceptionAndPassesOnce(t *testing.T) {
	m := newMachine(t)
	m.approve("no-force-push", noForcePush)
	m.approve("no-console", `forbid: [{content: 'console\.log\(', instead: No.}]`)
	const line = "echo 'console.log(1)' > a.ts; echo 'console.log(2)' >> a.ts"
	m.expectCommands("deny", line+"; git push -f")
	require.NoError(t, m.allowOnce())
	m.expectCommands("pass", line+"; git push -f", line)
	m.expectCommands("deny", line+"; git push -f")
}

func TestAnExceptionCountsOnlyWhileItIsApproved(t *testing.T) {
	m := newMachine(t)
	m.approve("no-console", noConsole)
	it, err := compose.Exception(rule.Exception{Rule: "no-console", File: "src/api/a.ts", Lines: []rule.Excepted{rule.ExceptedLines(logs)}})
	require.NoError(t, err)
	m.Write(".ringi/exceptions/"+string(it.ID)+".md", it.Text)
	for _, step := range []struct {
		act     approval.Act
		verdict string
	}{{approval.Propose, "deny"}, {approval.Approve, "pass"}, {approval.Retire, "deny"}} {
		m.record(m.keyOf(m.Root), item.Exception, string(it.ID), it.Text, step.act)
		m.expect(step.verdict, m.write("src/api/a.ts", logs))
	}
}

func TestAnExceptionToAPersonalRuleStaysInTheHomeAndInOneProject(t *testing.T) {
	m := newMachine(t)
	m.approveIn(project.Personal, "no-console", noConsole)
	ofProject, err := compose.Exception(rule.Exception{Rule: "no-console", File: "src/api/a.ts", Lines: []rule.Excepted{rule.ExceptedLines(logs)}})
	require.NoError(t, err)
	m.record(m.keyOf(m.Root), item.Exception, string(ofProject.ID), ofProject.Text, approval.Propose, approval.Approve)
	m.expect("deny", m.write("src/api/a.ts", logs))

	require.NoError(t, m.allowOnce())
	m.expect("pass", m.write("src/api/a.ts", logs))
	assert.Empty(t, m.exceptionFiles())

	m.Write("../other/.git/HEAD", "ref: refs/heads/main\n")
	m.expect("deny", m.write("../other/src/api/a.ts", logs))
}

func TestTooManyMatchesForAnExceptionPassOnce(t *testing.T) {
	m := newMachine(t)
	m.approve("no-console", noConsole)
	many := strings.Repeat(logs, 2000)
	m.expect("deny", m.write("src/api/a.ts", many))
	require.NoError(t, m.allowOnce())
	m.expect("pass", m.write("src/api/a.ts", many))
	assert.Empty(t, m.exceptionFiles())
}

func TestAnExceptionLetsOneFileLackARequiredText(t *testing.T) {
	m := newMachine(t)
	m.approve("licence", `require: [{content: SPDX}]`)
	m.expect("deny", m.write("vendored.ts", "a\n"))
	require.NoError(t, m.allowOnce())
	m.expect("pass", m.write("vendored.ts", "b\n"))
	m.expect("deny", m.write("own.ts", "a\n"))
}
