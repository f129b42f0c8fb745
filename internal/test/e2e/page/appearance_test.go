//go:build e2e

package page_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/item"
	"ringi/internal/test/webtest"
)

var pictures = flag.String("pictures", "", "a `folder` in which to save a screenshot of each page")

// unnamed lists the controls for which a screen reader would have no name.
const unnamed = `[...document.querySelectorAll("a, button, input:not([type=hidden]), textarea")]
	.filter((e) => !e.ariaLabel && !e.labels?.length && !(e.matches("a, button") && e.textContent.trim()))
	.map((e) => e.outerHTML)`

func TestEveryPageFitsItsWindow(t *testing.T) {
	fixture := webtest.Shop(t)
	fixture.FoundTeam("shop", "second-tester", "Run the migrations before the tests")
	fixture.Enact(item.Memory, "releases", "---\ntitle: Releases go out on Tuesdays\n---\n")
	fixture.AddTroubledAgents()
	b := open(t, fixture)
	language := "en"
	for _, look := range []struct {
		theme, language, background string
		width                       int64
	}{
		{"light", "en", "rgb(246, 244, 239)", 1280},
		{"dark", "en", "rgb(20, 22, 26)", 360},
		{"dark", "ja", "rgb(20, 22, 26)", 1280},
		{"light", "ja", "rgb(246, 244, 239)", 360},
	} {
		b.set("theme", look.theme)
		if look.language != language {
			language = look.language
			b.set("language", language)
		}
		b.do(chromedp.EmulateViewport(look.width, 840))
		for _, page := range webtest.ShopPages() {
			name := fmt.Sprintf("%s-%s-%d-%s", look.theme, look.language, look.width, strings.NewReplacer("?id=", "-", "&", "-", "=", "-").Replace(page))
			b.visit(page)
			assert.Equal(t, 1, b.count("html[lang="+language+"] main h1"), name)
			assert.Equal(t, look.background, get(b, chromedp.Evaluate[string]("getComputedStyle(document.body).backgroundColor")), name)
			assert.LessOrEqual(t, get(b, chromedp.Evaluate[int64]("document.documentElement.scrollWidth")), look.width, name)
			assert.Empty(t, get(b, chromedp.Evaluate[[]string](unnamed)), name)
			b.picture(name)
		}
		prefix := fmt.Sprintf("%s-%s-%d-", look.theme, look.language, look.width)
		for key, dialog := range map[string]string{"a": "approve", "r": "reject", "?": "settings"} {
			b.visit("inbox")
			b.do(keystroke(key))
			assert.Equal(t, 1, b.count("#"+dialog+":popover-open"), prefix)
			b.picture(prefix + dialog)
			b.do(chromedp.KeyEvent(kb.Escape))
		}
	}
}

// picture saves a screenshot, if they are wanted.
func (b *tab) picture(name string) {
	if *pictures != "" {
		require.NoError(b.t, os.WriteFile(filepath.Join(*pictures, name+".png"), get(b, chromedp.FullScreenshot(100)), 0o600))
	}
}
