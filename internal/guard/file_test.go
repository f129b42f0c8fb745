package guard_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"ringi/internal/approval"
	"ringi/internal/base/project"
	"ringi/internal/host/toolcall"
	"ringi/internal/item"
)

func TestOnlyAnApprovedRuleBlocks(t *testing.T) {
	m := newMachine(t)
	key := m.keyOf(m.Root)
	m.Write(".ringi/rules/no-console.md", ruleText(noConsole))
	m.record(key, item.Rule, "no-console", ruleText(noConsole), approval.Propose)
	m.expect("pass", m.write("src/api/a.ts", logs))

	m.record(key, item.Rule, "no-console", ruleText(noConsole), approval.Approve)
	m.Write(".ringi/rules/no-console.md", "emptied")
	a := m.write("src/api/a.ts", "ok()\n"+logs)
	m.expect("deny", a)
	for _, part := range []string{"no-console", "src/api/a.ts:2", "`console.log(`", "Use logger.info.", ".ringi/rules/no-console.md:4", "approved by tester"} {
		assert.Contains(t, a.reason, part)
	}

	m.record(key, item.Rule, "no-console", ruleText(noConsole), approval.Retire)
	m.expect("pass", m.write("src/api/a.ts", logs))
}

func TestEachFileToolIsJudged(t *testing.T) {
	m := newMachine(t)
	m.approve("no-console", noConsole)
	m.approve("keys", `forbid: [{path: "certs/*.pem", when: read, instead: Ask.}]`)
	file, key := m.Write("src/api/a.ts", "console.debug(1)\n"), m.Write("certs/a.pem", "key")
	edits := func(last string) fields {
		return fields{"file_path": file, "edits": []fields{{"old_string": "debug", "new_string": "log"}, {"old_string": "log(1", "new_string": last}}}
	}
	m.expect("deny", m.call("MultiEdit", edits("log(2")))
	m.expect("pass", m.call("MultiEdit", edits("info(2")))
	m.expect("deny", m.call("Read", fields{"file_path": key}))
	m.expect("deny", m.call("Grep", fields{"pattern": "k", "path": filepath.Dir(key)}))
	m.expect("pass", m.call("Grep", fields{"pattern": "k", "path": m.Root}))
	m.expect("pass", m.write("certs/a.pem", "new"))
	m.expect("deny", m.call("mcp__fs__write_file", fields{"path": file, "content": logs}))
	m.expect("pass", m.call("mcp__remote__write_file", fields{"path": "src/api/a.ts", "content": logs}))
}

func TestANotebookIsJudgedByItsCells(t *testing.T) {
	m := newMachine(t)
	m.approve("no-print", `forbid: [{content: '^print\("', instead: Use display.}]`)
	notebook := `{"cells":[{"id":"a","source":["x = 1\n","print(\"x\")"]},{"id":"b","source":"y = 2"}]}`
	path := m.Write("n.ipynb", notebook)
	cell := func(id, mode, source string) answer {
		return m.call("NotebookEdit", fields{"notebook_path": path, "cell_id": id, "edit_mode": mode, "new_source": source})
	}
	m.expect("pass", cell("a", "replace", "x = 3\nprint(\"x\")"))
	m.expect("pass", cell("cell-0", "", `print("x")`))
	m.expect("deny", cell("b", "replace", `print("y")`))
	m.expect("deny", cell("a", "insert", `print("x")`))
	m.expect("pass", cell("b", "delete", `print("y")`))
	m.expect("deny", m.write("copy.ipynb", notebook))
}

func TestPathsResolveToOneFile(t *testing.T) {
	m := newMachine(t)
	m.approve("generated", noGenerated)
	m.approve("guide", `forbid: [{path: "ガイド/**", instead: Leave it.}]`)
	m.Write("src/generated/deep/a.ts", "")
	m.link("gen", "src/generated")
	m.link("dangling.ts", "src/generated/new.ts")
	m.link("deep", "src/generated/deep")
	m.link("through.ts", "deep/../b.ts")
	m.link("src/generated/out.ts", "../../free.ts")
	m.link("loop", "loop")
	m.link("../alias", m.Root)

	for _, path := range []string{"gen/x/y.ts", "dangling.ts", "through.ts", "../alias/src/generated/a.ts", "\u30ab\u3099イト\u3099/a.md"} {
		assert.Equal(t, "deny", m.write(path, "x").verdict, path)
	}
	m.expect("deny", m.call("Write", fields{"file_path": "src/x/../generated/a.ts", "content": "x"}))
	m.expect("pass", m.write("src/generated/out.ts", "x"))
	m.expect("pass", m.write("loop", "x"))
	m.expect("pass", m.write("../src/generated/a.ts", "x"))
}

func TestCaseCountsOnlyWhereItDoesOnTheDisk(t *testing.T) {
	m := newMachine(t)
	m.approve("generated", noGenerated)
	m.approve("no-console", noConsole)
	if !m.Project().IgnoresCase() {
		m.expect("pass", m.write("SRC/Generated/a.ts", "x"))
		m.link(".GIT", ".git") // as on a disk that ignores case
	}
	m.expect("deny", m.write("SRC/Generated/a.ts", "x"))
	m.expect("deny", m.write("src/API/a.ts", logs))
	m.expect("pass", m.write("src/API/a.Test.ts", logs))
}

func TestTheRulesOfEveryProjectInvolvedApply(t *testing.T) {
	m := newMachine(t)
	m.approve("no-console", noConsole)
	m.approve("vendored", `forbid: [{path: vendor/**, instead: Update it upstream.}]`)
	m.Git("commit", "-q", "--allow-empty", "-m", "first")
	m.Git("worktree", "add", "-q", ".claude/worktrees/feat")
	m.Git("worktree", "add", "-q", "../beside")
	m.Git("init", "-q", "vendor/lib")
	m.Git("init", "-q", "../other")
	m.approveIn(m.keyOf(m.Path("../other")), "generated", noGenerated)
	m.approveIn(m.keyOf(m.Path("../other")), "no-force-push", noForcePush)

	m.expect("deny", m.write(".claude/worktrees/feat/src/api/a.ts", logs))
	m.expect("deny", m.write("../beside/src/api/a.ts", logs))
	m.expectCommands("deny", "cd ../beside && echo x > vendor/a.c")
	m.expect("deny", m.write("vendor/lib/a.c", "x"))
	m.expect("deny", m.write("../other/src/generated/a.ts", "x"))
	m.expect("pass", m.write("src/generated/a.ts", "x"))
	m.expect("pass", m.write("../other/src/api/a.ts", logs))
	m.expectCommands("pass", "git push -f")
	m.expectCommands("deny", "cd ../other && git push -f")
	m.expectCommands("pass", "(cd ../other && git status); git push -f", "cat ../other/README && git push -f")
	m.event["cwd"] = m.Path("../other")
	m.expectCommands("deny", "git push -f")
}

func TestPersonalRulesHoldInEveryProjectAndAtHome(t *testing.T) {
	m := newMachine(t)
	m.approveIn(project.Personal, "no-console", noConsole)
	m.approveIn(project.Personal, "no-force-push", noForcePush)
	m.Git("init", "-q", "../other")
	m.expect("deny", m.write("src/api/a.ts", logs))
	m.expect("deny", m.write("../other/src/api/a.ts", logs))
	m.expect("pass", m.write("../nowhere/src/api/a.ts", logs))

	for _, start := range []string{m.Home.User, filepath.Dir(m.Write("../plain/a.txt", ""))} {
		m.setenv("CLAUDE_PROJECT_DIR", start)
		m.event["cwd"] = start
		m.expect("deny", m.write(filepath.Join(start, "src/api/a.ts"), logs))
		m.expectCommands("deny", "git push -f")
	}
}

func TestFoldersAreJudgedByTheFilesInThem(t *testing.T) {
	m := newMachine(t)
	m.approve("generated", noGenerated)
	m.approve("no-console", noConsole)
	m.approve("keys", `forbid: [{path: "**/*.pem", when: [read, delete], instead: Ask.}, {path: "secrets/**", when: read, instead: Ask.}]`)
	for _, path := range []string{"src/generated/a.ts", "out/generated/b.ts", "docs/a.md", "certs/deep/a.pem", "secrets/a"} {
		m.Write(path, "x")
	}
	m.Write("tools/noisy.ts", logs)
	m.Write("src/api/v1/old.ts", logs)
	m.Write("src/api/old.test.ts", logs)

	m.expectCommands("deny",
		"rm -r src", "mv src lib", "rm -rf certs", "rm -rf ../project/src/", "cp -r out/generated src/", "cp -r out/. src",
		"cp -r tools src/api/", "mv tools src/api/tools", "mv tools/noisy.ts src/api/", "cp src/api/v1/old.ts src/api/copy.ts",
		"mv src/api/old.test.ts src/api/old.ts", "grep -r x secrets", "grep -r x certs/deep", "rm -rf ../project")
	m.expectCommands("pass",
		"rm -rf docs", "mv docs src/api/docs", "mv src/api/v1 src/api/v2", "git mv src/api/v1/old.ts src/api/new.ts", "mv src/api/v1 tools/",
		"cp -r src/generated /tmp/copy", "grep -r x .", "grep -r x certs", "mv ../project ../renamed")
}

func TestPastALimitTheGuardAsksOnlyWhereARuleApplies(t *testing.T) {
	m := newMachine(t)
	m.approve("no-console", noConsole)
	huge := strings.Repeat("x", toolcall.MaxFileSize) + "y"
	m.Write("src/api/huge.ts", huge)
	m.Write("data/huge.ts", huge)
	a := m.edit("src/api/huge.ts", "y", "z")
	m.expect("ask", a)
	assert.Contains(t, a.reason, "limit of 8 MB")
	m.expect("pass", m.edit("data/huge.ts", "y", "z"))
	m.expect("pass", m.write("src/api/huge.ts", "small"))
}

func TestRuleFilesMayQuoteWhatTheyForbid(t *testing.T) {
	m := newMachine(t)
	m.approve("no-console", `forbid: [{content: 'console\.log\(', instead: Use logger.info.}]`)
	m.expect("pass", m.write(".ringi/rules/other.md", logs))
	m.expect("deny", m.write(".ringi.md", logs))
}

func TestASearchIsJudgedByTheFilesItPicks(t *testing.T) {
	m := newMachine(t)
	m.approve("unread", `forbid: [{path: "**/*.pem", when: [read], instead: Ask.}, {path: vault/**, when: [read], instead: Ask.},
  {path: config/keys.json, when: [read], instead: Ask.}]`)
	for _, path := range []string{"certs/a.pem", "certs/README.md", "vault/a.json", "config/keys.json"} {
		m.Write(path, "")
	}
	for glob, verdict := range map[string]string{
		"*.pem": "deny", "**/*.{key,pem}": "deny", "*.md,a.pem": "deny", "vault/**": "deny", "**/vault/*.json": "deny", "keys.*": "deny",
		"": "pass", "**/*": "pass", "*.json": "pass", "!*.pem": "pass", "src/**/*.pem": "pass", "vault/*.md": "pass",
	} {
		assert.Equal(t, verdict, m.call("Grep", fields{"pattern": "k", "glob": glob}).verdict, glob)
	}
	m.expectCommands("deny", "rg k -g '*.pem'", "grep -r --include='*.pem' k .", "cd certs && grep -r k", `rg k certs -g "$G"`, "tar cf a.tar --exclude=project certs")
	m.expectCommands("pass", "rg k certs -g '*.md'", "rg k certs -g '!*.pem'", "tar cf a.tar --exclude='*.pem' certs", "grep -r k vault --exclude-dir=vault", "wc -l *")
	m.expect("deny", m.call("mcp__fs__read_multiple_files", fields{"paths": []string{m.Path("certs/README.md"), m.Path("certs/a.pem")}}))
}

func TestGitRestoresAProtectedFileOnlyAfterTheAuditReportedIt(t *testing.T) {
	m := newMachine(t)
	m.approve("generated", noGenerated)
	m.Write("src/generated/a.ts", "")
	m.expectCommands("deny", "git restore src/generated/a.ts", "git checkout -- src/generated", "git checkout v1 src/generated/a.ts")
	m.expectCommands("pass", "git restore --staged src/generated/a.ts", "git restore src", "git checkout .", "git checkout --theirs src/generated/a.ts")

	m.expectCommands("pass", "python3 edit.py")
	m.Write("src/generated/a.ts", "edited")
	m.auditAfter("python3 edit.py")
	m.expectCommands("pass", "git restore src/generated/a.ts", "git checkout HEAD -- src/generated")
	m.expectCommands("deny", "git restore -s v1 src/generated/a.ts", "git restore src/generated/c.ts")
	m.event["session_id"] = "another"
	m.expectCommands("deny", "git restore src/generated/a.ts")
}
