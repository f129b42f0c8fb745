//go:build e2e

// Package page_test tries the page of `ringi review --web` in headless Chromium.
package page_test

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/test/webtest"
	"ringi/internal/ui/web"
)

// A tab is a browser that has followed the page's link.
type tab struct {
	t      *testing.T
	ctx    context.Context
	server *web.Server
	home   *url.URL

	mu                   sync.Mutex
	requests, complaints []string
}

// open fails the test, at its end, if the page broke its own policy, threw, or asked anything of another address.
func open(t *testing.T, fixture *webtest.Fixture) *tab {
	server := fixture.Serve()
	link := server.Link()
	b := &tab{t: t, server: server}
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), options(t)...)
	t.Cleanup(cancel)
	b.ctx, cancel = chromedp.NewContext(ctx, chromedp.WithListener(b.recordEvent))
	t.Cleanup(cancel)

	require.NoError(t, chromedp.Do(b.ctx, chromedp.Navigate(link))) // the browser lives as long as the context that starts it
	home, err := url.Parse(get(b, chromedp.Location()))
	require.NoError(t, err)
	b.home = home
	t.Cleanup(func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		assert.Empty(t, b.complaints)
		assert.Contains(t, b.requests, "http://"+home.Host+"/assets/page.js")
		assert.Empty(t, slices.DeleteFunc(b.requests, func(address string) bool { return strings.HasPrefix(address, "http://127.0.0.1:") }))
	})
	return b
}

func options(t *testing.T) []chromedp.ExecAllocatorOption {
	program, err := exec.LookPath("chromium")
	require.NoError(t, err, "these tests need chromium on the PATH")
	own := t.TempDir()
	all := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(program), chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun, chromedp.WindowSize(1280, 800),
		chromedp.Env("HOME="+own, "XDG_CONFIG_HOME="+own, "XDG_CACHE_HOME="+own), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	}
	for _, off := range []string{"quic", "background-networking", "component-update", "sync", "dev-shm-usage"} {
		all = append(all, chromedp.Flag("disable-"+off, true))
	}
	// Stop the browser's own background requests.
	return append(all, chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
}

func (b *tab) recordEvent(event any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		b.requests = append(b.requests, e.Request.URL)
	case *runtime.EventExceptionThrown:
		b.complaints = append(b.complaints, fmt.Sprint(e.ExceptionDetails))
	case *page.EventJavascriptDialogOpening: // leave the page, whatever is unsaved
		go func() {
			_ = chromedp.Do(b.ctx, chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
				_, err := chromedp.Call(ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
				return err
			}))
		}()
	case *log.EventEntryAdded:
		if e.Entry.Source == "security" {
			b.complaints = append(b.complaints, e.Entry.Text)
		}
	}
}

// waitLimit bounds each step, so that a test which hangs names the step.
func (b *tab) waitLimit() context.Context {
	ctx, cancel := context.WithTimeout(b.ctx, 2*time.Minute)
	b.t.Cleanup(cancel)
	return ctx
}

// keystroke is a key as a keyboard sends it. KeyEvent would type its character even where the page has taken the key.
func keystroke(key string) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: key, Text: key})
		return err
	})
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	require.NoError(b.t, chromedp.Do(b.waitLimit(), steps...))
}

func get[T any](b *tab, action chromedp.Action[T]) T {
	b.t.Helper()
	value, err := chromedp.Run(b.waitLimit(), action)
	require.NoError(b.t, err)
	return value
}

// follow does something that loads another page, and returns that page's status.
func (b *tab) follow(steps ...chromedp.Action[chromedp.Void]) int {
	b.t.Helper()
	response, err := chromedp.RunResponse(b.waitLimit(), steps...)
	require.NoError(b.t, err)
	return int(response.Status)
}

func (b *tab) visit(name string) {
	b.t.Helper()
	address, err := b.home.Parse(name)
	require.NoError(b.t, err)
	require.Equal(b.t, 200, b.follow(chromedp.Navigate(address.String())), name)
}

func (b *tab) press(key string) int {
	b.t.Helper()
	return b.follow(keystroke(key))
}

// text is what a reader sees in the first element that a selector matches.
func (b *tab) text(selector string) string {
	b.t.Helper()
	return get(b, chromedp.Evaluate[string](fmt.Sprintf("document.querySelector(%q).innerText", selector)))
}

func (b *tab) count(selector string) int {
	b.t.Helper()
	return get(b, chromedp.Evaluate[int](fmt.Sprintf("document.querySelectorAll(%q).length", selector)))
}

// set chooses a preference as its button does.
func (b *tab) set(name, value string) {
	b.t.Helper()
	if name != "language" {
		b.do(chromedp.Click(chromedp.CSS("[popovertarget=settings]")))
	}
	b.follow(chromedp.Click(chromedp.CSS(fmt.Sprintf("button[name=%s][value=%s]", name, value))))
}

// confirmKeys is Ctrl+Enter.
func confirmKeys() chromedp.Action[chromedp.Void] {
	return chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierCtrl))
}

func (b *tab) await(selector string) {
	b.t.Helper()
	b.do(chromedp.WaitVisible(chromedp.CSS(selector)))
}

// click presses a link or a button once it is on, and returns the status of the page that follows.
func (b *tab) click(selector string) int {
	b.t.Helper()
	return b.follow(chromedp.Click(chromedp.CSS(selector + ":not([aria-disabled])")))
}

// filter types words into an empty filter, and waits for their results.
func (b *tab) filter(words string) {
	b.t.Helper()
	b.do(keystroke("/"), chromedp.KeyEvent(words))
	b.do(chromedp.WaitReady(chromedp.CSS(fmt.Sprintf(`[name=back][value$="?q=%s"]`, url.QueryEscape(words)))))
}

func (b *tab) value(selector string) string {
	b.t.Helper()
	return get(b, chromedp.Evaluate[string](fmt.Sprintf("document.querySelector(%q).value", selector)))
}

// reopen follows a link of the command that has been started again.
func (b *tab) reopen(server *web.Server) {
	b.t.Helper()
	b.server = server
	b.follow(chromedp.Navigate(b.server.Link()))
	home, err := url.Parse(get(b, chromedp.Location()))
	require.NoError(b.t, err)
	b.home = home
}
