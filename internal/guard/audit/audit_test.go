//go:build unix

package audit

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
	"ringi/internal/test/testenv"
)

// A fixture is a project with two rules: BAD may not be added under src/, and src/locked may not be touched.
type fixture struct {
	*testenv.Machine
	t *testing.T
}

func newFixture(t *testing.T) fixture {
	t.Parallel()
	f := fixture{testenv.New(t), t}
	f.Write(".gitignore", "src/build/\n")
	f.Write("src/clean", "fine\n")
	f.Write("src/old", "BAD\n")
	f.Write("src/locked", "locked\n")
	f.Git("config", "user.name", "tester")
	f.Git("config", "user.email", "tester@example.com")
	f.Git("add", ".")
	f.Git("commit", "-qm", "start")
	return f
}

func (f fixture) worktrees([]string) []Worktree {
	return []Worktree{{
		Project: f.Project(),
		Watches: func(path string) bool { return strings.HasPrefix(path, "src/") },
		Judge: func(c Change) ([]string, error) {
			switch {
			case c.Path == "src/locked" && !c.Foreseen:
				return []string{fmt.Sprintf("<locked deleted=%t>", c.Act == rule.Delete)}, nil
			case strings.Count(c.After, "BAD") > strings.Count(c.Before, "BAD"):
				return []string{"<" + c.Path + ">"}, nil
			}
			return nil, nil
		},
	}}
}

func (f fixture) call(line string) hookio.Invocation {
	tool := host.ShellCall(line)
	tool.ID = "t"
	return hookio.Invocation{Home: f.Home, Event: host.Event{SessionID: "s", Cwd: f.Root, Tool: tool}}
}

// start records the start of a line, and runs it. In the line, ./script stands for the script.
func (f fixture) start(line, script string) hookio.Invocation {
	require.NoError(f.t, os.Chmod(f.Write("script", "#!/bin/sh\n"+script), 0o700))
	f.Write(".git/info/exclude", "script\n")
	time.Sleep(20 * time.Millisecond) // a disk's clock moves in ticks
	call := f.call(line)
	parsed, err := shell.Parse(shell.Bash, line, f.Root, f.Home)
	require.NoError(f.t, err)
	Begin(call, parsed)
	cmd := exec.Command("sh", "-c", "("+line+"); true")
	cmd.Dir, cmd.Env = f.Root, f.Home.Env
	require.NoError(f.t, cmd.Run())
	return call
}

func (f fixture) audit(call hookio.Invocation) host.Reply {
	reply, err := After(call, f.worktrees)
	require.NoError(f.t, err)
	return reply
}

// run gives the objections that the model is told after a line.
func (f fixture) run(line, script string) string {
	var objections []string
	for part := range strings.SplitSeq(f.audit(f.start(line, script)).Context, "\n\n") {
		if strings.HasPrefix(part, "<") {
			objections = append(objections, part)
		}
	}
	return strings.Join(objections, "")
}

func TestWhatAScriptAddsIsReportedOnce(t *testing.T) {
	f := newFixture(t)
	assert.Equal(t, "<src/clean><src/新 規>", f.run("./script", "echo BAD | tee -a src/clean 'src/新 規' elsewhere; exit 1"))
	assert.Empty(t, f.run("./script", "echo more >> src/clean"))
	assert.Equal(t, "<src/clean>", f.run("./script", "echo BAD >> src/clean"))

	assert.Empty(t, f.run("git checkout src/clean", ""))
	assert.Equal(t, "<src/clean>", f.run("./script", "echo BAD >> src/clean"), "it was put right in between")
}

func TestWhatWasThereBeforeIsNotReported(t *testing.T) {
	f := newFixture(t)
	f.Write("src/clean", "BAD, by a person\n")
	f.Write("src/draft", "BAD\n")
	assert.Empty(t, f.run("./script", "echo more >> src/old; mkdir src/build; echo BAD > src/build/out"))
	assert.Empty(t, f.run("./script", "echo more | tee -a src/clean src/draft"))
	assert.Empty(t, f.run("./script", "mv src/old src/renamed"))
	assert.Empty(t, f.run("./script", "mv src/draft src/final"))
}

func TestWhatGitChecksOutIsNotReported(t *testing.T) {
	f := newFixture(t)
	f.Git("switch", "-qc", "other")
	f.Write("src/clean", "BAD\n")
	f.Write("src/locked", "changed\n")
	f.Git("commit", "-qam", "theirs")
	f.Git("switch", "-q", "main")

	assert.Empty(t, f.run("git checkout -q other", ""))
	assert.Empty(t, f.run("./script", "git checkout -q main"))
	assert.Equal(t, "<src/new>", f.run("git merge -q --squash other && ./script; git add src/clean", "echo BAD > src/new"))

	f.Git("reset", "-q", "--hard")
	f.Write("src/clean", "ours\n")
	f.Git("commit", "-qam", "ours")
	assert.Empty(t, f.run("git merge other", ""), "a conflict")

	f.Git("merge", "--abort")
	f.Write("src/old", "BAD\nBAD\n")
	assert.Empty(t, f.run("git stash && ./script; git stash pop", ""))
}

func TestStagingOrCommittingHidesNothing(t *testing.T) {
	f := newFixture(t)
	assert.Equal(t, "<src/clean>", f.run("./script && git add -A", "echo BAD >> src/clean"))
	assert.Empty(t, f.run("git commit -qm one", ""))
	assert.Equal(t, "<src/new>", f.run("./script && git add -A && git commit -qm two", "echo BAD > src/new; echo more >> src/clean"))
}

func TestAChainThatSwitchesOrAppliesHidesNothing(t *testing.T) {
	f := newFixture(t)
	assert.Equal(t, "<src/clean>", f.run("git checkout -qb topic && ./script && git commit -qam one", "echo BAD >> src/clean"))
	f.Write("fix.diff", "--- a/src/old\n+++ b/src/old\n@@ -1 +1,2 @@\n BAD\n+BAD\n")
	assert.Equal(t, "<src/old>", f.run("git apply --index fix.diff", ""))
}

func TestWhatGitMovesBetweenTheIndexAndTheDiskIsNotNew(t *testing.T) {
	f := newFixture(t)
	const format = "echo more >> src/clean"
	f.Write("src/clean", "BAD\n")
	assert.Empty(t, f.run("git commit -qam theirs; git branch other", ""))
	assert.Empty(t, f.run("git reset -q HEAD~", ""))
	assert.Empty(t, f.run("./script", format))

	f.Git("reset", "-q", "--hard")
	assert.Empty(t, f.run("git merge -q --squash other; git reset -q", ""))

	f.Git("reset", "-q", "--hard")
	assert.Empty(t, f.run("git checkout other -- src", ""))
	assert.Empty(t, f.run("./script && git commit -qam formatted", format), "it was staged before")
}

func TestAFileThatIsNoTextHasOnlyAPath(t *testing.T) {
	f := newFixture(t)
	assert.Empty(t, f.run("./script", `printf '\0BAD' > src/image`))
	assert.Equal(t, "<locked deleted=false>", f.run("./script", `printf '\0a' > src/locked`))
	assert.Equal(t, "<locked deleted=false>", f.run("./script", `printf '\0b' > src/locked`))
	assert.Equal(t, "<locked deleted=false>", f.run("./script", fmt.Sprintf("head -c %d /dev/zero > src/locked", maxFileSize+1)))
}

func TestEachFolderThatALineRunsInIsAskedFor(t *testing.T) {
	f := newFixture(t)
	var asked []string
	_, err := After(f.call("cd src && make; cd .. && make"), func(folders []string) []Worktree { asked = folders; return nil })
	require.NoError(t, err)
	assert.Equal(t, []string{f.Root, f.Path("src")}, asked)
}

func TestAMoveIntoScopeIsSeenThoughItKeepsItsTime(t *testing.T) {
	f := newFixture(t)
	f.Write("outside", "BAD\n")
	assert.Equal(t, "<src/inside>", f.run("./script", "mv outside src/inside"))
}

func TestPaths(t *testing.T) {
	f := newFixture(t)
	assert.Empty(t, f.run("./script", "touch src/locked"))
	assert.Empty(t, f.run("echo more >> src/locked; ./script", ""), "that was judged before it ran")
	assert.Equal(t, "<locked deleted=false>", f.run("./script", "echo more >> src/locked"))
	assert.Equal(t, "<locked deleted=true>", f.run("./script", "rm -r src"))
	assert.Empty(t, f.run("./script", "mkdir src"))
}

func TestAPlainWriteIsNotJudgedTwice(t *testing.T) {
	f := newFixture(t)
	assert.Empty(t, f.run("echo BAD >> src/clean", ""))
	assert.Empty(t, f.run("./script", "echo more >> src/clean"))
}

func TestACommandThatOnlyReadsStoresNothing(t *testing.T) {
	f := newFixture(t)
	assert.Zero(t, f.audit(f.start("git status | grep src; cat src/old", "")))
	assert.NoDirExists(t, f.Home.Dir)
}

func TestWithoutAStartFileTheDurationGivesTheStart(t *testing.T) {
	f := newFixture(t)
	earlier := time.Now().Add(-time.Minute)
	require.NoError(t, os.Chtimes(f.Write("src/earlier", "BAD\n"), earlier, earlier))
	f.Write("src/during", "BAD\n")
	call := f.call("make")
	call.Tool.Result.Duration = 20 * time.Second

	context := f.audit(call).Context
	assert.Contains(t, context, "<src/during>")
	assert.NotContains(t, context, "earlier")
}

func TestAnIncompleteAuditIsReportedOncePerSession(t *testing.T) {
	for want, audit := range map[string]func(f fixture) host.Reply{
		"only in a git repository": func(f fixture) host.Reply {
			require.NoError(t, os.RemoveAll(f.Path(".git")))
			return f.audit(f.call("make"))
		},
		"in the background": func(f fixture) host.Reply {
			call := f.call("make")
			call.Tool.Command.Background = true
			return f.audit(call)
		},
		"larger than the limit": func(f fixture) host.Reply {
			f.Write("src/huge", strings.Repeat("x", maxFileSize+1))
			return f.audit(f.call("make"))
		},
		"cut short at its limit of 0 ms": func(f fixture) host.Reply {
			reply, err := within(0, f.call("make"), f.worktrees)
			require.NoError(t, err)
			return reply
		},
	} {
		t.Run(want, func(t *testing.T) {
			f := newFixture(t)
			assert.Contains(t, audit(f).Notice, want)
			assert.Zero(t, audit(f))
		})
	}
}

func TestALongReportIsCutBetweenObjections(t *testing.T) {
	objections := strings.Fields(strings.Repeat(strings.Repeat("x", 998)+" ", 20))
	said := report(hookio.Invocation{Home: testenv.New(t).Home}, objections)
	assert.Contains(t, said, "And 12 more")
	assert.LessOrEqual(t, host.Length(said), host.MaxContext)
}

func TestWhatAnArchiveUnpacksIsAudited(t *testing.T) {
	f := newFixture(t)
	f.Write("../packed/locked", "other\n")
	assert.Equal(t, "<locked deleted=false>", f.run("tar cf ../a.tar -C ../packed locked; tar xf ../a.tar -C src", ""))
}
