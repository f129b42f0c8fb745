//go:build e2e

package page_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/item"
	"ringi/internal/test/webtest"
	"ringi/internal/ui/inbox"
)

func TestAnEditOutlastsAConflictALanguageAndAStoppedCommand(t *testing.T) {
	fixture := webtest.New(t)
	fixture.Propose(item.Rule, "logger", webtest.LoggerRule("print"), "The agent's own reason")
	b := open(t, fixture)
	b.press("e")
	b.do(chromedp.Focus(chromedp.CSS("textarea")), chromedp.KeyEvent("Mine."))
	mine := b.value("textarea")
	assert.Contains(t, mine, "Mine.")

	b.set("language", "ja")
	assert.Equal(t, mine, b.value("textarea"))
	fixture.Propose(item.Rule, "logger", webtest.LoggerRule("theirs"), "The agent's own reason")
	assert.Equal(t, http.StatusUnprocessableEntity, b.click(".primary"))
	assert.Equal(t, mine, b.value("textarea"))
	b.picture("ja-edit-conflict")
	b.set("language", "en")
	assert.Equal(t, mine, b.value("textarea"))

	fixture.Stop()
	b.await("#stopped")
	b.reopen(fixture.Serve())
	assert.Contains(t, b.text(".detail"), "You have an unfinished edit")
	b.press("e")
	assert.Equal(t, mine, b.value("textarea"))
	b.click(".primary")
	require.Contains(t, b.text(".byline"), "Proposed by tester")
	assert.NotContains(t, b.text(".detail"), "own reason")
	assert.NotContains(t, b.text(".detail"), "unfinished edit")
	b.click(".actions .primary")
	assert.Equal(t, mine, fixture.Read(".ringi/rules/logger.md"))
}

func TestAReasonOutlastsAConflictALanguageAndAStoppedCommand(t *testing.T) {
	const reason = "Too wide for us"
	fixture := webtest.New(t)
	fixture.Propose(item.Rule, "logger", webtest.LoggerRule("print"), "")
	b := open(t, fixture)
	b.do(keystroke("r"), chromedp.KeyEvent(reason))
	fixture.Propose(item.Rule, "logger", webtest.LoggerRule("theirs"), "")
	assert.Equal(t, http.StatusConflict, b.follow(confirmKeys()))
	assert.Contains(t, b.text("main"), "Your reason is kept: "+reason)
	b.set("language", "ja")
	assert.Equal(t, reason, b.value("#reason"))

	fixture.Stop()
	b.reopen(fixture.Serve())
	b.follow(keystroke("r"), confirmKeys())
	assert.Equal(t, approval.Rejected, fixture.Record("logger").Latest().State)
	assert.Equal(t, reason, fixture.Record("logger").Latest().Decision.Reason)
	b.click(".undo")
	assert.Empty(t, b.value("[name=reason]"), "it was sent")
}

func TestThePageSaysThatTheCommandHasStoppedAndKeepsWhatIsTyped(t *testing.T) {
	fixture := webtest.Shop(t)
	b := open(t, fixture)
	b.set("language", "ja")
	b.visit("edit?id=invoices")
	fixture.Stop()
	b.do(chromedp.SendKeys(chromedp.CSS("textarea"), "late"), confirmKeys(), chromedp.Click(chromedp.CSS(".bar nav a")))
	b.await("#stopped")
	b.await("#typed-kept")
	assert.Regexp(t, fmt.Sprintf(`(?s)停止.*ringi review --web --port %d`, b.server.Port()), b.text("#stopped"))
	assert.Contains(t, b.text("#stopped"), fixture.Root)
	assert.Contains(t, b.value("textarea"), "late")
	b.picture("ja-stopped")

	typed := b.value("textarea")
	b.reopen(fixture.ServeOn(b.server.Port()))
	require.Eventually(t, func() bool {
		kept, _ := inbox.EditOf(fixture.Home, fixture.Record("invoices"), fixture.Record("invoices").Pending().Digest).Load()
		return kept == typed
	}, time.Minute, 50*time.Millisecond)
}

func TestThePageSaysThatANewerLinkWasOpened(t *testing.T) {
	b := open(t, webtest.Shop(t))
	response, err := http.Get(b.server.Link())
	if assert.NoError(t, err) {
		response.Body.Close()
	}
	b.await("#signed-out")
	assert.Equal(t, http.StatusForbidden, b.follow(chromedp.Reload()))
	assert.Contains(t, b.text("main"), "For a new link, press Enter")
}
