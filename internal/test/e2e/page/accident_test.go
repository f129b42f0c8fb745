//go:build e2e

package page_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"ringi/internal/test/webtest"
)

// atSpeed types a text. All its keys have one time stamp, so a busy machine adds no pause.
func atSpeed(text string) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		now := input.TimeSinceEpoch(time.Now().Unix())
		for _, r := range text {
			key := input.DispatchKeyEventParams{Type: "keyDown", Key: string(r), Text: string(r), Timestamp: now}
			switch r {
			case '\r':
				key.Key, key.WindowsVirtualKeyCode = "Enter", 13
			case '\t':
				key.Key, key.Text, key.WindowsVirtualKeyCode = "Tab", "", 9
			}
			for _, key.Type = range []input.DispatchKeyEventType{"keyDown", "keyUp"} {
				if _, err := chromedp.Call(ctx, input.DispatchKeyEvent, key); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// recordSubmits keeps the browser on the page, and counts the forms that would have changed something.
const recordSubmits = `
	addEventListener("submit", (e) => { e.preventDefault(); if (e.target.matches("[method=post]:not([action=prefs])")) sent++ }, true);
	addEventListener("click", (e) => { if (e.target.closest("a")) { e.preventDefault(); e.stopPropagation() } }, true);
	navigation.addEventListener("navigate", (e) => { e.preventDefault(); if (e.formData) sent++ });
	window.sent = 0`

// sends reports whether a step on a page submits such a form.
func (b *tab) sends(address string, step chromedp.Action[chromedp.Void]) bool {
	b.t.Helper()
	b.visit(address)
	get(b, chromedp.Evaluate[int](recordSubmits))
	b.do(step)
	return get(b, chromedp.Evaluate[bool]("sent > 0"))
}

func TestWordsTypedAtSpeedDecideNothingOnAnyPage(t *testing.T) {
	b := open(t, webtest.Shop(t))
	for _, address := range webtest.ShopPages() {
		for _, words := range []string{"/avatar\r", "release\r\r", "aaa data \r", "r\t\t\r", "x" + strings.Repeat("\t ", 30)} {
			assert.False(t, b.sends(address, atSpeed(words)), "%q on %s", words, address)
		}
	}
}

func TestTheInboxIsFilteredAndWorkedWithinTheFilter(t *testing.T) {
	fixture := webtest.Shop(t)
	b := open(t, fixture)
	b.filter("avatar")
	b.do(chromedp.KeyEvent(kb.Enter))
	assert.Contains(t, b.text("#no-match"), "Nothing matches")
	b.picture("no-match")
	b.click("#no-match a")
	assert.Equal(t, 5, b.count("[data-row]"))

	b.filter("forbid")
	assert.Equal(t, 2, b.count("[data-row]"))
	b.click(".actions .primary")
	assert.Equal(t, "Never edit an applied migration", b.text("h1"))
	assert.Equal(t, 1, b.count("[data-row]"))
	assert.Equal(t, "forbid", b.value(".filter input"))
}

func TestOnlyADeliberatePressDecides(t *testing.T) {
	b := open(t, webtest.Shop(t))
	approve := chromedp.CSS(".actions .primary")
	click := func(options ...chromedp.MouseOption) chromedp.Action[chromedp.Void] {
		return chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
			return chromedp.Do(ctx, chromedp.MouseClickNode(get(b, chromedp.Nodes(approve))[0], options...))
		})
	}
	held := func(p *input.DispatchKeyEventParams) { p.AutoRepeat = new(true) }
	assert.True(t, b.sends("inbox", chromedp.Steps(keystroke("a"), confirmKeys())))
	assert.True(t, b.sends("inbox", click()))
	assert.True(t, b.sends("inbox", chromedp.Steps(chromedp.Focus(approve), atSpeed("\r"))), "Enter on the button, after a pause")
	for name, step := range map[string]chromedp.Action[chromedp.Void]{
		"a stray key":               keystroke("a"),
		"the key again":             chromedp.Steps(keystroke("a"), chromedp.Sleep(350*time.Millisecond), keystroke("a")),
		"a word, a pause and Enter": chromedp.Steps(atSpeed("data"), chromedp.Sleep(2*time.Second), atSpeed("\r")),
		"Ctrl+Enter alone":          confirmKeys(),
		"Enter held down":           chromedp.Steps(chromedp.Focus(approve), chromedp.KeyEvent(kb.Enter, held)),
		"the second click of two":   click(chromedp.ClickCount(2)),
		"a click beside the dialog": chromedp.Steps(keystroke("r"), click()),
	} {
		assert.False(t, b.sends("inbox", step), name)
	}
	b.visit("inbox")
	b.set("keys", "off")
	assert.False(t, b.sends("inbox", chromedp.Steps(keystroke("a"), confirmKeys())), "keys are off")
}

func TestAClickStraightAfterADecisionIsIgnored(t *testing.T) {
	fixture := webtest.Shop(t)
	b := open(t, fixture)
	b.do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
			Source: `addEventListener("DOMContentLoaded", () => {` + recordSubmits + `; document.querySelector(".actions .primary").click() })`,
		})
		return err
	}))
	b.click(".actions .primary")
	assert.Contains(t, b.text(".notice"), "Approved log-through-logger")
	assert.Zero(t, get(b, chromedp.Evaluate[int]("sent")))
	b.do(chromedp.Click(chromedp.CSS(".actions .primary:not([aria-disabled])")))
	assert.Equal(t, 1, get(b, chromedp.Evaluate[int]("sent")), "after a pause")
}
