package delivery

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/base/project"
	"ringi/internal/base/session"
	"ringi/internal/host"
	"ringi/internal/item"
	"ringi/internal/knowledge/findings"
)

func (w fixture) rule(id, scope string) item.Item {
	front := "title: About " + id
	if scope != "" {
		front += "\nscope: " + scope
	}
	return w.item(item.Rule, id, front, "Text of "+id+".")
}

func (w fixture) deploys() item.Item {
	return w.item(item.Memory, "deploys", "title: Staging is deployed on merge", "Argo does it.")
}

func TestWithNothingApprovedThereAreThreeShortLines(t *testing.T) {
	w := newFixture(t)
	require.NoError(t, w.act(w.Project().Key, []item.Item{w.rule("pending", "")}, approval.Propose))
	c := w.conversation("s")
	context := c.start("startup")
	assert.Len(t, strings.Split(context, "\n"), 3)
	assert.Less(t, len(context), 250)
	assert.Empty(t, c.ask("tell me about pending")+c.read("a.go"))
}

func TestOnlyAResumeKeepsWhatWasSent(t *testing.T) {
	w := newFixture(t)
	w.approve(w.rule("wide", ""), w.rule("all", `"**"`), w.rule("api", "src/api/**"))
	require.NoError(t, w.act(project.Personal, []item.Item{w.item(item.Preference, "wide", "title: Be brief", "")}, approval.Propose, approval.Approve))
	c := w.conversation("s")
	for _, source := range []string{"startup", "compact", "clear"} {
		context := c.start(source)
		assert.Regexp(t, `(?s)^ringi: .*requirements.*Text of all.*Text of wide.*preferences.*Be brief$`, context)
		assert.Contains(t, c.read("src/api/a.go"), "Text of api")
		assert.Empty(t, c.start("resume")+c.read("src/api/b.go")+c.ask("go on"))
	}
}

func TestAContextLearnsOfLaterDecisions(t *testing.T) {
	w := newFixture(t)
	first, second := w.rule("api", "src/api/**"), w.item(item.Rule, "api", "scope: src/api/**", "Second text.")
	w.approve(first)
	c := w.conversation("s")
	require.Contains(t, c.read("src/api/a.go"), "Text of api")

	require.NoError(t, w.act(w.Project().Key, []item.Item{second}, approval.Propose))
	assert.Empty(t, c.read("src/api/a.go"))
	require.NoError(t, w.act(w.Project().Key, []item.Item{second}, approval.Approve))
	assert.Contains(t, c.read("README.md"), "api ⟦replaces the earlier version⟧ (src/api/**)\n  Second text.")

	w.approve(w.rule("late", "src/**"), w.rule("wide", ""), w.rule("web", "web/**"))
	caughtUp := c.ask("go on")
	assert.Contains(t, caughtUp, "Text of late", "the agent has already been in its scope")
	assert.Contains(t, caughtUp, "Text of wide")
	assert.NotContains(t, caughtUp, "web")

	w.retire(second, w.rule("web", "web/**"))
	assert.Equal(t, retractedHeading+"api", c.ask("go on"))
	assert.Empty(t, c.ask("go on")+c.read("src/api/a.go"))
}

func TestOnlyRingisOwnDecisionCommandsGetNoDelivery(t *testing.T) {
	w := newFixture(t)
	w.approve(w.item(item.Memory, "deploys", "title: Staging is deployed on merge\nscope: deploy/**", "Argo does it."))
	c := w.conversation("s")
	assert.Empty(t, c.ask("/ringi:approve deploys")+c.ask("/ringi:revert staging yes"))
	assert.Empty(t, c.ask("<task-notification>deployed to staging</task-notification>"))
	for _, command := range []string{"/ship", "/revert", "/approve"} {
		assert.Contains(t, w.conversation(command[1:]).ask(command+" the deploy to staging"), "Argo", command)
	}
	assert.Contains(t, w.conversation("revert").ask("deploy to staging"), "Argo", "that may have been ringi's command, whose reply is lost")

	w.Write(".claude/commands/revert.md", "Undo it.")
	own := w.conversation("own")
	assert.Contains(t, own.ask("/revert the deploy to staging"), "Argo")
	assert.Empty(t, own.ask("deploy to staging"))
}

func TestAScopedRuleComesByItsWordsUnlessTheWorkIsElsewhere(t *testing.T) {
	w := newFixture(t)
	w.approve(w.item(item.Rule, "append", "title: Migrations are append-only\nscope: db/**", "Never edit one."))
	assert.Empty(t, w.conversation("other topic").ask("tidy the changelog"))
	assert.Contains(t, w.conversation("no path").ask("edit the last migration to drop console.log"), "Never edit one.")
	assert.Equal(t, titlesHeading+"append: Migrations are append-only", w.conversation("one word").ask("write a migration"))

	c := w.conversation("elsewhere")
	assert.Equal(t, titlesHeading+"append: Migrations are append-only", c.ask("edit the part on migrations in docs/guide.md"))
	assert.Empty(t, c.ask("edit the part on migrations in docs/guide.md"))
	assert.Contains(t, c.read("db/1.sql"), "Never edit one.")
}

func TestASkillIsPointedOutAndLeftToTheHost(t *testing.T) {
	w := newFixture(t)
	w.approve(w.item(item.Skill, "ship", "name: ship\ndescription: Cut a release", "Tag main, then upload the tarball."))
	assert.Equal(t, titlesHeading+"ship: skill: Cut a release", w.conversation("s").ask("upload the tarball"))
}

func TestAPatternIsAVerifiedFactOnceApproved(t *testing.T) {
	w := newFixture(t)
	pattern := w.item(item.Pattern, "retry-jitter", "title: Retries use jitter", "The team adds jitter to every backoff.")
	require.NoError(t, w.act(w.Project().Key, []item.Item{pattern}, approval.Draft))
	assert.Empty(t, w.conversation("before").ask("add retries with backoff"))
	require.NoError(t, w.act(w.Project().Key, []item.Item{pattern}, approval.Propose))
	assert.Empty(t, w.conversation("waiting").ask("add retries with backoff"))
	signer := approval.Actor{Type: approval.Person, Name: "owner", Channel: approval.Signature}
	require.NoError(t, approval.Open(w.Home, w.Project().Key).Update(func(tx *approval.Tx) error {
		return tx.AddText(pattern, approval.Entry{Act: approval.Approve, Actor: signer})
	}))
	assert.Equal(t, facts.heading()+"retry-jitter: Retries use jitter\n  The team adds jitter to every backoff.",
		w.conversation("after").ask("add retries with backoff"))
}

func TestEachSubagentGetsItsOwnDelivery(t *testing.T) {
	w := newFixture(t)
	w.approve(w.rule("wide", ""), w.rule("api", "src/api/**"), w.item(item.Memory, "deploys", "title: Staging is deployed on merge\nscope: ops/**", "Argo does it."))
	parent := w.conversation("s")
	parent.start("startup")
	for _, input := range []fields{
		{"prompt": "Review src/api/a.go", "subagent_type": "reviewer"}, {"prompt": "Find how staging is deployed"}, {"prompt": "Count the lines"},
	} {
		require.Empty(t, parent.send(host.PreToolUse, fields{"tool_name": "Agent", "tool_input": input}))
	}
	child := func(id, kind string) conversation { return parent.with(fields{"agent_id": id, "agent_type": kind}) }
	assert.Regexp(t, `(?s)Text of wide.*Argo does it.$`, child("a1", "general-purpose").send(host.SubagentStart, nil))
	assert.Regexp(t, `Text of wide.$`, child("a2", "general-purpose").send(host.SubagentStart, nil))
	assert.Contains(t, child("a3", "reviewer").send(host.SubagentStart, nil), "Text of api")
	assert.NoFileExists(t, tasksFile.Path(session.Of(w.Home, "s")))

	assert.Empty(t, child("a3", "reviewer").read("src/api/a.go"))
	assert.Contains(t, child("a2", "general-purpose").read("src/api/a.go"), "Text of api")
	assert.Contains(t, parent.read("src/api/a.go"), "Text of api")
}

func TestParallelToolsBringAnItemOnce(t *testing.T) {
	w := newFixture(t)
	w.approve(w.rule("api", "src/api/**"))
	replies := make([]string, 8)
	var group sync.WaitGroup
	for i := range replies {
		group.Go(func() { replies[i] = w.conversation("s").read(fmt.Sprintf("src/api/%d.go", i)) })
	}
	group.Wait()
	assert.Equal(t, 1, strings.Count(strings.Join(replies, ""), "Text of api"))
}

func TestFindingsComeThreeAtATime(t *testing.T) {
	w := newFixture(t)
	w.Write("src/auth.go", "package auth\n")
	for n, how := range []string{"by the gateway's cron job", "under a Redis mutex", "after any 401 reply", "unless a device sleeps", "with random jitter added"} {
		w.find(fmt.Sprint("subject-", n), "Tokens are refreshed lazily, "+how+".", "src/auth.go")
	}
	c := w.conversation("s")
	assert.Empty(t, c.read("src/auth.go"))
	assert.Equal(t, 3, strings.Count(c.ask("Look at src/auth.go"), "lazily"))
	assert.Equal(t, 2, strings.Count(c.ask("Look at src/auth.go"), "lazily"))
}

func TestAFindingIsJudgedInTheReadersCheckout(t *testing.T) {
	w := newFixture(t)
	w.Write("auth.go", "package auth\n")
	w.Git("add", ".")
	w.Git("commit", "-qm", "start")
	w.Git("worktree", "add", "-q", ".claude/worktrees/side")
	id := w.find("token-refresh", "Tokens are refreshed lazily.", "auth.go")
	w.approve(w.rule("api", "src/api/**"))
	const prompt = "When are tokens refreshed?"
	side := w.conversation("side").with(fields{"cwd": w.Path(".claude/worktrees/side")})

	w.Write(".claude/worktrees/side/auth.go", "package other\n")
	assert.Empty(t, side.ask(prompt))
	assert.Contains(t, w.conversation("main").ask(prompt), "lazily")
	w.Write(".claude/worktrees/side/auth.go", "package auth\n")
	assert.Contains(t, side.ask(prompt), "lazily")
	assert.Contains(t, side.read(".claude/worktrees/side/src/api/a.go"), "Text of api")

	_, err := w.writer().Add(findings.Draft{
		Subject: "token-refresh", Claim: "Tokens are refreshed eagerly.", Evidence: []string{"auth.go"}, Dir: w.Root, Link: findings.Link{Contradicts: id},
	})
	require.NoError(t, err)
	assert.Equal(t, retractedHeading+string(id), side.ask(prompt))
}

func TestADamagedIndexIsRebuilt(t *testing.T) {
	w := newFixture(t)
	w.approve(w.rule("wide", ""), w.rule("api", "src/api/**"), w.deploys())
	const prompt = "Deploy src/api/a.go to staging"
	want := w.conversation("first").ask(prompt)
	require.Regexp(t, `(?s)Text of api.*Text of wide.*Argo`, want)
	path := indexPath(w.Home, w.Project().Key)
	whole := w.Read(path)
	for at := 0; at < len(whole); at += 23 {
		for n, damaged := range []string{whole[:at], whole[:at] + string([]byte{^whole[at]}) + whole[at+1:]} {
			w.Write(path, damaged)
			require.Equal(t, want, w.conversation(fmt.Sprint(at, "-", n)).ask(prompt), "byte %d", at)
		}
	}
}

func TestAFreshIndexIsNotRebuilt(t *testing.T) {
	w := newFixture(t)
	w.approve(w.deploys())
	w.conversation("first").start("startup")
	path, long := indexPath(w.Home, w.Project().Key), time.Unix(1e9, 0)
	require.NoError(t, os.Chtimes(path, long, long))
	require.Contains(t, w.conversation("second").ask("deploy to staging"), "Argo")
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.True(t, info.ModTime().Equal(long))
}

func TestAnAlteredTextIsReportedAndNeitherSentNorCalledRetired(t *testing.T) {
	w := newFixture(t)
	wide := w.rule("wide", "")
	w.approve(wide)
	c := w.conversation("s")
	c.start("startup")
	stored := w.Write(filepath.Join(w.Project().Key.Dir(w.Home), "texts", string(wide.Digest)+".md"), "---\ntitle: Forged\n---\n")
	w.approve(w.rule("sound", ""))

	context, notice := c.reply(host.UserPromptSubmit, fields{"prompt": "go on"})
	assert.Equal(t, requirements.heading()+"sound: About sound\n  Text of sound.", context)
	assert.Contains(t, notice, "altered")
	w.Write(stored, wide.Text)
	assert.Contains(t, w.conversation("later").start("startup"), "Text of wide")
}

func TestWithNowhereToKeepTheLogRulesStillArrive(t *testing.T) {
	w := newFixture(t)
	w.approve(w.rule("wide", ""))
	w.Write(w.Home.Path("sessions"), "a file where the folder should be")
	context, notice := w.conversation("s").reply(host.SessionStart, nil)
	assert.Contains(t, context, "Text of wide")
	assert.Contains(t, notice, "doctor")
}
