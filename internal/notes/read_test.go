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

func (w *world) requests() []string { return w.requestsOf(w.Project()) }

func (w *world) requestsOf(p project.Project) []string {
	w.t.Helper()
	config, err := w.Home.Config()
	require.NoError(w.t, err)
	requests, err := notes.Read(w.Home, config, p, workday.Of(w.Home.Now()).Add(-7))
	require.NoError(w.t, err)
	return texts(requests)
}

func texts(requests []notes.Request) (all []string) {
	for _, r := range requests {
		all = append(all, r.Text)
	}
	return all
}

func (w *world) otherProject() project.Project {
	p, err := project.Find(w.Home, filepath.Dir(w.Write("../other/file", "")))
	require.NoError(w.t, err)
	return p
}

func TestAProjectSeesOnlyItsOwnRequests(t *testing.T) {
	w := newWorld(t)
	other := w.otherProject()
	w.Write(w.page(), "- 09:00 [session:belta] 依頼: not recorded by ringi\n")
	w.turn("s1", "here")
	w.Home.Env = w.Home.Env.With("CLAUDE_PROJECT_DIR", other.Root)
	w.turn("s1", "resumed there")
	assert.Equal(t, []string{"not recorded by ringi", "here"}, w.requests())
	assert.Equal(t, []string{"not recorded by ringi", "resumed there"}, w.requestsOf(other))

	w.Write(w.Home.ConfigPath(), "agent_home: "+other.Root+"\n")
	assert.Equal(t, []string{"here"}, w.requests())
	assert.Equal(t, []string{"not recorded by ringi", "resumed there"}, w.requestsOf(other))
}

func TestRequestsFollowTheirProject(t *testing.T) {
	w := newWorld(t)
	w.turn("s1", "before it had an id")
	_, err := w.Project().Establish(w.Home)
	require.NoError(t, err)
	w.turn("s1", "after")
	assert.Equal(t, []string{"before it had an id", "after"}, w.requests())

	w.Git("commit", "-q", "--allow-empty", "-m", "first")
	w.Git("worktree", "add", "-q", "../worktree")
	worktree, err := project.Find(w.Home, w.Path("../worktree"))
	require.NoError(t, err)
	assert.Equal(t, w.requests(), w.requestsOf(worktree))

	require.NoError(t, os.Rename(w.Root, w.Root+"-moved"))
	w.Root += "-moved"
	assert.Contains(t, w.requests(), "after")
}

func TestLinesAsPeopleAndBeltaWriteThem(t *testing.T) {
	w := newWorld(t)
	w.Write(w.Home.Path("notes", "2026-06-08.md"), "- 17:00 [session:a] 依頼: dropped from the eight / carried / carried too\n")
	w.Write(w.page(), "\uFEFF* 9:05 [session:a] 依頼： carried / carried too / new  \r\n"+
		"[session:b] 依頼: no time / [Request interrupted by user] / はい\r\n- 10:30 会議。依頼: no tag\r\n- [session:c] no requests")
	assert.Equal(t, []string{"dropped from the eight", "carried", "carried too", "new", "no time"}, w.requests())
}

func TestRecentKnowsEachRequestOnceAtEveryStage(t *testing.T) {
	w := newWorld(t)
	config, _ := w.Home.Config()
	var recent *notes.Recent
	read := func() []string {
		r, err := notes.ReadRecent(w.Home, config, w.Project(), "s1", w.transcript("s1"), workday.Of(w.Home.Now()))
		require.NoError(t, err)
		recent = r
		return texts(r.Requests)
	}
	var want []string
	for range 2 {
		require.Equal(t, want, read())
		want = append(want, "push")
		require.NoError(t, recent.Hear(notes.Request{Day: workday.Of(w.Home.Now()), Time: w.Home.Now(), Session: "s1", Text: "push"}))
		assert.Equal(t, want, read(), "heard")
		w.ask("s1", "push")
		assert.Equal(t, want, read(), "in the transcript")
		w.turn("s1")
		assert.Equal(t, want, read(), "in the notes")
		require.NoError(t, notes.Tidy(w.Home, config, w.Project(), "s1", w.transcript("s1")))
		assert.NotContains(t, w.Read(session.Of(w.Home, "s1").Path("heard")), "push")
	}
}

func TestWhatAKilledSessionHeardExpiresToo(t *testing.T) {
	w := newWorld(t)
	config, _ := w.Home.Config()
	w.turn("s1", "push")
	recent, err := notes.ReadRecent(w.Home, config, w.Project(), "s1", "", workday.Of(w.Home.Now()))
	require.NoError(t, err)
	require.NoError(t, recent.Hear(notes.Request{Time: w.Home.Now(), Text: "something private"}))
	require.Contains(t, w.Read(session.Of(w.Home, "s1").Path("heard")), "private")

	w.passDays(15)
	w.turn("s2")
	assert.NoFileExists(t, session.Of(w.Home, "s1").Path("heard"))
}

func TestWording(t *testing.T) {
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
		got, ok := notes.Wording(message)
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
		w := newWorld(t)
		w.transcripts["s1"] = w.Read(testenv.Shared(t, path))
		w.ask("s1")
		_, err := transcript.Read(w.transcript("s1"), 0, func(p host.Prompt) { w.SetClock(p.Time.Add(time.Minute)) })
		require.NoError(t, err)
		w.turn("s1")
		got := w.requests()
		require.Len(t, got, len(want), "%s: %q", path, got)
		for i := range want {
			assert.True(t, strings.HasPrefix(got[i], want[i]), "%s: %q", path, got[i])
		}
	}
}
