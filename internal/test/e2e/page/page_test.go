//go:build e2e

package page_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/base/text"
	"ringi/internal/test/webtest"
)

func TestMarkupInEveryFieldStaysText(t *testing.T) {
	fixture, fieldsOf := webtest.WithMarkup(t)
	b := open(t, fixture)
	for page, fields := range fieldsOf {
		b.visit(page)
		assert.Zero(t, b.count(".injected"), page)
		assert.Contains(t, get(b, chromedp.Title()), "ringi", page)
		assert.Positive(t, b.count("main .unseen"), page)
		shown := get(b, chromedp.TextContent(chromedp.CSS("body")))
		assert.NotContains(t, shown, "\u202e", page)
		for _, field := range fields {
			assert.Contains(t, shown, field+text.Visible(webtest.Markup), page)
		}
	}

	// The editor gives the text back exactly.
	b.visit("edit?id=marked")
	assert.Zero(t, b.count(".injected"))
	b.follow(chromedp.Click(chromedp.CSS(".primary")))
	assert.Contains(t, b.text(".notice"), "unchanged")
}

func TestTheQueueIsWorkedFromTheKeyboard(t *testing.T) {
	fixture := webtest.Shop(t)
	b := open(t, fixture)

	b.press("j")
	assert.Equal(t, "Never edit an applied migration", b.text("h1"))
	b.press("k")
	b.follow(keystroke("a"), confirmKeys())
	assert.Contains(t, b.text(".notice"), "Approved log-through-logger")
	assert.Equal(t, 2, fixture.Record("log-through-logger").InForce().Number)

	// Letters typed into the reason are not shortcut keys.
	b.do(keystroke("r"), chromedp.WaitVisible(chromedp.CSS("#reason:focus")), chromedp.KeyEvent("a rare case"))
	b.follow(confirmKeys())
	assert.Equal(t, approval.Rejected, fixture.Record("keep-migrations").Latest().State)
	assert.Equal(t, "a rare case", fixture.Record("keep-migrations").Latest().Decision.Reason)

	check := confirmKeys()
	b.press("e")
	b.do(chromedp.SetValue(chromedp.CSS("textarea"), "---\ntitel: Mine\n---\n"))
	assert.Equal(t, http.StatusUnprocessableEntity, b.follow(chromedp.Focus(chromedp.CSS("textarea")), check))
	assert.Contains(t, b.text("[role=alert]"), "invoices.md:2:")
	assert.Equal(t, "---\ntitel: Mine\n---\n", get(b, chromedp.Value(chromedp.CSS("textarea"))))
	b.follow(chromedp.SetValue(chromedp.CSS("textarea"), "---\ntitle: Mine\n---\n"), chromedp.Focus(chromedp.CSS("textarea")), check)
	b.follow(keystroke("a"), confirmKeys())
	assert.Equal(t, "---\ntitle: Mine\n---\n", fixture.Read(".ringi/memories/invoices.md"))

	b.press("s")
	assert.Equal(t, "Lead with the conclusion", b.text("h1"))
	assert.NotNil(t, fixture.Record("release-notes").Pending())

	b.press("2")
	b.filter("SHARED keep")
	require.Equal(t, 1, b.count("[data-row]"))
	b.follow(chromedp.Click(chromedp.CSS("[data-row] .button")))
	b.follow(chromedp.Click(chromedp.CSS(".danger")))
	assert.Nil(t, fixture.Record("no-force-push").InForce())
}

// A project's own development server is on another port of the same host, and an agent writes what it serves.
func TestAPageOnAnotherPortGetsNoCookieAndDecidesNothing(t *testing.T) {
	fixture := webtest.Shop(t)
	b := open(t, fixture)
	fields := get(b, chromedp.InnerHTML(chromedp.CSS("form.actions")))
	decide, err := b.home.Parse("decide")
	require.NoError(t, err)
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Empty(t, r.Header.Get("Cookie"))
		fmt.Fprintf(w, `<html><form method="post" action="%s">%s</form>`, decide, fields)
	}))
	t.Cleanup(other.Close)

	b.visit(other.URL)
	assert.Equal(t, http.StatusForbidden, b.follow(chromedp.Click(chromedp.CSS(".primary"))))
	assert.NotNil(t, fixture.Record("log-through-logger").Pending())
}
