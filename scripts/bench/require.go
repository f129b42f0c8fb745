package main

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"time"

	"ringi/internal/host"
	"ringi/internal/ui/scratch"
)

const (
	gitStatus    = "git status, 5,000 files"
	requiredLine = "pnpm test"
	commitLine   = "git add -A && git commit -m 'fix: orders'"
	gateMargin   = 20 * time.Millisecond
)

func requireScenarios() []scenario {
	ordinary := func(name string, on host.EventName, call func(*scratch.Machine) (fields, error)) scenario {
		return scenario{name: "require/" + name + ", 200 of 1,000 rules", program: "rule-guard", target: 2, maxMB: 30, prepare: requiring(0, on, call, silent)}
	}
	gate := func(name string, on host.EventName, call func(*scratch.Machine) (fields, error), check func(string) error) scenario {
		return scenario{
			name: "require/" + name + ", 5,000 files", program: "rule-guard", runs: 50,
			baseline: gitStatus, baselinePlus: gateMargin, prepare: requiring(5000, on, call, check),
		}
	}
	required := gate("required command", host.PostToolUse, bashCall(requiredLine), silent)
	required.prepare = func(m *scratch.Machine) (trial, error) {
		t, err := requiring(5000, host.PostToolUse, bashCall(requiredLine), silent)(m)
		t.before = func() error { return send(m, bashCall(requiredLine), host.PreToolUse) }
		return t, err
	}
	return []scenario{
		ordinary("edit", host.PreToolUse, typicalEdit),
		ordinary("bash", host.PreToolUse, bashCall("git diff --stat && pnpm list --filter api 2>&1 | tail -20")),
		ordinary("after a read", host.PostToolUse, readCall),
		{name: gitStatus, program: "git", runs: 50, prepare: plainStatus},
		required,
		gate("commit", host.PreToolUse, bashCall(commitLine), silent),
		gate("push", host.PreToolUse, pushCall, silent),
		gate("stop", host.Stop, func(*scratch.Machine) (fields, error) { return fields{}, nil }, silent),
	}
}

// pushCall pushes the changes, once they are committed.
func pushCall(m *scratch.Machine) (fields, error) {
	given, _ := bashCall("git push")(m)
	return given, m.Commit()
}

func readCall(m *scratch.Machine) (fields, error) {
	return fields{"tool_name": "Read", "tool_input": fields{"file_path": m.Path(guardedFile)}}, nil
}

// requirement is the nth of them. One in four is about the file that is edited, and the others about other packages.
func requirement(n int) string {
	scope := fmt.Sprintf("packages/p%d/**", n)
	entries := []string{
		"run: pnpm test, before: [git commit, git push, stop]", fmt.Sprintf("run: make check-%d, before: git commit", n),
		"change: CHANGELOG.md, before: git push", "change: CHANGELOG.md, before: git commit, if: export",
		fmt.Sprintf("read: docs/p%d.md, when: create", n), fmt.Sprintf("skill: p%d, when: create", n),
		fmt.Sprintf("tool: mcp__docs%d__*, before: deploy-%[1]d", n), "content: Loads order", `command: git commit, message: '\A(feat|fix): '`,
	}
	if kind := n % len(entries); n%4 == 0 && kind != 1 {
		scope = "src/**"
	}
	return fmt.Sprintf("---\ntitle: Requirement %d\nscope: %s\nrequire: [{%s}]\n---\n", n, scope, entries[n%len(entries)])
}

// requiring approves 1,000 rules, of which 200 are requirements. It shows that a commit is refused until the
// required command has succeeded, and then repeats one event.
func requiring(files int, on host.EventName, call func(*scratch.Machine) (fields, error), check func(string) error) func(*scratch.Machine) (trial, error) {
	return func(m *scratch.Machine) (trial, error) {
		rules := manyRules(800)
		for n := range 200 {
			rules[fmt.Sprintf("requirement-%d", n)] = requirement(n)
		}
		startTurn := func() error {
			_, err := m.Hook("rule-guard", event(m, host.UserPromptSubmit, fields{"prompt": "Go on."}))
			return err
		}
		if err := errors.Join(m.ApproveRules(rules), commitFiles(m, files), startTurn(), changeFiles(m)); err != nil {
			return trial{}, err
		}
		t, err := checkedTrial(m, bashCall(commitLine), bashCall(requiredLine), check)
		err = errors.Join(err, send(m, bashCall(requiredLine), host.PreToolUse, host.PostToolUse))
		given, callErr := call(m)
		t.event = event(m, on, given)
		return t, errors.Join(err, callErr)
	}
}

func send(m *scratch.Machine, call func(*scratch.Machine) (fields, error), events ...host.EventName) error {
	given, err := call(m)
	for _, name := range events {
		_, hookErr := m.Hook("rule-guard", event(m, name, given))
		err = errors.Join(err, hookErr)
	}
	return err
}

func commitFiles(m *scratch.Machine, count int) (err error) {
	for n := range count {
		err = errors.Join(err, m.Write(fmt.Sprintf("src/m%d/f%d.ts", n%100, n), fmt.Sprintln("export const n =", n)))
	}
	err = errors.Join(err, m.Write(guardedFile, source(1<<10)), m.Commit(), m.Git("update-ref", "refs/remotes/origin/main", "HEAD"))
	// Git reads each file again that is as new as its index, until a later command has written the index.
	time.Sleep(time.Second)
	return errors.Join(err, m.Git("status"))
}

func changeFiles(m *scratch.Machine) error {
	return errors.Join(m.Write(guardedFile, source(20<<10)), m.Write("CHANGELOG.md", "- Orders\n"))
}

func plainStatus(m *scratch.Machine) (trial, error) {
	git, err := exec.LookPath("git")
	m.Bin = filepath.Dir(git)
	return trial{args: []string{"--no-optional-locks", "status", "--short"}, check: replyHas(guardedFile)}, errors.Join(err, commitFiles(m, 5000), changeFiles(m))
}
