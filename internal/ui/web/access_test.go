package web_test

import (
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/item"
	"ringi/internal/test/webtest"
	"ringi/internal/ui/web"
)

func oneWaiting(t *testing.T) *webtest.Fixture {
	s := webtest.New(t)
	s.Propose(item.Rule, "logger", webtest.LoggerRule("print"), "")
	return s
}

func TestALinkOpensThePageOnce(t *testing.T) {
	s := oneWaiting(t)
	page := s.Serve()
	link := page.Link()
	assert.Regexp(t, `^http://127\.0\.0\.1:\d+/\?token=\w{26,}$`, link)
	bare, _, _ := strings.Cut(link, "?")
	for _, wrong := range []string{bare, bare + "?token=", link + "A", link[:len(link)-1]} {
		assert.Equal(t, http.StatusForbidden, newClient(t).get(wrong).status, wrong)
	}
	assert.Equal(t, http.StatusForbidden, newClient(t).get(link, header("Sec-Purpose", "prefetch")).status)
	assert.Equal(t, http.StatusForbidden, newClient(t).send(http.MethodHead, link, nil, nil).status)
	assert.Equal(t, link, page.Link(), "none of these spent it")

	var admitted atomic.Int32
	var browsers sync.WaitGroup
	for range 8 {
		browsers.Go(func() {
			if newClient(t).get(link).status == http.StatusOK {
				admitted.Add(1)
			}
		})
	}
	browsers.Wait()
	assert.EqualValues(t, 1, admitted.Load())
	assert.Len(t, s.Notifications(), 1)
	assert.Equal(t, http.StatusForbidden, newClient(t).get(bare+"?token=").status, "a spent token is not the empty one")
}

func TestALinkExpires(t *testing.T) {
	s := oneWaiting(t)
	start := s.Home.Now()
	var minutes atomic.Int64
	s.Home.Now = func() time.Time { return start.Add(time.Duration(minutes.Load()) * time.Minute) }
	page := s.Serve()
	link := page.Link()
	minutes.Store(10)
	assert.Contains(t, newClient(t).get(link).text(), "too old")
	assert.NotEqual(t, link, page.Link())
	minutes.Store(19)
	signIn(t, page)
}

func TestANewLinkEndsTheOldSession(t *testing.T) {
	page := oneWaiting(t).Serve()
	first, second := signIn(t, page), signIn(t, page)
	assert.Equal(t, http.StatusForbidden, first.get("inbox").status)
	assert.Equal(t, http.StatusOK, second.get("inbox").status)
}

func TestTheCookieIsNotSentToOtherLocalServers(t *testing.T) {
	c := newClient(t)
	c.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	exchanged := c.get(oneWaiting(t).Serve().Link())
	cookie, err := http.ParseSetCookie(exchanged.header.Get("Set-Cookie"))
	require.NoError(t, err)
	assert.Regexp(t, `^/\w{26,}/$`, cookie.Path)
	assert.Equal(t, cookie.Path+"inbox", exchanged.header.Get("Location"))
	assert.NotContains(t, cookie.Path, cookie.Value)
	assert.True(t, cookie.HttpOnly)
	assert.Equal(t, http.SameSiteStrictMode, cookie.SameSite)
}

func TestEachAccessCheckStopsADecision(t *testing.T) {
	s := oneWaiting(t)
	c := signIn(t, s.Serve())
	form := c.get("inbox").form("act", "approve")
	cookie := c.Jar.Cookies(c.home)[0].String()
	host := func(name string) func(*http.Request) { return func(r *http.Request) { r.Host = name } }
	bare := newClient(t)
	bare.home = c.home

	for name, change := range map[string]func(*http.Request){
		"no cookie":          header("Cookie", ""),
		"an empty cookie":    header("Cookie", "ringi="),
		"the path as cookie": header("Cookie", "ringi="+strings.Trim(path.Dir(c.home.Path), "/")),
		"another path":       func(r *http.Request) { r.URL.Path = "/guess/" + path.Base(r.URL.Path) },
		"a rebound name":     host("rebound.example:" + c.home.Port()),
		"localhost":          host("localhost:" + c.home.Port()),
		"no port":            host("127.0.0.1"),
		"another site":       header("Origin", "http://site.example"),
		"another port":       header("Origin", "http://127.0.0.1:1"),
		"a longer origin":    header("Origin", c.origin()+".example"),
		"an opaque origin":   header("Origin", "null"),
		"a same-site fetch":  header("Sec-Fetch-Site", "same-site"),
		"a cross-site fetch": header("Sec-Fetch-Site", "cross-site"),
	} {
		assert.Equal(t, http.StatusForbidden, bare.post("decide", form, header("Cookie", cookie), change).status, name)
		read := bare.get("inbox", header("Cookie", cookie), change)
		assert.Equal(t, http.StatusForbidden, read.status, name)
		assert.NotRegexp(t, "logger|tester|"+path.Dir(c.home.Path), read.body, name)
	}
	assert.Equal(t, http.StatusForbidden, c.post("decide", form, header("Origin", "")).status, "no origin")
	assert.Equal(t, http.StatusNotFound, c.get("decide?"+form.Encode()).status)
	assert.Equal(t, http.StatusBadRequest, c.post("decide?"+form.Encode(), nil).status)
	for field, value := range map[string]string{"digest": "", "kind": "law", "act": "erase", "reason": strings.Repeat("x", 1<<20)} {
		assert.Equal(t, http.StatusBadRequest, c.post("decide", c.get("inbox").form("act", "approve", field, value)).status, field)
	}
	require.Nil(t, s.Record("logger").InForce())

	// With nothing changed, the same request counts, even behind a cookie that another port has set.
	bare.post("decide", form, header("Cookie", "ringi=other; "+cookie))
	assert.NotNil(t, s.Record("logger").InForce())
}

func TestEveryAnswerCarriesThePolicy(t *testing.T) {
	c := signIn(t, oneWaiting(t).Serve())
	for page, status := range map[string]int{
		"inbox": 200, "/assets/page.js": 200, "/assets/page.css": 200, "item?id=none": 404, "nothing": 404, "/assets/": 403, "/": 403, "/pages/inbox.html": 403,
	} {
		got := c.get(page)
		assert.Equal(t, status, got.status, page)
		assert.Regexp(t, `^default-src 'none';.*form-action 'self';.*frame-ancestors 'none'`, got.header.Get("Content-Security-Policy"), page)
		assert.NotRegexp(t, `unsafe|\*|:`, got.header.Get("Content-Security-Policy"), page)
		assert.Equal(t, "no-store", got.header.Get("Cache-Control"), page)
		assert.Equal(t, "nosniff", got.header.Get("X-Content-Type-Options"), page)
		assert.Equal(t, "same-origin", got.header.Get("Referrer-Policy"), page)
	}
}

func TestPreferencesLeadBackOnlyToThePage(t *testing.T) {
	c := signIn(t, oneWaiting(t).Serve())
	c.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	for _, back := range []string{"//site.example", "http://site.example", "../x", ""} {
		assert.Equal(t, http.StatusBadRequest, c.post("prefs", url.Values{"back": {back}}).status, back)
	}
	got := c.post("prefs", c.get("history?page=1").form("language", "ja", "theme", "dark"))
	assert.Equal(t, path.Dir(c.home.Path)+"/history?page=1", got.header.Get("Location"))
	assert.Contains(t, c.get("inbox").body, `<html lang="ja" data-theme="dark">`)
}

func TestAPortInUseIsExplained(t *testing.T) {
	s := oneWaiting(t)
	port, err := strconv.ParseUint(signIn(t, s.Serve()).home.Port(), 10, 16)
	require.NoError(t, err)
	_, err = web.Listen(s.Home, s.Root, uint16(port), nil)
	assert.ErrorContains(t, err, "choose another --port")
}
