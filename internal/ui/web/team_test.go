package web_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"ringi/internal/item"
	"ringi/internal/test/webtest"
)

func TestAnOwnerSignsAndAMemberOnlyReads(t *testing.T) {
	s := oneWaiting(t)
	stepDown := s.FoundTeam("shop", "second-tester", "Run the migrations before the tests")
	c := signIn(t, s.Serve())

	rule := c.get("inbox")
	assert.Contains(t, rule.text(), `for the team "shop", signed with your key`)
	pattern := c.post("decide", rule.form("act", "approve"))
	assert.Contains(t, pattern.text(), "Signed for the team")
	assert.Regexp(t, `Evidence .*second-tester: correction .*Run the migrations`, pattern.text())
	assert.Regexp(t, `Your role: owner .*Log through the logger Signed by tester.*second-tester member.*It waits for an owner or admin`, c.get("team").text())

	stepDown()
	readOnly := c.get("inbox")
	assert.Equal(t, http.StatusOK, readOnly.status)
	assert.Regexp(t, `only an owner or admin.*Run the migrations`, readOnly.text())
	assert.NotRegexp(t, `data-key="[are]"`, readOnly.body)
	assert.Equal(t, http.StatusConflict, c.post("decide", pattern.form("act", "approve")).status)
	assert.Contains(t, c.get("retire?id=logger").text(), "only an owner or admin")

	s.Propose(item.Rule, "logger", webtest.LoggerRule("other"), "")
	change := c.get("inbox?id=logger")
	assert.NotContains(t, change.body, `value="approve"`)
	assert.Contains(t, c.post("decide", change.form("act", "reject")).text(), "Rejected logger")
	assert.NotNil(t, s.Record("logger").InForce())

	s.Propose(item.Rule, "mine", webtest.LoggerRule("mine"), "")
	assert.Contains(t, c.get("inbox?id=mine").text(), "for you alone")
}
