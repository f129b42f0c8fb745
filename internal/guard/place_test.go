package guard_test

import (
	"path/filepath"
	"testing"
)

func TestATargetIsWhatAnOperandResolvesTo(t *testing.T) {
	m := newMachine(t)
	m.Write("data/a.csv", "")
	m.link("shortcut", "data")
	m.link("top", ".")
	m.approve("data", "forbid: [{command: [rm -r, trash], target: data, instead: Keep it.}]")
	m.expectCommands("deny", "trash data", "rm -r shortcut/", "rm -r top/data", "rm -r da*", "rm -r data/*", "rm -r ..")
	m.expectCommands("ask", `cd "$somewhere" && rm -r data`)
	m.expectCommands("pass", "rm -r shortcut", "rm -r data/old", "rm -r database", "cd /tmp && rm -r data")
}

func TestAPlaceStartsAtTheRootOfItsOwnRulesProject(t *testing.T) {
	m := newMachine(t)
	m.approve("data", "forbid: [{command: rm -r, target: data, instead: Keep it.}, {reads: keys/*, instead: Ask.}]")
	m.Write("inner/a", "")
	m.Git("init", "-q", "inner")
	m.event["cwd"] = filepath.Join(m.Root, "inner")
	m.setenv("CLAUDE_PROJECT_DIR", m.Path("inner"))
	m.expectCommands("deny", "rm -r ../data", "cat ../keys/a")
	m.expectCommands("pass", "rm -r data", "cat keys/a")
}

func TestAnIndirectCommandCountsOnlyWhereARuleSaysSo(t *testing.T) {
	m := newMachine(t)
	m.approve("tools", "forbid: [{command: npm install, instead: Use the container.}, {command: dropdb, indirect: true, instead: Ask.}, {path: a.txt, instead: Leave it.}]")
	m.expectCommands("deny", "ssh db 'docker exec -i db dropdb shop'", "kubectl exec db -- sh -c 'cd /; dropdb shop'")
	m.expectCommands("pass", "docker compose exec app npm install", "docker exec app rm a.txt", "ssh db 'if ('")
}
