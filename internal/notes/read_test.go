package notes_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/project"
	"ringi/internal/base/session"
	"ringi/internal/base/workday"
	"ringi/internal/host"
	"ringi/internal/host/claude/transcript"
	"ringi/internal/notes"
	"ringi/internal/test/testenv"
)

func (f *fixture) requests() []string { return f.requestsOf(f.Project()) }

func (f *fixture) requestsOf(p project.Project) []string {
	f.t.Helper()
	config, err := f.Home.Config()
	require.NoError(f.t, err)
	requests, err := notes.Read(f.Home, config, p, workday.Of(f.Home.Now()).Add(-7))
	require.NoError(f.t, err)
	return texts(requests)
}

func texts(requests []notes.Request) (all []string) {
	for _, r := range requests {
		all = append(all, r.Text)
	}
	return all
}

func (f *fixture) otherProject() project.Project {
	p, err := project.Find(f.Home, filepath.Dir(f.Write("../other/file", "")))
	require.NoError(f.t, err)
	return p
}

func TestAProjectSeesOnlyItsOwnRequests(t *testing.T) {
	f := newFixture(t)
	other := f.otherProject()
	f.Write(f.notesFile(), "- 09:00 [session:belta] 依頼: not recorded by ringi\n")
	f.turn("s1", "here")
	f.Home.Env = f.Home.Env.With("CLAUDE_PROJECT_DIR", other.Root)
	f.turn("s1", "resumed there")
	assert.Equal(t, []string{"not recorded by ringi", "here"}, f.requests())
	assert.Equal(t, []string{"not recorded by ringi", "resumed there"}, f.requestsOf(other))

	f.Write(f.Home.ConfigPath(), "agent_home: "+other.Root+"\n")
	assert.Equal(t, []string{"here"}, f.requests())
	assert.Equal(t, []string{"not recorded by ringi", "resumed there"}, f.requestsOf(other))
}

func TestRequestsFollowTheirProject(t *testing.T) {
	f := newFixture(t)
	f.turn("s1", "before it had an id")
	_, err := f.Project().Establish(f.Home)
	require.NoError(t, err)
	f.turn("s1", "after")
	assert.Equal(t, []string{"before it had an id", "after"}, f.requests())

	f.Git("commit", "-q", "--allow-empty", "-m", "first")
	f.Git("worktree", "add", "-q", "../worktree")
	worktree, err := project.Find(f.Home, f.Path("../worktree"))
	require.NoError(t, err)
	assert.Equal(t, f.requests(), f.requestsOf(worktree))

	require.NoError(t, os.Rename(f.Root, f.Root+"-moved"))
	f.Root += "-moved"
	assert.Equal(t, []string{"before it had an id", "after"}, f.requests())

	require.NoError(t, os.CopyFS(f.Root+"-copy", os.DirFS(f.Root)))
	f.Root += "-copy"
	assert.Empty(t, f.requests(), "a copy is another project")
}

func TestRequestsFollowAFolderThatHasNoID(t *testing.T) {
	for _, inGit := range []bool{true, false} {
		f := newFixture(t)
		if !inGit {
			require.NoError(t, os.RemoveAll(f.Path(".git")))
		}
		if f.Project().Origin() == "" {
			t.Skip("this disk does not say when a folder was made")
		}
		f.turn("s1", "before the move")
		require.NoError(t, os.Rename(f.Root, f.Root+"-moved"))
		f.Root += "-moved"
		assert.Equal(t, []string{"before the move"}, f.requests())
		assert.False(t, f.Project().HasID(), "nothing is written into the folder")
		assert.Empty(t, f.requestsOf(f.otherProject()))
	}
}

func TestLinesAsPeopleAndBeltaWriteThem(t *testing.T) {
	f := newFixture(t)
	f.Write(f.Home.Path("notes", "2026-06-08.md"), "- 17:00 [session:a] 依頼: dropped from the eight / carried / carried too\n")
	f.Write(f.notesFile(), "\uFEFF* 9:05 [session:a] 依頼： carried / carried too / new  \r\n"+
		"[session:b] 依頼: no time / [Request interrupted by user] / はい\r\n- 10:30 会議。依頼: no tag\r\n- [session:c] no requests")
	assert.Equal(t, []string{"dropped from the eight", "carried", "carried too", "new", "no time"}, f.requests())
}

func TestRecentKnowsEachRequestOnceAtEveryStage(t *testing.T) {
	f := newFixture(t)
	config, _ := f.Home.Config()
	var recent *notes.Recent
	read := func() []string {
		r, err := notes.ReadRecent(f.Home, config, f.Project(), "s1", f.transcript("s1"), workday.Of(f.Home.Now()))
		require.NoError(t, err)
		recent = r
		return texts(r.Requests)
	}
	var want []string
	for range 2 {
		require.Equal(t, want, read())
		want = append(want, "push")
		require.NoError(t, recent.AddPending(notes.Request{Day: workday.Of(f.Home.Now()), Time: f.Home.Now(), Session: "s1", Text: "push"}))
		assert.Equal(t, want, read(), "pending")
		f.ask("s1", "push")
		assert.Equal(t, want, read(), "in the transcript")
		f.turn("s1")
		assert.Equal(t, want, read(), "in the notes")
		require.NoError(t, notes.PrunePending(f.Home, config, f.Project(), "s1", f.transcript("s1")))
		assert.NotContains(t, f.Read(session.Of(f.Home, "s1").Path("heard")), "push")
	}
}

func TestAKilledSessionsPendingRequestsExpireToo(t *testing.T) {
	f := newFixture(t)
	config, _ := f.Home.Config()
	f.turn("s1", "push")
	recent, err := notes.ReadRecent(f.Home, config, f.Project(), "s1", "", workday.Of(f.Home.Now()))
	require.NoError(t, err)
	require.NoError(t, recent.AddPending(notes.Request{Time: f.Home.Now(), Text: "something private"}))
	require.Contains(t, f.Read(session.Of(f.Home, "s1").Path("heard")), "private")

	f.passDays(36)
	f.turn("s2")
	f.passDays(1)
	f.turn("s2")
	assert.NoFileExists(t, session.Of(f.Home, "s1").Path("heard"))
}

func TestRequestText(t *testing.T) {
	for message, want := range map[host.Message]string{
		{Text: "compare\r\n Q1 / Q2,\tand a/b /"}:             "compare Q1 ／ Q2, and a/b ／",
		{Text: "clear \x1b[2J it"}:                            "clear <U+001B>[2J it",
		{Text: strings.Repeat("あ", 200)}:                      strings.Repeat("あ", 200),
		{Text: strings.Repeat("あ", 201)}:                      strings.Repeat("あ", 199) + "…",
		{Text: strings.Repeat("あ", 190) + "4111111111111111"}: strings.Repeat("あ", 190) + "[masked]",
		{Text: "explain this", Pasted: "panic"}:               "explain this",
		{Pasted: "write the release notes"}:                   "write the release notes",
		{Text: "/ringi:approve no-console"}:                   "",
		{Text: "2番で"}:                                         "",
	} {
		got, ok := notes.RequestText(message)
		assert.Equal(t, want, got)
		assert.Equal(t, want != "", ok)
	}
}

func TestCapturedTranscripts(t *testing.T) {
	for path, want := range map[string][]string{
		"host/claude/transcripts/typed.jsonl": {
			"README を更新して", "please /ringi:approve mid-text", "slow work", "also check the PR",
			"long wait", "long tool", "explain this", "what is this", "after compaction",
		},
		"host/claude/transcripts/machine-prompts.jsonl":     {"try the skill", "start a subagent", "schedule it"},
		"host/claude/transcripts/headless-fork.jsonl":       {"third prompt"},
		"host/claude/transcripts/questions.jsonl":           {"ask plain", "yes but later", "ask prefilled", "ask rewritten", "ask escape", "ask two"},
		"real/transcripts/japanese-with-sidechains.jsonl":   {"/orchestrator @CLAUDE.md "},
		"real/transcripts/slash-command-and-question.jsonl": {"/acme:create-beads websearch ", "create the beads"},
	} {
		f := newFixture(t)
		f.transcripts["s1"] = f.Read(testenv.Shared(t, path))
		f.ask("s1")
		_, err := transcript.Read(f.transcript("s1"), 0, func(p host.Prompt) { f.SetClock(p.Time.Add(time.Minute)) })
		require.NoError(t, err)
		f.turn("s1")
		got := f.requests()
		require.Len(t, got, len(want), "%s: %q", path, got)
		for i := range want {
			assert.True(t, strings.HasPrefix(got[i], want[i]), "%s: %q", path, got[i])
		}
	}
}
