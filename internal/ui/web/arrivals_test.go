package web_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"ringi/internal/knowledge/delivery"
	"ringi/internal/test/testenv"
	"ringi/internal/test/webtest"
)

func TestThePageMarksWhatNeverArrives(t *testing.T) {
	s := webtest.Shop(t)
	c := signIn(t, s.Serve())
	assert.NotContains(t, c.get("in-force").text(), "never arrived", "no session has run yet")

	prompt := fmt.Sprintf(`{"hook_event_name":"UserPromptSubmit","session_id":"s","cwd":%q,"prompt":"hello"}`, s.Root)
	testenv.RunHook(delivery.Hook(), prompt, s.Home.Env)
	page := c.get("in-force").text()
	assert.Regexp(t, `never arrived sessions: 0 of 1`, page)
	assert.Regexp(t, `no-force-push .{0,60} sessions: 1 of 1`, page)
	assert.Contains(t, page, "say under on when it applies")
}
