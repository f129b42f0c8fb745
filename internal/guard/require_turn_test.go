package guard_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const testedStop = "run: make test, before: stop"

func TestAStopIsSentBackOnceInATurn(t *testing.T) {
	s := newStory(t, requires(testedStop))
	s.prompt("Go.")
	s.stops("quietly")
	s.run("perl -i -pe s/a/b/ src/a.ts && " + commitAll)
	s.stops("back")
	s.put("src/a.ts", "c\n")
	s.stops("told")
	s.prompt("<task-notification>done</task-notification>")
	s.hook("SessionStart", fields{"source": "compact"})
	s.stops("told")

	s.person("echo by hand > src/a.ts")
	s.prompt("What does it do?")
	s.stops("quietly")
	s.put("src/a.ts", "d\n")
	s.stops("back")
	s.run("make test")
	s.stops("quietly")
	s.put("src/a.ts", "a\n") // as the session found it
	s.stops("quietly")
}

func TestAStopGoesByHowTheSessionFoundTheFiles(t *testing.T) {
	s := newStory(t, requires("change: NEWS, before: stop, if: export"))
	s.person("echo export a > src/a.ts; echo old >> NEWS")
	s.event["session_id"] = "later"
	s.hook("SessionStart", fields{"source": "startup"})
	s.prompt("Go.")
	s.put("src/a.ts", "export a\nb\n")
	s.stops("quietly")
	s.put("src/a.ts", "export a\nexport b\n")
	s.stops("back")
	s.put("NEWS", "b\n")
	s.stops("quietly")
	s.prompt("More.")
	s.put("src/a.ts", "export c\n")
	s.stops("quietly")
}

func TestAWarningNeverSendsTheAgentBack(t *testing.T) {
	s := newStory(t, requires(testedStop+", action: warn"))
	s.put("src/a.ts", "b\n")
	s.stops("told")
}

func TestARuleApprovedInMidTurnGoesByTheEditsSeen(t *testing.T) {
	s := newStory(t)
	s.approve("tested", requires(testedStop))
	s.put("src/out.log", "ignored\n")
	s.stops("quietly")
	s.put("src/a.ts", "b\n")
	s.stops("back")
}

func TestOutsideGitAStopGoesByTheEditsSeen(t *testing.T) {
	s := newStory(t)
	require.NoError(t, os.RemoveAll(s.Path(".git")))
	s.approve("tested", requires(testedStop))
	s.prompt("Go.")
	s.put("src/a.ts", "b\n")
	s.run("make test")
	s.stops("quietly")
	s.person("echo c > src/b.ts")
	s.stops("back")
	s.prompt("Thanks.")
	s.stops("quietly")
}

func TestAWorktreeIsJudgedByItsOwnFiles(t *testing.T) {
	s := newStory(t, requires("run: make test, before: [git commit, stop]"))
	s.person("git worktree add -q .claude/worktrees/w && echo .claude >> .git/info/exclude")
	s.prompt("Go.")
	s.run("make test")
	s.put(".claude/worktrees/w/src/a.ts", "b\n")
	s.passes(commitAll)
	s.refuses("cd .claude/worktrees/w && "+commitAll, "make test && git -C .claude/worktrees/w commit -am x")
	s.stops("back")
	s.run("cd .claude/worktrees/w && make test")
	s.passes("cd .claude/worktrees/w && " + commitAll)
	s.stops("quietly")
}

func (s *story) read(path string, more fields) {
	s.t.Helper()
	more["file_path"] = s.Path(path)
	s.use("Read", more, fields{}, nil)
}

func TestAFileMustBeReadWholeInThisContext(t *testing.T) {
	s := newStory(t, "scope: db/**\nrequire: [{read: docs/db.md}]")
	const write = "echo b > db/q.sql"
	s.refuses(write, "rm -r db", "cat docs/db.md && "+write)
	s.passes("cat db/old.sql", "echo b > src/b.ts")
	for _, line := range []string{"head -1 docs/db.md", "cat docs/db.md | wc -l", "cat docs/db.md >/dev/null", "grep 1 docs/db.md", "true || cat docs/db.md", "x=$(cat docs/db.md)"} {
		s.run(line)
	}
	s.use("Grep", fields{"pattern": "1", "path": s.Path("docs/db.md")}, fields{}, nil)
	s.use("Read", fields{"file_path": s.Path("docs/db.md")}, nil, func() error { return os.ErrPermission })
	s.read("docs/db.md", fields{"limit": 2})
	s.refuses(write)
	s.read("docs/db.md", fields{"offset": 3, "limit": 2})
	s.passes(write)

	s.hook("SessionStart", fields{"source": "resume"})
	s.passes(write)
	s.event["agent_id"] = "helper"
	s.refuses(write)
	delete(s.event, "agent_id")
	for _, reads := range []func(){
		func() { s.run("cd docs && cat db.md; ls") },
		func() { s.read("docs/db.md", fields{}) },
		func() { s.prompt("See @docs/db.md first") },
		func() { s.Write("docs/CLAUDE.md", "@db.md"); s.read("docs/other.md", fields{}) },
		func() { s.Write("CLAUDE.md", "Follow @docs/db.md here.") },
	} {
		s.Write("CLAUDE.md", "Not `@docs/db.md`.")
		s.hook("SessionStart", fields{"source": "compact"})
		s.refuses(write)
		reads()
		s.passes(write)
	}
}

func TestARequiredFileThatIsGoneIsPutToThePerson(t *testing.T) {
	s := newStory(t, "scope: db/**\nrequire: [{read: db/GUIDE.md}]")
	a := s.write("db/q.sql", "b")
	assert.Equal(t, "ask", a.verdict)
	assert.Contains(t, a.reason, "does not exist")
	s.expect("pass", s.write("db/GUIDE.md", "b"))
}

func TestASkillOrAToolMustComeFirst(t *testing.T) {
	s := newStory(t, requires("skill: style, when: create"), requires("tool: 'mcp__docs__*', before: [kubectl apply, stop]"))
	s.refuses("touch src/b.ts", "kubectl apply -f x")
	s.stops("quietly")
	s.put("src/a.ts", "b\n")
	s.stops("back")
	s.use("Skill", fields{"skill": "restyle"}, fields{}, nil)
	s.use("mcp__docs__search", fields{}, nil, func() error { return os.ErrClosed })
	s.refuses("touch src/b.ts", "kubectl apply -f x")
	s.use("Skill", fields{"skill": "team:style"}, fields{}, nil)
	s.use("mcp__docs__search", fields{}, fields{}, nil)
	s.passes("touch src/b.ts", "kubectl apply -f x")
	s.stops("quietly")
	s.hook("SessionStart", fields{"source": "compact"})
	s.refuses("touch src/b.ts")
	s.prompt("/style the page")
	s.passes("touch src/b.ts")
}

func TestRequiredContentIsInNewFilesAndStays(t *testing.T) {
	s := newStory(t, requires(`content: '\A// SPDX'`), "scope: db/**\nrequire: [{content: ^BEGIN, if: ^ALTER}]")
	s.Write("src/has.ts", "// SPDX\na\n")
	s.passes("echo b >> src/a.ts", "echo '// SPDX' > src/b.ts", "touch src/b.ts && echo '// SPDX' >> src/b.ts", "mv src/a.ts src/b.ts", "rm src/has.ts",
		"./gen > src/b.ts", "echo SELECT > db/new.sql", "printf 'BEGIN\\nALTER' > db/new.sql")
	s.refuses("touch src/b.ts", "echo a > src/has.ts", "sed -i 1d src/has.ts", "mv README.md src/b.ts", "cp src/a.ts src/b.ts", "echo ALTER >> db/old.sql")
	s.expect("deny", s.edit("src/has.ts", "// SPDX", "//"))
}

func TestAFileMayBeReadWithHeadOrSed(t *testing.T) {
	s := newStory(t, requires("read: docs/db.md"))
	const write = "echo b > src/a.ts"
	for _, line := range []string{
		"head -3 docs/db.md", "head -c 4 docs/db.md", "head -n -1 docs/db.md", "sed -n 1,3p docs/db.md", "sed -n '/1/,9p' docs/db.md", "cat README.md < docs/db.md",
	} {
		s.run(line)
		s.refuses(write)
	}
	for _, line := range []string{"sed -n '4,$p' docs/db.md", "sed -n '1,200p' docs/db.md", "head -n 50 docs/db.md", "head docs/db.md", "cat README.md docs/*.md"} {
		s.run(line)
		s.passes(write)
		s.hook("SessionStart", fields{"source": "compact"})
	}
}
