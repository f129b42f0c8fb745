package web_test

import (
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/item"
	"ringi/internal/knowledge/findings"
	"ringi/internal/test/webtest"
)

func TestADecisionLeadsToTheNextProposal(t *testing.T) {
	s := webtest.Shop(t)
	c := signIn(t, s.Serve())
	next := c.post("decide", c.get("inbox?id=keep-migrations").form("act", "approve"))
	assert.Contains(t, next.text(), "Approved keep-migrations")
	assert.Equal(t, "invoices", next.form().Get("id"))
	assert.Equal(t, approval.Actor{Type: approval.Person, Name: "tester", Channel: approval.Web}, s.Record("keep-migrations").InForce().Decision.Actor)
	assert.FileExists(t, s.Path(".ringi/rules/keep-migrations.md"))
	assert.Contains(t, s.Notifications()[1], "Approved keep-migrations")
	assert.NotContains(t, c.get("inbox").text(), "Approved keep-migrations", "a notice is shown once")

	c.post("decide", next.form("act", "reject", "reason", "古い"))
	assert.Equal(t, approval.Rejected, s.Record("invoices").Latest().State)
	assert.Equal(t, "古い", s.Record("invoices").Latest().Decision.Reason)

	first := c.post("decide", c.get("inbox?id=pref-brief&personal=true").form("act", "approve"))
	assert.NotNil(t, s.Record("pref-brief").InForce())
	assert.Equal(t, "log-through-logger", first.form().Get("id"), "after the last comes what was skipped")
}

func TestOnlyWhatWasShownIsDecided(t *testing.T) {
	const file = ".ringi/rules/logger.md"
	for name, meanwhile := range map[string]func(*webtest.Fixture){
		"another proposal": func(s *webtest.Fixture) { s.Propose(item.Rule, "logger", webtest.LoggerRule("other"), "") },
		"its file changes": func(s *webtest.Fixture) { s.Write(file, webtest.LoggerRule("other")) },
		"it is rejected":   func(s *webtest.Fixture) { s.Decide(approval.Reject, "logger", "") },
		"its base goes":    func(s *webtest.Fixture) { s.Decide(approval.Retire, "logger", "") },
	} {
		t.Run(name, func(t *testing.T) {
			s := oneWaiting(t)
			s.Decide(approval.Approve, "logger", "")
			s.Write(file, webtest.LoggerRule("shown"))
			c := signIn(t, s.Serve())
			form := c.get("inbox").form("act", "approve")
			require.EqualValues(t, item.DigestOf(webtest.LoggerRule("shown")), form.Get("digest"))
			meanwhile(s)
			got := c.post("decide", form)
			assert.Equal(t, http.StatusConflict, got.status)
			assert.Contains(t, got.text(), "has changed")
			for _, v := range s.Record("logger").Versions[1:] {
				assert.False(t, v.EverApproved)
			}
		})
	}
}

func TestAnEditIsCheckedShownAndThenApproved(t *testing.T) {
	s := oneWaiting(t)
	c := signIn(t, s.Serve())
	editor := c.get("edit?id=logger")
	assert.Contains(t, c.post("edit", editor.form("text", webtest.LoggerRule("print"))).text(), "unchanged")

	refused := c.post("edit", editor.form("text", webtest.LoggerRule("mine(")))
	assert.Equal(t, http.StatusUnprocessableEntity, refused.status)
	assert.Regexp(t, `logger.md:5: .* content: 'mine\('`, refused.text())
	assert.Len(t, s.Record("logger").Versions, 1)

	s.Propose(item.Rule, "logger", webtest.LoggerRule("theirs"), "")
	mine := strings.ReplaceAll(webtest.LoggerRule("mine"), "\n", "\r\n")
	refused = c.post("edit", refused.form("text", mine))
	assert.Regexp(t, `not seen.*The proposal has changed.*'theirs'.*'mine'`, refused.text())

	shown := c.post("edit", refused.form("text", mine))
	assert.Regexp(t, `Proposed by tester.*'mine'`, shown.text())
	assert.Nil(t, s.Record("logger").InForce())
	c.post("decide", shown.form("act", "approve"))
	assert.Equal(t, webtest.LoggerRule("mine"), s.Read(".ringi/rules/logger.md"))

	late := c.post("edit", editor.form("text", webtest.LoggerRule("late")))
	assert.Contains(t, late.text(), "'late'", "an edit of what no longer waits is not lost")
	assert.Nil(t, s.Record("logger").Pending())
}

func TestAnEditStaysInItsLedgerAndFolder(t *testing.T) {
	s := webtest.Shop(t)
	c := signIn(t, s.Serve())
	c.post("edit", c.get("edit?id=pref-brief&personal=true").form("text", "---\ntitle: Be brief\n---\n"))
	assert.True(t, s.Record("pref-brief").Personal())
	assert.Equal(t, 2, s.Record("pref-brief").Pending().Number)

	agent := s.Record("release-notes")
	it, err := s.Workspace().Read(agent, agent.Pending())
	require.NoError(t, err)
	editor := c.get("edit?id=release-notes")
	assert.Contains(t, c.post("edit", editor.form("text", strings.Replace(it.Text, "Grep", "Bash", 1))).text(), `"Bash" is not allowed`)
	c.post("decide", c.post("edit", editor.form("text", it.Text+"Be brief.\n")).form("act", "approve"))
	assert.Equal(t, it.Text+"Be brief.\n", s.Read(".claude/agents/release-notes.md"))
}

func TestWhatCannotBeApprovedCanBeRejected(t *testing.T) {
	s := webtest.Shop(t)
	require.NoError(t, os.Remove(s.Path(".claude/settings.local.json")))
	c := signIn(t, s.Serve())
	shown := c.get("inbox?id=release-notes")
	assert.Contains(t, shown.text(), "It cannot be approved as it is")
	assert.NotContains(t, shown.body, `value="approve"`)
	assert.Equal(t, http.StatusConflict, c.post("decide", shown.form("act", "approve")).status)
	c.post("decide", shown.form("act", "reject"))
	assert.Equal(t, approval.Rejected, s.Record("release-notes").Latest().State)
}

func TestRetireAndRevert(t *testing.T) {
	s := webtest.Shop(t)
	c := signIn(t, s.Serve())
	retire := c.get("retire?id=staging").form("act", "retire")
	assert.Contains(t, c.get("history").body, `href="revert?id=staging&amp;version=1"`)
	c.post("decide", c.get("revert?id=staging&version=1").form("act", "revert"))
	assert.Contains(t, s.Read(".ringi/memories/staging.md"), "02:00")

	assert.Equal(t, http.StatusConflict, c.post("decide", retire).status, "that form showed version 2")
	assert.Contains(t, c.post("decide", c.get("retire?id=staging").form("act", "retire")).text(), "This text is not in force")
	assert.Nil(t, s.Record("staging").InForce())
	assert.NotContains(t, c.get("in-force").text(), "staging")
	assert.Equal(t, http.StatusNotFound, c.get("retire?id=staging").status)
}

func TestWithdrawingAFindingEndsAContradiction(t *testing.T) {
	s := webtest.New(t)
	s.Write("a.go", "package a\n")
	first := s.Find("size", "It is small.", "a.go", findings.Link{})
	second := s.Find("size", "It is large.", "a.go", findings.Link{Contradicts: first})
	c := signIn(t, s.Serve())
	assert.Contains(t, c.get("findings").text(), "Withheld 2")
	assert.Regexp(t, `Delivered 1 .*small.*No longer in use 1 .*large`, c.post("findings", url.Values{"withdraw": {string(second)}}).text())
	assert.Contains(t, c.post("findings", url.Values{"restore": {string(second)}}).text(), "Withheld 2")
	assert.Contains(t, c.post("findings", url.Values{"withdraw": {"f-none"}}).text(), "there is no finding")
}

func TestUnsentTextIsKeptWithoutSecretsAndOnlyForAKnownVersion(t *testing.T) {
	s := oneWaiting(t)
	c := signIn(t, s.Serve())
	editor := c.get("edit?id=logger")
	for field, value := range map[string]string{"id": "../logger", "digest": "../x", "personal": "true"} {
		assert.Equal(t, http.StatusBadRequest, c.post("unsent", editor.form("text", "mine", field, value)).status, field)
	}
	assert.NoDirExists(t, s.Home.Path("edits"))

	c.post("unsent", editor.form("text", "half done, password=correct-horse-9"))
	assert.Contains(t, c.get("edit?id=logger").text(), "half done, password=[masked]")
	assert.Contains(t, c.get("inbox").text(), "You have an unfinished edit")
	s.Decide(approval.Approve, "logger", "")
	assert.Regexp(t, "no longer waits.*half done", c.get("edit?id=logger").text())
	c.post("edit", c.get("edit?id=logger").form("discard", ""))
	assert.Equal(t, http.StatusNotFound, c.get("edit?id=logger").status)
}
