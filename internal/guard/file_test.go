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
	w := newMachine(t)
	key := w.keyOf(w.Root)
	w.Write(".ringi/rules/no-console.md", ruleText(noConsole))
	w.enter(key, item.Rule, "no-console", ruleText(noConsole), approval.Propose)
	w.expect("pass", w.write("src/api/a.ts", logs))

	w.enter(key, item.Rule, "no-console", ruleText(noConsole), approval.Approve)
	w.Write(".ringi/rules/no-console.md", "emptied")
	a := w.write("src/api/a.ts", "ok()\n"+logs)
	w.expect("deny", a)
	for _, part := range []string{"no-console", "src/api/a.ts:2", "`console.log(`", "Use logger.info.", ".ringi/rules/no-console.md:4", "approved by tester"} {
		assert.Contains(t, a.reason, part)
	}

	w.enter(key, item.Rule, "no-console", ruleText(noConsole), approval.Retire)
	w.expect("pass", w.write("src/api/a.ts", logs))
}

func TestEachFileToolIsJudged(t *testing.T) {
	w := newMachine(t)
	w.approve("no-console", noConsole)
	w.approve("keys", `forbid: [{path: "certs/*.pem", when: read, instead: Ask.}]`)
	file, key := w.Write("src/api/a.ts", "console.debug(1)\n"), w.Write("certs/a.pem", "key")
	edits := func(last string) fields {
		return fields{"file_path": file, "edits": []fields{{"old_string": "debug", "new_string": "log"}, {"old_string": "log(1", "new_string": last}}}
	}
	w.expect("deny", w.call("MultiEdit", edits("log(2")))
	w.expect("pass", w.call("MultiEdit", edits("info(2")))
	w.expect("deny", w.call("Read", fields{"file_path": key}))
	w.expect("deny", w.call("Grep", fields{"pattern": "k", "path": filepath.Dir(key)}))
	w.expect("pass", w.call("Grep", fields{"pattern": "k", "path": w.Root}))
	w.expect("pass", w.write("certs/a.pem", "new"))
	w.expect("deny", w.call("mcp__fs__write_file", fields{"path": file, "content": logs}))
	w.expect("pass", w.call("mcp__remote__write_file", fields{"path": "src/api/a.ts", "content": logs}))
}

func TestANotebookIsItsCells(t *testing.T) {
	w := newMachine(t)
	w.approve("no-print", `forbid: [{content: '^print\("', instead: Use display.}]`)
	notebook := `{"cells":[{"id":"a","source":["x = 1\n","print(\"x\")"]},{"id":"b","source":"y = 2"}]}`
	path := w.Write("n.ipynb", notebook)
	cell := func(id, mode, source string) answer {
		return w.call("NotebookEdit", fields{"notebook_path": path, "cell_id": id, "edit_mode": mode, "new_source": source})
	}
	w.expect("pass", cell("a", "replace", "x = 3\nprint(\"x\")"))
	w.expect("pass", cell("cell-0", "", `print("x")`))
	w.expect("deny", cell("b", "replace", `print("y")`))
	w.expect("deny", cell("a", "insert", `print("x")`))
	w.expect("pass", cell("b", "delete", `print("y")`))
	w.expect("deny", w.write("copy.ipynb", notebook))
}

func TestPathsResolveToOneFile(t *testing.T) {
	w := newMachine(t)
	w.approve("generated", noGenerated)
	w.approve("guide", `forbid: [{path: "ガイド/**", instead: Leave it.}]`)
	w.Write("src/generated/deep/a.ts", "")
	w.link("gen", "src/generated")
	w.link("dangling.ts", "src/generated/new.ts")
	w.link("deep", "src/generated/deep")
	w.link("through.ts", "deep/../b.ts")
	w.link("src/generated/out.ts", "../../free.ts")
	w.link("loop", "loop")
	w.link("../alias", w.Root)

	for _, path := range []string{"gen/x/y.ts", "dangling.ts", "through.ts", "../alias/src/generated/a.ts", "\u30ab\u3099イト\u3099/a.md"} {
		assert.Equal(t, "deny", w.write(path, "x").verdict, path)
	}
	w.expect("deny", w.call("Write", fields{"file_path": "src/x/../generated/a.ts", "content": "x"}))
	w.expect("pass", w.write("src/generated/out.ts", "x"))
	w.expect("pass", w.write("loop", "x"))
	w.expect("pass", w.write("../src/generated/a.ts", "x"))
}

func TestCaseCountsOnlyWhereTheDiskMindsIt(t *testing.T) {
	w := newMachine(t)
	w.approve("generated", noGenerated)
	w.approve("no-console", noConsole)
	if toolcall.WriteAct(w.Path(".GIT")) == toolcall.WriteAct(w.Path("absent")) {
		w.expect("pass", w.write("SRC/Generated/a.ts", "x"))
		w.link(".GIT", ".git") // which is how a disk that ignores case looks
	}
	w.expect("deny", w.write("SRC/Generated/a.ts", "x"))
	w.expect("deny", w.write("src/API/a.ts", logs))
	w.expect("pass", w.write("src/API/a.Test.ts", logs))
}

func TestEveryProjectWithAStakeJudges(t *testing.T) {
	w := newMachine(t)
	w.approve("no-console", noConsole)
	w.approve("vendored", `forbid: [{path: vendor/**, instead: Update it upstream.}]`)
	w.Git("commit", "-q", "--allow-empty", "-m", "first")
	w.Git("worktree", "add", "-q", ".claude/worktrees/feat")
	w.Git("worktree", "add", "-q", "../beside")
	w.Git("init", "-q", "vendor/lib")
	w.Git("init", "-q", "../other")
	w.approveIn(w.keyOf(w.Path("../other")), "generated", noGenerated)
	w.approveIn(w.keyOf(w.Path("../other")), "no-force-push", noForcePush)

	w.expect("deny", w.write(".claude/worktrees/feat/src/api/a.ts", logs))
	w.expect("deny", w.write("../beside/src/api/a.ts", logs))
	w.commands("deny", "cd ../beside && echo x > vendor/a.c")
	w.expect("deny", w.write("vendor/lib/a.c", "x"))
	w.expect("deny", w.write("../other/src/generated/a.ts", "x"))
	w.expect("pass", w.write("src/generated/a.ts", "x"))
	w.expect("pass", w.write("../other/src/api/a.ts", logs))
	w.commands("pass", "git push -f")
	w.commands("deny", "cd ../other && git push -f")
	w.commands("pass", "(cd ../other && git status); git push -f", "cat ../other/README && git push -f")
	w.event["cwd"] = w.Path("../other")
	w.commands("deny", "git push -f")
}

func TestPersonalRulesHoldInEveryProjectAndAtHome(t *testing.T) {
	w := newMachine(t)
	w.approveIn(project.Personal, "no-console", noConsole)
	w.approveIn(project.Personal, "no-force-push", noForcePush)
	w.Git("init", "-q", "../other")
	w.expect("deny", w.write("src/api/a.ts", logs))
	w.expect("deny", w.write("../other/src/api/a.ts", logs))
	w.expect("pass", w.write("../nowhere/src/api/a.ts", logs))

	for _, start := range []string{w.Home.User, filepath.Dir(w.Write("../plain/a.txt", ""))} {
		w.setenv("CLAUDE_PROJECT_DIR", start)
		w.event["cwd"] = start
		w.expect("deny", w.write(filepath.Join(start, "src/api/a.ts"), logs))
		w.commands("deny", "git push -f")
	}
}

func TestFoldersAreJudgedByWhatTheyHold(t *testing.T) {
	w := newMachine(t)
	w.approve("generated", noGenerated)
	w.approve("no-console", noConsole)
	w.approve("keys", `forbid: [{path: "**/*.pem", when: [read, delete], instead: Ask.}, {path: "secrets/**", when: read, instead: Ask.}]`)
	for _, path := range []string{"src/generated/a.ts", "out/generated/b.ts", "docs/a.md", "certs/deep/a.pem", "secrets/a"} {
		w.Write(path, "x")
	}
	w.Write("tools/noisy.ts", logs)
	w.Write("src/api/v1/old.ts", logs)
	w.Write("src/api/old.test.ts", logs)

	w.commands("deny",
		"rm -r src", "mv src lib", "rm -rf certs", "rm -rf ../project/src/", "cp -r out/generated src/", "cp -r out/. src",
		"cp -r tools src/api/", "mv tools src/api/tools", "mv tools/noisy.ts src/api/", "cp src/api/v1/old.ts src/api/copy.ts",
		"mv src/api/old.test.ts src/api/old.ts", "grep -r x secrets", "grep -r x certs/deep", "rm -rf ../project")
	w.commands("pass",
		"rm -rf docs", "mv docs src/api/docs", "mv src/api/v1 src/api/v2", "git mv src/api/v1/old.ts src/api/new.ts", "mv src/api/v1 tools/",
		"cp -r src/generated /tmp/copy", "grep -r x .", "grep -r x certs", "mv ../project ../renamed")
}

func TestPastALimitTheGuardAsksOnlyWhereARuleApplies(t *testing.T) {
	w := newMachine(t)
	w.approve("no-console", noConsole)
	huge := strings.Repeat("x", toolcall.MaxFileSize) + "y"
	w.Write("src/api/huge.ts", huge)
	w.Write("data/huge.ts", huge)
	a := w.edit("src/api/huge.ts", "y", "z")
	w.expect("ask", a)
	assert.Contains(t, a.reason, "limit of 8 MB")
	w.expect("pass", w.edit("data/huge.ts", "y", "z"))
	w.expect("pass", w.write("src/api/huge.ts", "small"))
}

func TestRuleFilesMayQuoteWhatTheyForbid(t *testing.T) {
	w := newMachine(t)
	w.approve("no-console", `forbid: [{content: 'console\.log\(', instead: Use logger.info.}]`)
	w.expect("pass", w.write(".ringi/rules/other.md", logs))
	w.expect("deny", w.write(".ringi.md", logs))
}

func TestASearchIsJudgedByTheFilesItPicks(t *testing.T) {
	w := newMachine(t)
	w.approve("unread", `forbid: [{path: "**/*.pem", when: [read], instead: Ask.}, {path: vault/**, when: [read], instead: Ask.},
  {path: config/keys.json, when: [read], instead: Ask.}]`)
	for _, path := range []string{"certs/a.pem", "certs/README.md", "vault/a.json", "config/keys.json"} {
		w.Write(path, "")
	}
	for glob, verdict := range map[string]string{
		"*.pem": "deny", "**/*.{key,pem}": "deny", "*.md,a.pem": "deny", "vault/**": "deny", "**/vault/*.json": "deny", "keys.*": "deny",
		"": "pass", "**/*": "pass", "*.json": "pass", "!*.pem": "pass", "src/**/*.pem": "pass", "vault/*.md": "pass",
	} {
		assert.Equal(t, verdict, w.call("Grep", fields{"pattern": "k", "glob": glob}).verdict, glob)
	}
	w.commands("deny", "rg k -g '*.pem'", "grep -r --include='*.pem' k .", "cd certs && grep -r k", `rg k certs -g "$G"`, "tar cf a.tar --exclude=project certs")
	w.commands("pass", "rg k certs -g '*.md'", "rg k certs -g '!*.pem'", "tar cf a.tar --exclude='*.pem' certs", "grep -r k vault --exclude-dir=vault", "wc -l *")
	w.expect("deny", w.call("mcp__fs__read_multiple_files", fields{"paths": []string{w.Path("certs/README.md"), w.Path("certs/a.pem")}}))
}

func TestGitRestoresAProtectedFileOnlyToPutItRight(t *testing.T) {
	w := newMachine(t)
	w.approve("generated", noGenerated)
	w.Write("src/generated/a.ts", "")
	w.commands("deny", "git restore src/generated/a.ts", "git checkout -- src/generated", "git checkout v1 src/generated/a.ts")
	w.commands("pass", "git restore --staged src/generated/a.ts", "git restore src", "git checkout .", "git checkout --theirs src/generated/a.ts")

	w.commands("pass", "python3 edit.py")
	w.Write("src/generated/a.ts", "edited")
	w.auditAfter("python3 edit.py")
	w.commands("pass", "git restore src/generated/a.ts", "git checkout HEAD -- src/generated")
	w.commands("deny", "git restore -s v1 src/generated/a.ts", "git restore src/generated/c.ts")
	w.event["session_id"] = "another"
	w.commands("deny", "git restore src/generated/a.ts")
}
