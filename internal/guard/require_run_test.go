package guard_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const testedCommit = "run: make test, before: git commit"

func TestARunIsEarnedByContent(t *testing.T) {
	s := newStory(t, requires(testedCommit))
	s.passes(commitAll)
	s.refuses("git merge --squash topic && git commit -m x", "python3 fix.py && "+commitAll)
	s.put("src/a.ts", "b\n")
	assert.Contains(t, s.bash(commitAll).reason, "`make test` must succeed before `git commit`")
	s.run("make test")
	s.passes(commitAll)

	s.person("echo c > src/a.ts")
	assert.Contains(t, s.bash(commitAll).reason, "src/a.ts has changed since")
	s.run("make test")
	s.person("echo b > src/a.ts; echo x > src/out.log; echo more >> README.md")
	s.event["session_id"] = "another"
	s.passes(commitAll)

	for change, undo := range map[string]string{
		"touch src/new.ts": "rm src/new.ts", "mv src/a.ts b": "mv b src/a.ts", "echo '#' >> Makefile": "git checkout -q Makefile", "touch GNUmakefile": "rm GNUmakefile",
	} {
		s.person(change)
		s.refuses(commitAll)
		s.person(undo)
		s.passes(commitAll)
	}
}

func TestAMakefileThatGitIgnoresStillDefinesTheCommand(t *testing.T) {
	s := newStory(t, requires(testedCommit))
	s.person("echo Makefile >> .gitignore; git rm -q --cached Makefile; git commit -qam ignore; echo b > src/a.ts")
	s.run("make test")
	s.passes(commitAll)
	s.person("echo '#' >> Makefile")
	s.refuses(commitAll)
}

func TestOnlyASuccessThatTheLineProvesEarns(t *testing.T) {
	s := newStory(t, requires(testedCommit))
	s.put("src/a.ts", "b\n")
	for _, line := range []string{
		"make test | tail -1", "make test || true", "make test; echo done", "true || make test", "! make test", "make test & wait",
		"set -e; make test; true", "make() { true; }; make test", "exit 0; make test", "echo $(make test)", "trap 'exit 0' EXIT; make test",
		"make test && echo c >> src/a.ts && true", "git stash -q && make test && git stash pop -q", "make test && perl -i -pe s/c/d/ src/a.ts",
	} {
		assert.Contains(t, s.run(line), "does not count", line)
		s.refuses(commitAll)
	}
	for _, line := range []string{"make -n test", "X=1 make test", "make lint", "make test --help", "cd src && make test", "make test && false"} {
		s.run(line)
		s.refuses(commitAll)
	}
	for _, response := range []fields{{"backgroundTaskId": "b"}, {"interrupted": true}, {"returnCodeInterpretation": "No matches found"}} {
		s.use("Bash", fields{"command": "make test"}, response, nil)
		s.refuses(commitAll)
	}
	s.hook("PostToolUse", fields{"tool_name": "Bash", "tool_input": fields{"command": "make test"}, "tool_use_id": "never judged"})
	s.refuses(commitAll)

	for _, line := range []string{
		"set -o pipefail; make test 2>&1 | tail -1", "make lint test", "cd src && make -C .. test", "timeout 60 make test >out.log 2>&1", "(make test)",
		"make test && make lint", "bash -c 'make test'", "make test || exit 1; echo ok", "echo more >> src/a.ts && make test", "true; make test && git status",
	} {
		s.person("echo again >> src/a.ts")
		assert.Empty(t, s.run(line), line)
		s.passes(commitAll)
	}
}

func TestARunInTheSameLineOpensTheGate(t *testing.T) {
	s := newStory(t, requires(testedCommit))
	s.put("src/a.ts", "b\n")
	s.passes("make test && "+commitAll, "git add -A && make test && git commit -m x", "make test && make lint && git add . && git commit -m x",
		"make test && echo x >> README.md && "+commitAll, "if make test; then "+commitAll+"; fi", "make test >src/out.log && "+commitAll,
		"make test && gh auth status && "+commitAll, "make test && git switch -c topic && "+commitAll, "set -o pipefail; make test | tail -3 && "+commitAll)
	s.refuses("make test; "+commitAll, "make test || "+commitAll, "make test | tail -3 && "+commitAll, commitAll+" && make test",
		"make test && echo c >> src/a.ts && "+commitAll, "make test && python3 fix.py && "+commitAll, "make test && make fmt && "+commitAll,
		"set -a; MAKEFLAGS=n; make test && "+commitAll, "make test && npx jest -u && "+commitAll, "make test && gh pr checkout 1 && "+commitAll,
		"make test fmt && "+commitAll, "true || make test && "+commitAll, "make test && echo '#' >> Makefile && "+commitAll,
		"git add -A && echo c > src/a.ts && make test && git commit -m x", "false && cd src; make -C .. test && "+commitAll)
	s.run("make test")
	s.refuses("echo c >> src/a.ts && "+commitAll, "python3 fix.py && "+commitAll, "rm -r src && "+commitAll)
}

func TestAFormatterCountsForWhatItLeaves(t *testing.T) {
	s := newStory(t, requires("run: make fmt, before: git commit"))
	s.put("src/a.ts", "a   b\n")
	s.passes("make fmt && " + commitAll)
	s.refuses("git add -A && make fmt && git commit -m x")
	s.run("git add -A && make fmt")
	assert.Contains(t, s.bash("git commit -m x").reason, "another version of src/a.ts")
	s.passes(commitAll)
}

func TestACommitIsDueForWhatItWouldCarry(t *testing.T) {
	s := newStory(t, requires(testedCommit))
	s.person("echo b > src/a.ts; echo new > src/new.ts; echo r2 > README.md; git init -q ../other")
	s.passes("git commit -m x", "git commit -m x README.md", "git add README.md && git commit -m x", "git add '*.md' && git commit -m x",
		"git add . ':!src' && git commit -m x", "cd docs && git add . && git commit -m x", "git commit -a --dry-run", "git commit --help", "git -C ../other commit -am x")
	s.refuses(commitAll, "git commit -m x src", "git commit -m x -- src/a.ts", "git add src/new.ts && git commit -m x", "git add -u; git commit -m x",
		"cd src && git add . && git commit -m x", "git add '*.ts' && git commit -m x", "git add $FILES && git commit -m x", "cd docs && git add :/ && git commit -m x",
		"git -C src commit -am x", "sudo bash -c '"+commitAll+"'", "git rm -f src/a.ts && git commit -m x", "git add src/{a,new}.ts && git commit -m x")
	s.person("git checkout -q src/a.ts")
	s.passes(commitAll)
	s.person("git add -N src/new.ts")
	s.refuses(commitAll)
	s.person("git add src/new.ts")
	s.passes("git commit -m x README.md", "git reset -q src && git commit -m x", "git restore --staged src/new.ts && git commit -m x", "git reset HEAD && git commit -m x")
	s.refuses("git reset README.md && git commit -m x", "git reset --soft HEAD~1 && git commit -m x")
	s.refuses("git commit -m x", "git commit -i -m x README.md")

	s.put("src/new.ts", "tested, but not staged\n")
	s.run("make test")
	s.refuses("git commit -m x")
	s.passes("git add src && git commit -m x")
}

func TestAPushIsDueForItsCommits(t *testing.T) {
	s := newStory(t, requires("run: make test, before: [git push, gh pr create]"))
	s.person(addRemote + " && git switch -qc topic")
	s.person("echo r2 > README.md && git commit -qam docs && echo b > src/a.ts")
	s.passes("git push -u origin topic", "gh pr create --fill", "make test && "+commitAll+" && git push")
	s.refuses(commitAll + " && git push")
	s.run("make test")
	s.run(commitAll)
	s.passes("git push", "gh pr create --fill")

	s.person("echo c > src/a.ts && git commit -qam c")
	s.refuses("git push", "git push origin HEAD:main", "gh pr create --base main --fill")
	s.passes("git push origin main", "git push origin --delete old", "git push --dry-run")
	s.person("echo d > src/a.ts")
	s.run("make test")
	s.refuses("git push", "make test && git push")

	s.person("git checkout -q src && git push -qu origin topic")
	s.passes("git push", "gh pr create --base topic --fill")
	s.refuses("gh pr create --fill")
}

const addRemote = "git init -q --bare ../remote && git remote add origin ../remote && git push -qu origin main"

func TestAPushIsDueForEveryRefThatItSends(t *testing.T) {
	for _, entry := range []string{"run: make test", "change: NEWS"} {
		t.Run(entry, func(t *testing.T) {
			s := newStory(t, requires(entry+", before: git push"))
			s.person(addRemote + " && git tag old")
			s.passes("git push --all", "git push --tags", "git push origin main old")
			s.person("git switch -qc topic && echo b > src/a.ts && git commit -qam b && git tag -am v1 v1 && git switch -q main")
			s.passes("git push", "git push origin main :topic", "git pull --rebase && git push", "git pull origin main && git push origin main")
			s.refuses("git push origin main topic", "git push origin :old topic", "git push --all", "git push --mirror", "git push --tags", "git push origin tag v1",
				"git merge topic && git push", "git cherry-pick topic && git push", "git switch topic && git push -u origin HEAD", "git reset --hard topic && git push")
			s.refuses(`git push origin "$B"`, `git push origin "$B:main"`, `git push origin "v$V"`, "git push origin 'refs/heads/*:refs/heads/*'")
			s.passes(`git push origin "HEAD:$B"`, `git push origin "fix/$B"`, `git push origin "$(git branch --show-current)"`, `B=$(git rev-parse --abbrev-ref HEAD); git push origin $B`)
			assert.Equal(t, 1, strings.Count(s.bash("git push --mirror").reason, "Rule rule-0"))
		})
	}
}

func TestARunCountsForTheBranchThatItWasOn(t *testing.T) {
	s := newStory(t, requires("run: make test, before: git push"))
	s.person(addRemote + " && git switch -qc topic && echo b > src/a.ts && git commit -qam b && git switch -q main")
	s.passes("git merge topic && make test && git push", "git switch topic && make test && git push origin topic")
	s.refuses("make test && git merge topic && git push", "git switch topic; make test && git push origin topic")
	assert.Contains(t, s.bash("make test && git push origin topic").reason, "not checked out")
}

func TestBeforeAnyOtherCommandARunIsAlwaysDue(t *testing.T) {
	s := newStory(t, requires("run: [make lint, make test], before: [git tag, make deploy]"))
	s.refuses("git tag v1", "make deploy")
	s.passes("git tag", "git tag -l 'v*'", "make test && make deploy")
	s.run("make lint")
	s.passes("git tag v1", "make deploy")
	s.person("echo b > src/a.ts && git commit -qam b")
	s.refuses("make deploy")
}

func TestCreditOutlastsConvertedLineEndsAndLinks(t *testing.T) {
	s := newStory(t, requires("run: make test, before: make deploy"))
	s.person(`git config core.autocrlf input; printf 'b\r\n' > src/a.ts; ln -s a.ts src/link; echo x > 'src/"日本 語".ts'`)
	s.run("make test")
	s.person("git add -A && git commit -qm b")
	s.passes("make deploy")
}

func TestARequirementIsLoggedAndAllowedOnce(t *testing.T) {
	s := newStory(t, requires(testedCommit), requires(testedStop))
	s.put("src/a.ts", "b\n")
	s.refuses(commitAll)
	s.stops("back")
	require.NoError(t, s.allowOnce())
	s.passes(commitAll)
	s.refuses(commitAll)
}

func TestOnlyAGateOrARequiredCommandLooksAtGit(t *testing.T) {
	s := newStory(t, requires(testedCommit), requires("run: make test, before: stop"), requires("change: NEWS, before: git push"))
	trace := filepath.Join(t.TempDir(), "trace")
	s.setenv("GIT_TRACE", trace)
	s.put("src/a.ts", "b\n")
	s.run("make lint; cat src/a.ts; echo c > src/b.ts")
	s.passes("git status", "git log")
	require.NoFileExists(t, trace)
	s.refuses(commitAll)
	_, err := os.Stat(trace)
	assert.NoError(t, err)
}

func TestAChangeMustComeWithTheCommit(t *testing.T) {
	s := newStory(t, requires("change: NEWS, before: git commit"))
	assert.Contains(t, s.bash("python3 fix.py && "+commitAll).reason, "a command of its own")
	s.put("src/a.ts", "b\n")
	s.refuses(commitAll, "rm NEWS && "+commitAll, "touch NEWS && "+commitAll, "echo n > NEWS && "+commitAll, "sed -i s/absent/x/ NEWS && "+commitAll)
	s.passes("echo b >> NEWS && " + commitAll)
	s.put("NEWS", "b\n")
	assert.Contains(t, s.bash("git commit -m x src").reason, "leaves it out")
	s.refuses("git restore NEWS && "+commitAll, "git add -A && git reset NEWS && git commit -m x", "git add -A && git restore --staged NEWS && git commit -m x")
	s.passes("python3 fix.py && " + commitAll)
	s.run(commitAll)
	s.put("src/a.ts", "c\n")
	s.refuses(commitAll)
	s.passes("git commit -a --amend --no-edit")
}

func TestAWriteThatMayNotRunIsNoChange(t *testing.T) {
	s := newStory(t, requires("change: NEWS, before: git commit"))
	s.put("src/a.ts", "b\n")
	fill := strings.NewReplacer("WRITE", "echo b >> NEWS", "COMMIT", commitAll).Replace
	for _, line := range []string{
		"false && WRITE; COMMIT", "true || WRITE && COMMIT", "test -f x && WRITE || COMMIT", "if test -f x; then WRITE; fi; COMMIT", "if test -f x; then WRITE; else COMMIT; fi",
		"while false; do WRITE; done; COMMIT", "for f in $X; do WRITE; done; COMMIT", "case $X in a) WRITE;; esac; COMMIT", "WRITE & COMMIT", "! { false && WRITE; } && COMMIT",
		"bash -c 'false && WRITE'; COMMIT", "false && WRITE; touch NEWS; COMMIT",
	} {
		s.refuses(fill(line))
	}
	for _, line := range []string{
		"WRITE; COMMIT", "test -f x && WRITE && COMMIT", "(test -f x && WRITE) && COMMIT", "test -f x && { WRITE; COMMIT; }", "if test -f x; then WRITE; COMMIT; fi",
		"echo b | tee -a NEWS; COMMIT", "cd src && echo b >> ../NEWS; COMMIT", "for f in a b; do WRITE; done; COMMIT", "false && WRITE; WRITE; COMMIT",
	} {
		s.passes(fill(line))
	}
	assert.Contains(t, s.bash(fill("false && WRITE; COMMIT")).reason, "may skip the command that writes NEWS")
}

func TestIfAndWhenNarrowWhatCallsForAChange(t *testing.T) {
	s := newStory(t, requires("change: NEWS, before: git commit, if: '^version = '"), requires("change: README.md, before: git commit, when: delete"))
	s.person("printf 'a\\nversion = 1\\n' > src/a.ts && git commit -qam one")
	s.put("src/a.ts", "version = 1\nb\n")
	s.passes(commitAll)
	s.refuses("echo 'version = 3' >> src/a.ts && "+commitAll, "git rm -qf src/a.ts && git commit -m x")
	s.put("src/a.ts", "a\nversion = 2\n")
	s.refuses(commitAll)
	s.person("git add -A && git show HEAD:src/a.ts > src/a.ts")
	s.refuses("git commit -m x")
}

func TestAMessageIsTriedHoweverItIsGiven(t *testing.T) {
	s := newStory(t, `require: [{command: git commit, message: '\Afix: .+\n\n\S'}, {command: gh pr create, message: '\Afix: .*\n\n(?s:.*)^## Tests$'}]`)
	s.Write("good.txt", "fix: a\r\n\r\n## Tests\r\n")
	s.Write("docs/bad.txt", "a\n")
	s.passes("git commit -m 'fix: a' -m why", "git commit -F good.txt", "git commit -F - <<E\n\nfix: a\n\nwhy\nE", `git commit -m "$MESSAGE"`, "git commit", "git commit --fixup HEAD",
		"git commit -m 'fix: a' --trailer Why=so", "git commit -sm 'fix: a'", "printf 'fix: a\\n\\nb' > docs/bad.txt && git commit -F docs/bad.txt", "./write && git commit -F docs/bad.txt",
		"gh pr create -t 'fix: a' --body-file good.txt", "gh pr create --fill", "gh pr create --title 'fix: a' --body \"$(cat <<'E'\nSo.\n## Tests\nE\n)\"")
	s.refuses("git commit -am 'fix: a'", "git commit --message=a --message b", "git commit -F docs/bad.txt", "git -C docs commit --file=bad.txt", "echo a | git commit -F -",
		"echo a > good.txt; git commit -F good.txt", `git commit -m "$(cat docs/bad.txt)"`, "gh pr create -t a -F good.txt", "gh pr create --title 'fix: a' -b none")
}

func TestARequirementCanHoldOnSomeBranches(t *testing.T) {
	s := newStory(t, requires("run: make test, before: [git commit, stop], branch: main"), requires("read: README.md, when: create, branch: main"))
	s.put("src/a.ts", "b\n")
	s.refuses(commitAll, "touch src/b.ts")
	s.passes("git switch -c topic && "+commitAll, "git switch -c topic && touch src/b.ts")
	s.run("git switch -qc topic")
	s.stops("quietly")
}
