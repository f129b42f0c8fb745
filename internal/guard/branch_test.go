package guard_test

import (
	"testing"
)

func newMachineOnMain(t *testing.T) *machine {
	m := newMachine(t)
	m.Write("README.md", "a\n")
	m.Git("add", "README.md")
	m.Git("commit", "-qm", "Start")
	m.Git("branch", "topic")
	return m
}

func TestBranchFollowsTheSwitchesOfALine(t *testing.T) {
	m := newMachineOnMain(t)
	m.approve("not-on-main", `forbid: [{command: git commit|push, branch: [main, release/*], instead: Make a branch.}]`)
	m.Git("worktree", "add", "-q", "-b", "side", "side")
	m.expectCommands("pass",
		"git switch -c x && git commit", "git checkout -b x && git add -A && git commit && git push", "git fetch && git switch topic && git commit",
		"git checkout topic && git commit", "git checkout -b x\ngit commit", `git switch -c "fix/$(date +%s)" && git commit`,
		"git switch x 2>/dev/null || git switch -c x && git commit", "git switch --detach && git commit", "git checkout -t origin/x && git commit",
		"if git switch topic; then git commit; fi", "bash -c 'git switch -c x' && git commit",
		"git -C side commit", "cd side && git commit", "git worktree add -b x trees/x && cd trees/x && git commit")
	m.expectCommands("deny",
		"git commit", "git push", "git commit && git switch -c x", "git switch -c x || git commit", "git switch -c topic; git commit",
		"git switch -c topic | cat && git commit", "! git switch topic && git commit", "git switch topic; git commit",
		"test -f a && git switch -c x; git commit", "if test -f a; then git switch -c x; fi; git commit", "git switch -c x & git commit",
		"git branch x && git commit", "git checkout README.md && git commit", "git checkout topic -- README.md && git commit",
		"git checkout gone.txt && git commit", "git switch -c release/1/hot && git commit", "git switch -c x && git switch - && git commit",
		"git -C side switch -c x && git commit", "git worktree add -b x trees/x && git commit", "cd side && git -C .. commit")

	m.Git("switch", "-q", "topic")
	m.expectCommands("pass", "git commit", "git commit && git switch main")
	m.expectCommands("deny", "git switch main && git commit", "git checkout main; git push", "git switch - && git commit", `git switch "$B" && git commit`)
}

func TestBranchWorksBesideEverySubject(t *testing.T) {
	m := newMachineOnMain(t)
	m.approve("calm-main", `forbid:
  - {path: src/**, branch: main, instead: Make a branch.}
  - {content: WIP, branch: main, instead: Make a branch.}
  - {tool: WebFetch, branch: main, instead: Make a branch.}`)
	m.expectCommands("pass", "git switch -c x && echo WIP > a.txt")
	for _, verdict := range []string{"deny", "pass"} {
		m.expect(verdict, m.write("src/a.ts", ""))
		m.expect(verdict, m.write("a.txt", "WIP"))
		m.expect(verdict, m.call("WebFetch", fields{"url": "https://example.com"}))
		m.Git("switch", "-q", "topic")
	}
	m.expectCommands("deny", "git switch main && echo WIP > a.txt")
}

func TestBranchWorksBesideRequirementsAndLines(t *testing.T) {
	m := newMachineOnMain(t)
	m.approve("strict-main", `require:
  - {command: git commit, message: '\Afix: ', branch: main}
  - {run: make test, before: git tag, branch: main}
  - {content: Licence, branch: main}
  - {read: README.md, branch: main}
forbid: [{command_line: 'HUSKY=0', branch: main, instead: Run the hooks.}]`)
	lines := []string{"git commit -m x", "git tag v1", "echo Licence > a", "cat README.md && echo x > a", "HUSKY=0 git push"}
	m.expectCommands("deny", lines...)
	m.expectCommands("pass", "git tag --help")
	for _, line := range lines {
		m.expectCommands("pass", "git switch topic && "+line)
	}
	m.Git("switch", "-q", "topic")
	m.expectCommands("pass", lines...)
}
