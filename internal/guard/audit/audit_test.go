//go:build unix

package audit

import (
	"context"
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

// A bench is a project with two rules: BAD may not be added under src/, and src/locked may not be touched.
type bench struct {
	*testenv.Machine
	t *testing.T
}

func newBench(t *testing.T) bench {
	t.Parallel()
	b := bench{testenv.New(t), t}
	b.Write(".gitignore", "src/build/\n")
	b.Write("src/clean", "fine\n")
	b.Write("src/old", "BAD\n")
	b.Write("src/locked", "locked\n")
	b.Git("config", "user.name", "tester")
	b.Git("config", "user.email", "tester@example.com")
	b.Git("add", ".")
	b.Git("commit", "-qm", "start")
	return b
}

func (b bench) worktrees([]string) []Worktree {
	return []Worktree{{
		Project: b.Project(),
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

func (b bench) call(line string) hookio.Call {
	tool := host.ShellCall(line)
	tool.ID = "t"
	return hookio.Call{Home: b.Home, Event: host.Event{SessionID: "s", Cwd: b.Root, Tool: tool}}
}

// start marks a line and runs it. In the line, ./script stands for the script.
func (b bench) start(line, script string) hookio.Call {
	require.NoError(b.t, os.Chmod(b.Write("script", "#!/bin/sh\n"+script), 0o700))
	b.Write(".git/info/exclude", "script\n")
	time.Sleep(20 * time.Millisecond) // a disk's clock moves in ticks
	call := b.call(line)
	parsed, err := shell.Parse(shell.Bash, line, b.Root, b.Home)
	require.NoError(b.t, err)
	Begin(call, parsed)
	cmd := exec.Command("sh", "-c", "("+line+"); true")
	cmd.Dir, cmd.Env = b.Root, b.Home.Env
	require.NoError(b.t, cmd.Run())
	return call
}

func (b bench) audit(call hookio.Call) host.Reply {
	reply, err := within(b.t.Context(), call, b.worktrees)
	require.NoError(b.t, err)
	return reply
}

// run gives the objections that the model is told after a line.
func (b bench) run(line, script string) string {
	var objections []string
	for part := range strings.SplitSeq(b.audit(b.start(line, script)).Context, "\n\n") {
		if strings.HasPrefix(part, "<") {
			objections = append(objections, part)
		}
	}
	return strings.Join(objections, "")
}

func TestWhatAScriptAddsIsReportedOnce(t *testing.T) {
	b := newBench(t)
	assert.Equal(t, "<src/clean><src/新 規>", b.run("./script", "echo BAD | tee -a src/clean 'src/新 規' elsewhere; exit 1"))
	assert.Empty(t, b.run("./script", "echo more >> src/clean"))
	assert.Equal(t, "<src/clean>", b.run("./script", "echo BAD >> src/clean"))

	assert.Empty(t, b.run("git checkout src/clean", ""))
	assert.Equal(t, "<src/clean>", b.run("./script", "echo BAD >> src/clean"), "it was put right in between")
}

func TestWhatWasThereBeforeIsNotReported(t *testing.T) {
	b := newBench(t)
	b.Write("src/clean", "BAD, by a person\n")
	b.Write("src/draft", "BAD\n")
	assert.Empty(t, b.run("./script", "echo more >> src/old; mkdir src/build; echo BAD > src/build/out"))
	assert.Empty(t, b.run("./script", "echo more | tee -a src/clean src/draft"))
	assert.Empty(t, b.run("./script", "mv src/old src/renamed"))
	assert.Empty(t, b.run("./script", "mv src/draft src/final"))
}

func TestWhatGitBringsIsNotReported(t *testing.T) {
	b := newBench(t)
	b.Git("switch", "-qc", "other")
	b.Write("src/clean", "BAD\n")
	b.Write("src/locked", "changed\n")
	b.Git("commit", "-qam", "theirs")
	b.Git("switch", "-q", "main")

	assert.Empty(t, b.run("git checkout -q other", ""))
	assert.Empty(t, b.run("./script", "git checkout -q main"))
	assert.Equal(t, "<src/new>", b.run("git merge -q --squash other && ./script; git add src/clean", "echo BAD > src/new"))

	b.Git("reset", "-q", "--hard")
	b.Write("src/clean", "ours\n")
	b.Git("commit", "-qam", "ours")
	assert.Empty(t, b.run("git merge other", ""), "a conflict")

	b.Git("merge", "--abort")
	b.Write("src/old", "BAD\nBAD\n")
	assert.Empty(t, b.run("git stash && ./script; git stash pop", ""))
}

func TestStagingOrCommittingHidesNothing(t *testing.T) {
	b := newBench(t)
	assert.Equal(t, "<src/clean>", b.run("./script && git add -A", "echo BAD >> src/clean"))
	assert.Empty(t, b.run("git commit -qm one", ""))
	assert.Equal(t, "<src/new>", b.run("./script && git add -A && git commit -qm two", "echo BAD > src/new; echo more >> src/clean"))
}

func TestAChainThatSwitchesOrAppliesHidesNothing(t *testing.T) {
	b := newBench(t)
	assert.Equal(t, "<src/clean>", b.run("git checkout -qb topic && ./script && git commit -qam one", "echo BAD >> src/clean"))
	b.Write("fix.diff", "--- a/src/old\n+++ b/src/old\n@@ -1 +1,2 @@\n BAD\n+BAD\n")
	assert.Equal(t, "<src/old>", b.run("git apply --index fix.diff", ""))
}

func TestWhatGitMovesBetweenTheIndexAndTheDiskIsNotNew(t *testing.T) {
	b := newBench(t)
	const format = "echo more >> src/clean"
	b.Write("src/clean", "BAD\n")
	assert.Empty(t, b.run("git commit -qam theirs; git branch other", ""))
	assert.Empty(t, b.run("git reset -q HEAD~", ""))
	assert.Empty(t, b.run("./script", format))

	b.Git("reset", "-q", "--hard")
	assert.Empty(t, b.run("git merge -q --squash other; git reset -q", ""))

	b.Git("reset", "-q", "--hard")
	assert.Empty(t, b.run("git checkout other -- src", ""))
	assert.Empty(t, b.run("./script && git commit -qam formatted", format), "it was staged before")
}

func TestAFileThatIsNoTextHasOnlyAPath(t *testing.T) {
	b := newBench(t)
	assert.Empty(t, b.run("./script", `printf '\0BAD' > src/image`))
	assert.Equal(t, "<locked deleted=false>", b.run("./script", `printf '\0a' > src/locked`))
	assert.Equal(t, "<locked deleted=false>", b.run("./script", `printf '\0b' > src/locked`))
	assert.Equal(t, "<locked deleted=false>", b.run("./script", fmt.Sprintf("head -c %d /dev/zero > src/locked", maxFileSize+1)))
}

func TestEachFolderThatALineRunsInIsAskedFor(t *testing.T) {
	b := newBench(t)
	var asked []string
	_, err := After(b.call("cd src && make; cd .. && make"), func(folders []string) []Worktree { asked = folders; return nil })
	require.NoError(t, err)
	assert.Equal(t, []string{b.Root, b.Path("src")}, asked)
}

func TestAMoveIntoScopeIsSeenThoughItKeepsItsTime(t *testing.T) {
	b := newBench(t)
	b.Write("outside", "BAD\n")
	assert.Equal(t, "<src/inside>", b.run("./script", "mv outside src/inside"))
}

func TestPaths(t *testing.T) {
	b := newBench(t)
	assert.Empty(t, b.run("./script", "touch src/locked"))
	assert.Empty(t, b.run("echo more >> src/locked; ./script", ""), "that was judged before it ran")
	assert.Equal(t, "<locked deleted=false>", b.run("./script", "echo more >> src/locked"))
	assert.Equal(t, "<locked deleted=true>", b.run("./script", "rm -r src"))
	assert.Empty(t, b.run("./script", "mkdir src"))
}

func TestAPlainWriteIsNotJudgedTwice(t *testing.T) {
	b := newBench(t)
	assert.Empty(t, b.run("echo BAD >> src/clean", ""))
	assert.Empty(t, b.run("./script", "echo more >> src/clean"))
}

func TestACommandThatOnlyLooksLeavesNothing(t *testing.T) {
	b := newBench(t)
	assert.Zero(t, b.audit(b.start("git status | grep src; cat src/old", "")))
	assert.NoDirExists(t, b.Home.Dir)
}

func TestWithoutAMarkTheDurationTellsTheStart(t *testing.T) {
	b := newBench(t)
	earlier := time.Now().Add(-time.Minute)
	require.NoError(t, os.Chtimes(b.Write("src/earlier", "BAD\n"), earlier, earlier))
	b.Write("src/during", "BAD\n")
	call := b.call("make")
	call.Tool.Result.Duration = 20 * time.Second

	context := b.audit(call).Context
	assert.Contains(t, context, "<src/during>")
	assert.NotContains(t, context, "earlier")
}

func TestAGapIsAdmittedOncePerSession(t *testing.T) {
	for want, audit := range map[string]func(b bench) host.Reply{
		"only in a git repository": func(b bench) host.Reply {
			require.NoError(t, os.RemoveAll(b.Path(".git")))
			return b.audit(b.call("make"))
		},
		"in the background": func(b bench) host.Reply {
			call := b.call("make")
			call.Tool.Command.Background = true
			return b.audit(call)
		},
		"larger than the limit": func(b bench) host.Reply {
			b.Write("src/huge", strings.Repeat("x", maxFileSize+1))
			return b.audit(b.call("make"))
		},
		"cut short at its limit of 200 ms": func(b bench) host.Reply {
			late, cancel := context.WithTimeout(t.Context(), 0)
			defer cancel()
			reply, err := within(late, b.call("make"), b.worktrees)
			require.NoError(t, err)
			return reply
		},
	} {
		t.Run(want, func(t *testing.T) {
			b := newBench(t)
			assert.Contains(t, audit(b).Notice, want)
			assert.Zero(t, audit(b))
		})
	}
}

func TestALongReportIsCutBetweenObjections(t *testing.T) {
	objections := strings.Fields(strings.Repeat(strings.Repeat("x", 998)+" ", 20))
	said := report(hookio.Call{Home: testenv.New(t).Home}, objections)
	assert.Contains(t, said, "And 12 more")
	assert.LessOrEqual(t, host.Length(said), host.MaxContext)
}

func TestWhatAnArchiveUnpacksIsAudited(t *testing.T) {
	b := newBench(t)
	b.Write("../packed/locked", "other\n")
	assert.Equal(t, "<locked deleted=false>", b.run("tar cf ../a.tar -C ../packed locked; tar xf ../a.tar -C src", ""))
}
