//go:build unix

package audit_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/guard"
	"ringi/internal/guard/audit"
	"ringi/internal/guard/compile"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/host/toolcall"
	"ringi/internal/item"
	"ringi/internal/test/testenv"
)

const house = `---
scope: src/**
forbid:
  - {content: BAD, instead: Write GOOD.}
  - {content: TODO, action: warn, instead: File it.}
  - {content: DOUBT, action: ask, instead: Ask.}
  - {content: 'pin \d+', secret: true, instead: Use the vault.}
  - {path: src/locked*, instead: Leave it.}
  - {path: .env, instead: Leave it.}
  - {path: keys/**, instead: Leave them.}
---
`

type fields map[string]any

// A fixture plays a client's part in a project where house is in force.
type fixture struct {
	*testenv.Machine
	t          *testing.T
	guard      guard.Guard
	background bool // the client has hooks that it does not wait for
}

func newFixture(t *testing.T) *fixture {
	t.Parallel()
	f := &fixture{Machine: testenv.New(t), t: t, background: true}
	f.guard.Compile = func(h home.Home, key project.Key) ([]byte, error) {
		var out bytes.Buffer
		err := compile.Serve(h, key, &out)
		return out.Bytes(), err
	}
	f.Write(".gitignore", "src/build/\n.env\nkeys/\nscript\n")
	f.Write("src/clean", "fine\n")
	f.Write("src/old", "BAD\n")
	f.Write("src/locked", "locked\n")
	f.person("git config user.name tester; git config user.email tester@example.com; git add .; git commit -qm start")
	f.approve("house", house)
	return f
}

// withEachClient runs a test with background hooks, and with only the end of the turn.
func withEachClient(t *testing.T, test func(*testing.T, *fixture)) {
	t.Parallel()
	for name, background := range map[string]bool{"background": true, "stop only": false} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.background = background
			test(t, f)
		})
	}
}

func (f *fixture) approve(id, text string) {
	p, err := f.Project().Establish(f.Home)
	require.NoError(f.t, err)
	f.approveIn(p.Key, id, text)
}

func (f *fixture) approveIn(key project.Key, id, text string) {
	it, err := item.Parse(item.Rule, item.ID(id), id+".md", []byte(text))
	require.NoError(f.t, err)
	for _, act := range []approval.Act{approval.Propose, approval.Approve} {
		require.NoError(f.t, approval.Open(f.Home, key).Update(func(tx *approval.Tx) error {
			return tx.AddText(it, approval.Entry{Act: act, Actor: approval.PersonAt(f.Home, approval.Terminal, "")})
		}))
	}
}

// person runs a line with no hook.
func (f *fixture) person(line string) {
	cmd := exec.Command("sh", "-c", "("+line+"); true")
	cmd.Dir, cmd.Env = f.Root, f.Home.Env
	require.NoError(f.t, cmd.Run())
	time.Sleep(20 * time.Millisecond) // a disk's clock moves in ticks
}

func (f *fixture) sendTo(hook hookio.Hook, name host.EventName, given fields) gjson.Result {
	event := fields{"session_id": "s", "cwd": f.Root, "hook_event_name": name, "tool_use_id": "t"}
	maps.Copy(event, given)
	data, err := json.Marshal(event)
	require.NoError(f.t, err)
	return gjson.Parse(testenv.RunHook(hook, string(data), f.Home.Env))
}

func (f *fixture) send(name host.EventName, given fields) gjson.Result {
	return f.sendTo(hookio.Hook{PreToolUse: f.guard.Judge, UserPromptSubmit: audit.NewTurn, Stop: f.guard.FinishAudit}, name, given)
}

// inBackground returns what a background hook tells the model.
func (f *fixture) inBackground(name host.EventName, given fields) string {
	if !f.background {
		return ""
	}
	return f.sendTo(f.guard.AuditHook(), name, given).Get("hookSpecificOutput.additionalContext").Str
}

func (f *fixture) prompt(text string) string {
	f.send(host.UserPromptSubmit, fields{"prompt": text})
	return f.inBackground(host.UserPromptSubmit, fields{"prompt": text})
}

// call makes a tool call whose real effect is that of a line.
func (f *fixture) call(tool string, input fields, effect string) string {
	call := fields{"tool_name": tool, "tool_input": input}
	require.NotContains(f.t, f.send(host.PreToolUse, call).Raw, `"deny"`)
	f.person(effect)
	return f.inBackground(host.PostToolUse, call)
}

// bash runs a line in which ./script stands for a script that the guard cannot read.
func (f *fixture) bash(line, script string) string {
	return f.call("Bash", fields{"command": strings.ReplaceAll(line, "./script", "make")}, strings.ReplaceAll(line, "./script", "{ "+script+"\n}"))
}

func (f *fixture) stop() (block, notice string) {
	reply := f.send(host.Stop, nil)
	return reply.Get("reason").Str, reply.Get("systemMessage").Str
}

// end ends the turn, and lists the breaches for which the agent was sent back.
func (f *fixture) end() string {
	block, notice := f.stop()
	assert.Empty(f.t, notice)
	if block != "" {
		again, _ := f.stop()
		assert.Empty(f.t, again, "there is never a loop")
	}
	return breaches(block)
}

// turn is a whole turn with one line.
func (f *fixture) turn(line, script string) string {
	assert.Empty(f.t, f.prompt("Go on."))
	f.bash(line, script)
	return f.end()
}

var breachPattern = regexp.MustCompile(`(?m)^Rule \S+: (.*?)( gains .*)?$`)

func breaches(told string) string {
	var found []string
	for _, m := range breachPattern.FindAllStringSubmatch(told, -1) {
		found = append(found, m[1])
	}
	return strings.Join(found, ", ")
}

func TestWhatAScriptAddsIsReportedOnce(t *testing.T) {
	withEachClient(t, func(t *testing.T, f *fixture) {
		assert.Equal(t, "src/clean:2, src/新 規:1", f.turn("./script", "echo BAD | tee -a src/clean 'src/新 規' elsewhere; exit 1"))
		assert.Empty(t, f.turn("./script", "echo more >> src/clean"))
		assert.Equal(t, "src/clean:1", f.turn("./script", "{ echo first BAD; cat src/clean; } > new; mv new src/clean"))
		assert.Empty(t, f.turn("git checkout src/clean", ""))
		assert.Equal(t, "src/clean:2", f.turn("./script", "echo BAD >> src/clean"), "it was put right in between")
	})
}

func TestWhatWasThereBeforeIsNotReported(t *testing.T) {
	f := newFixture(t)
	f.person("echo BAD, by a person > src/clean; echo BAD > src/draft; echo more >> src/locked")
	assert.Empty(t, f.turn("./script", "echo more | tee -a src/clean src/draft src/old; mkdir src/build; echo BAD > src/build/out"))
	assert.Empty(t, f.turn("./script", "mv src/old src/renamed; mv src/draft src/final; echo more >> src/final"))
	f.person("echo BAD >> src/clean")
	assert.Empty(t, f.turn("./script", "echo more >> src/clean"), "a person added that between two turns")
	assert.Empty(t, f.turn("./script && git add -A && git commit -qm all", "true"))
}

func TestOldMatchesOfANewRuleAreNotReported(t *testing.T) {
	f := newFixture(t)
	assert.Empty(t, f.turn("./script", "echo LATER > src/draft"))
	f.approve("later", "---\nforbid: [{content: LATER, instead: Now.}]\n---\n")
	assert.Empty(t, f.turn("./script", "echo more >> src/draft"))
}

func TestWhatGitBringsIsNotReported(t *testing.T) {
	withEachClient(t, func(t *testing.T, f *fixture) {
		f.person("git switch -qc other; echo BAD > src/clean; echo changed > src/locked; git commit -qam theirs; git switch -q main")
		assert.Empty(t, f.turn("git checkout -q other", ""))
		assert.Empty(t, f.turn("./script", "git checkout -q main"))
		assert.Equal(t, "src/new:1", f.turn("git merge -q --squash other && ./script; git add src/clean", "echo BAD > src/new"))
		for _, line := range []string{
			"git merge -q --squash other; git reset -q", "git checkout other -- src", "git cherry-pick -n other",
			"git merge -q other && git reset -q HEAD~", "git merge -q --no-ff --no-commit other && git commit -qm merged",
		} {
			f.person("git reset -q --hard other~; git clean -qf")
			assert.Empty(t, f.turn(line, ""), line)
		}
		f.person("git reset -q --hard other~; echo ours > src/clean; git commit -qam ours")
		assert.Empty(t, f.turn("git merge other", ""), "a conflict")
		assert.Equal(t, "src/clean:6", f.turn("./script", "echo BAD >> src/clean"))
	})
}

func TestAStashBringsNothingNewAndHidesNothing(t *testing.T) {
	f := newFixture(t)
	f.person("echo BAD >> src/old; echo BAD > src/draft; echo more >> src/locked")
	assert.Empty(t, f.turn("git stash -u && ./script; git stash pop", "true"))
	assert.Empty(t, f.turn("git stash -u", ""))
	assert.Equal(t, "src/clean:2", f.turn("git stash pop; ./script", "echo BAD >> src/clean"))

	f.prompt("Go on.")
	f.bash("./script; git stash", "echo BAD >> src/old")
	f.bash("git stash pop", "")
	assert.Equal(t, "src/old:3", f.end())
}

func TestStagingOrCommittingHidesNothing(t *testing.T) {
	withEachClient(t, func(t *testing.T, f *fixture) {
		for i, line := range []string{
			"git reset -q; ./script && git add -A", "git stash -q; ./script; git add -A", "./script && git add -A && git commit -qm one",
			"git checkout -qb topic && ./script && git add -A && git commit -qm two && git checkout -q main",
		} {
			assert.Equal(t, fmt.Sprintf("src/new%d:1", i), f.turn(line, fmt.Sprintf("echo BAD > src/new%d", i)), line)
			assert.Empty(t, f.turn("git commit -qm rest", ""))
		}
		assert.Equal(t, "src/old:2, changes src/locked", f.turn("./script", "echo BAD >> src/old; git commit -qam own")+", "+
			f.turn("./script", "echo more >> src/locked; git commit -qa --amend -m own"))
	})
}

func TestPaths(t *testing.T) {
	f := newFixture(t)
	f.person("echo A=1 > .env; mkdir keys; echo key > keys/a")
	assert.Empty(t, f.turn("./script", `touch src/locked .env; printf '\0BAD' > src/image`))
	assert.Equal(t, "changes .env, changes keys/a", f.turn("./script", "echo more | tee -a .env keys/a"), "git ignores both")
	assert.Equal(t, "changes src/locked", f.turn("./script", `printf '\0a' > src/locked`))
	assert.Equal(t, "changes src/locked", f.turn("./script", `printf '\0b' > src/locked`))
	assert.Equal(t, "creates src/locked2", f.turn("./script", "touch src/locked2"))
	assert.Empty(t, f.turn("./script", "rm src/locked2; git checkout src/locked"), "both are repairs")
	assert.Equal(t, "deletes .env, deletes src/locked", f.turn("./script", "rm -r src .env"))
	assert.Empty(t, f.turn("./script", "mkdir src"))
}

func TestAMoveIntoScopeIsSeenThoughItKeepsItsTime(t *testing.T) {
	f := newFixture(t)
	f.person("mkdir folder; echo BAD | tee outside folder/deep")
	assert.Equal(t, "src/folder/deep:1, src/inside:1", f.turn("./script", "mv outside src/inside; mv folder src"))
}

func TestASecretInThePlaceOfAnotherIsNew(t *testing.T) {
	f := newFixture(t)
	f.person("echo 'pin 1111' >> src/old")
	f.prompt("Go on.")
	told := f.bash("./script", "printf 'BAD\\npin 2222\\n' > src/old")
	assert.Equal(t, "src/old:2", breaches(told))
	assert.NotContains(t, told, "2222")
}

func TestWhatTheGuardLetThroughIsNotJudgedTwice(t *testing.T) {
	withEachClient(t, func(t *testing.T, f *fixture) {
		write := fields{"file_path": f.Path("src/clean"), "content": "DOUBT\n"}
		f.call("Write", write, "true") // the person says no
		f.bash("./script", "echo DOUBT > src/clean")
		assert.Equal(t, "src/clean:1", f.end())

		write["file_path"] = f.Path("src/agreed")
		f.call("Write", write, "echo DOUBT > src/agreed")
		assert.Empty(t, f.bash("./script", "echo more >> src/agreed"))
		assert.Empty(t, f.end())
		assert.Equal(t, "src/agreed:3", f.turn("./script", "echo DOUBT >> src/agreed"))
	})
}

func TestAnMCPToolAndABackgroundJobAreAudited(t *testing.T) {
	withEachClient(t, func(t *testing.T, f *fixture) {
		f.call("mcp__codegen__run", fields{}, "echo BAD > src/made")
		assert.Equal(t, "src/made:1", f.end())

		f.call("Bash", fields{"command": "npm run dev", "run_in_background": true}, "true")
		f.person("echo BAD > src/late")
		assert.Equal(t, "src/late:1", f.end())

		f.person("echo BAD > src/later")
		f.prompt("<task-notification>It has finished.</task-notification>")
		assert.Equal(t, "src/later:1", f.end())

		f.prompt("Only talk.")
		f.person("echo BAD > src/last")
		assert.Equal(t, "src/last:1", f.end(), "the job may still be running")
	})
}

func TestTheEndOfATurnRepeatsOnlyWhatTheModelMayHaveMissed(t *testing.T) {
	f := newFixture(t)
	assert.Equal(t, "src/a:1", breaches(f.bash("./script", "echo BAD > src/a")))
	f.call("Read", fields{"file_path": f.Path("src/a")}, "true")
	assert.Empty(t, f.end(), "it came with the result of the next call")

	f.bash("./script", "echo BAD | tee src/b src/c")
	block, _ := f.stop()
	assert.Equal(t, "src/b:1, src/c:1", breaches(block))
	f.bash("./script", "echo GOOD > src/b; echo BAD > src/d")
	block, notice := f.stop()
	assert.Empty(t, block)
	assert.Equal(t, "src/c:1, src/d:1", breaches(notice))
	assert.Empty(t, f.end())
}

func TestAWarningDoesNotHoldTheTurn(t *testing.T) {
	f := newFixture(t)
	f.bash("./script", "echo TODO > src/a")
	block, notice := f.stop()
	assert.Empty(t, block)
	assert.Equal(t, "src/a:1", breaches(notice))
}

func TestAnInterruptedTurnIsJudgedWithTheNext(t *testing.T) {
	withEachClient(t, func(t *testing.T, f *fixture) {
		f.send(host.PreToolUse, fields{"tool_name": "Bash", "tool_input": fields{"command": "make"}})
		f.person("echo BAD > src/a")
		f.prompt("Stop that.")
		assert.Equal(t, "src/a:1", f.end())
	})
}

func TestATurnThatOnlyReadsIsNotAudited(t *testing.T) {
	f := newFixture(t)
	assert.Empty(t, f.turn("./script", "true"))
	f.prompt("Only look.")
	f.person("echo BAD > src/mine")
	assert.Empty(t, f.bash("git status | grep src; cat src/old", ""))
	assert.Empty(t, f.end())
}

func TestANestedRepositoryIsAudited(t *testing.T) {
	f := newFixture(t)
	const commit = "git -c user.name=t -c user.email=t@example.com commit -qm start"
	f.person("for r in src/inner ../lib; do (git init -q $r; cd $r; echo BAD > old; git add .; " + commit + "); done;" +
		"git -c protocol.file.allow=always submodule -q add ../lib src/lib; git commit -qm lib")
	assert.Equal(t, "src/inner/old:2, src/lib/old:2", f.turn("./script", "echo BAD | tee -a src/inner/old src/lib/old"))
}

func TestAFolderOutsideGitIsAudited(t *testing.T) {
	f := newFixture(t)
	f.person("rm -rf .git; mkdir .ringi")
	f.approve("plain", house)
	assert.Contains(t, f.turn("./script", "echo more >> src/old; echo BAD >> src/clean"), "src/clean:2")
	assert.Empty(t, f.turn("./script", "echo more | tee -a src/old src/clean"))
}

func TestAFileIsComparedAsItsFilterWritesIt(t *testing.T) {
	f := newFixture(t)
	f.person("for way in clean smudge; do git config filter.hide.$way 'tr A-Za-z N-ZA-Mn-za-m'; done;" +
		"echo 'src/old filter=hide' > .gitattributes; git add --renormalize .; git commit -qm hidden")
	assert.Empty(t, f.turn("./script", "echo more >> src/old"))
}

func TestEveryTurnTellsOfWhatCouldNotBeJudged(t *testing.T) {
	withEachClient(t, func(t *testing.T, f *fixture) {
		for range 2 {
			f.bash("./script", fmt.Sprintf("yes | head -c %d >> src/huge", toolcall.MaxFileSize+1))
			_, notice := f.stop()
			assert.Regexp(t, `(?s)src/huge.*larger than the limit.*check --all`, notice)
		}
	})
}

func TestAnAuditThatIsCutShortGoesOnInTheNextTurn(t *testing.T) {
	f := newFixture(t)
	f.background = false
	f.bash("./script", "echo BAD > src/a")
	hurried := hookio.Hook{Stop: func(call hookio.Invocation) (host.Reply, error) {
		return audit.FinishWithin(audit.Auditor{Call: call, Rules: onlyWorktree{project: f.Project()}}, 0)
	}}
	assert.Contains(t, f.sendTo(hurried, host.Stop, nil).Get("systemMessage").Str, "cut short")
	f.prompt("Go on.")
	assert.Equal(t, "src/a:1", f.end())
}

// onlyWorktree is enough rules for an audit that has no time to judge a file.
type onlyWorktree struct {
	audit.Rules
	project project.Project
}

func (r onlyWorktree) Worktrees([]string) []project.Project { return []project.Project{r.project} }

func TestALongReportIsCutBetweenObjections(t *testing.T) {
	told := newFixture(t).bash("./script", "for n in $(seq 300); do echo BAD > src/$n; done")
	assert.Regexp(t, `\)\n\nAnd \d+ more`, told)
	assert.LessOrEqual(t, host.Length(told), host.MaxContext)
}

func TestTheHomeHoldsNoTextOfAFile(t *testing.T) {
	f := newFixture(t)
	for _, old := range []string{"audited-0123/4567", "audit-text-0123"} {
		f.Write(f.Home.Path("sessions", "earlier", old), "PRIVATE")
	}
	f.person("echo PRIVATE | tee .env src/notes")
	f.inBackground(host.SessionStart, nil)
	assert.Equal(t, "src/notes:2", f.turn("./script", "echo PRIVATE BAD >> src/notes"))
	require.NoError(t, filepath.WalkDir(f.Home.Dir, func(file string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(file) // a folder holds no text
		assert.NotContains(t, string(data), "PRIVATE", file)
		return err
	}))
}

func TestACommitHidesNothingWhereRefsAreInAReftable(t *testing.T) {
	f := newFixture(t)
	if f.person("git refs migrate --ref-format=reftable"); !safefile.Exists(f.Path(".git/reftable")) {
		t.Skip("this git has no reftable")
	}
	assert.Equal(t, "src/old:2", f.turn("./script", "echo BAD >> src/old; git commit -qam own"))
	assert.Empty(t, f.turn("./script", "echo more >> src/old; git commit -qam more"))
}

func TestRequiredContentIsAuditedInNewFilesAndWhereItIsLost(t *testing.T) {
	f := newFixture(t)
	f.approve("header", "---\nscope: src/**\nrequire: [{content: LICENCE}, {read: .gitignore}]\n---\n")
	f.person("echo LICENCE | tee src/tracked src/loose; git add src/tracked; git commit -qm header; echo none > src/draft")
	assert.Empty(t, f.turn("./script", "echo more | tee -a src/clean src/draft src/tracked"))
	assert.Regexp(t, `^[^,]*src/loose.*src/new.*src/tracked`, f.turn("./script", "echo none | tee src/new src/tracked src/loose"))
}

func TestAPersonsOwnCommitBetweenTurnsIsNotReported(t *testing.T) {
	withEachClient(t, func(t *testing.T, f *fixture) {
		f.call("Bash", fields{"command": "npm run dev &"}, "true")
		assert.Empty(t, f.end())
		f.person("echo BAD >> src/clean; git commit -qam mine")
		assert.Empty(t, f.turn("./script", "echo more >> src/clean"))
	})
}

func TestAMovedFileThatIsAlsoRewrittenKeepsItsOldMatches(t *testing.T) {
	f := newFixture(t)
	assert.Equal(t, "src/moved:2", f.turn("./script", "git mv src/old src/moved; echo more BAD >> src/moved; git commit -qam moved"))
}

func TestTheUsersWholeHomeIsNotListed(t *testing.T) {
	f := newFixture(t)
	f.approveIn(project.Personal, "mine", house)
	f.Root = f.Home.User
	f.Home.Env = f.Home.Env.With("CLAUDE_PROJECT_DIR", f.Root)
	assert.Empty(t, f.bash("./script", "mkdir src; echo BAD > src/a"))
	_, notice := f.stop()
	assert.Contains(t, notice, "which is not a project")
}
