package web

import (
	"crypto/rand"
	"crypto/subtle"
	"net/http"
	"strings"
	"time"

	"ringi/internal/base/lang"
)

const (
	linkLife   = 10 * time.Minute
	cookieName = "ringi"
	maxForm    = 1 << 20 // the largest item, percent-encoded, fits

	policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; form-action 'self'; " +
		"base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)

// A secret is random text that a request must know. The zero value matches nothing.
type secret string

func newSecret() secret { return secret(rand.Text()) }

func (s secret) is(given string) bool {
	return s != "" && subtle.ConstantTimeCompare([]byte(s), []byte(given)) == 1
}

// A link lets one browser in, once.
type link struct {
	token   secret
	expires time.Time
}

// A session has two halves, because each alone leaks. A browser sends cookies to every port of a
// host, so the cookie is confined to a path that no other server knows; the path, which stays
// in the browser's history, is useless without the cookie.
type session struct{ path, cookie secret }

// Link is an address that opens the page once, within ten minutes. It is a new one if the last is spent.
func (c *Console) Link() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.home.Now().Before(c.link.expires) {
		c.link.token = newSecret()
	}
	c.link.expires = c.home.Now().Add(linkLife)
	return c.origin() + "/?token=" + string(c.link.token)
}

func (c *Console) host() string   { return strings.TrimSuffix(c.listener.Addr().String(), ":80") }
func (c *Console) origin() string { return "http://" + c.host() }

// admit stands before everything that is served.
func (c *Console) admit(w http.ResponseWriter, r *http.Request) {
	for name, value := range map[string]string{
		"Content-Security-Policy": policy, "X-Content-Type-Options": "nosniff", "X-Frame-Options": "DENY",
		"Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Resource-Policy": "same-origin", "Cache-Control": "no-store",
		"Referrer-Policy": "same-origin", // under no-referrer, our own forms would name no origin
	} {
		w.Header().Set(name, value)
	}
	r.Body = http.MaxBytesReader(w, r.Body, maxForm)
	switch {
	case r.Host != c.host():
		// Another name for this address may be a site that rebound its DNS to it.
		c.refuse(w, lang.Msg("This is not the address that ringi gave."))
	case !c.fromOwnPage(r):
		c.refuse(w, lang.Msg("This request did not come from ringi's own page."))
	case r.URL.Path == "/" && r.Method == http.MethodGet:
		c.exchange(w, r)
	case strings.HasPrefix(r.URL.Path, "/assets/") && r.Method == http.MethodGet:
		http.FileServerFS(files).ServeHTTP(w, r)
	case !c.inSession(r):
		c.refuse(w, lang.Msg("This browser is not signed in, or a newer link was opened."))
	default:
		c.pages.ServeHTTP(w, r)
	}
}

// fromOwnPage is true of what our own page sends, and of a read that the person asked for themselves.
// Another port of this host is the same site, so SameSite would not keep it out.
func (c *Console) fromOwnPage(r *http.Request) bool {
	if site := r.Header.Get("Sec-Fetch-Site"); site != "" && site != "none" && site != "same-origin" {
		return false
	}
	origin := r.Header.Get("Origin")
	return origin == c.origin() || origin == "" && r.Method == http.MethodGet
}

// exchange spends the link's token on a session, which ends any other.
func (c *Console) exchange(w http.ResponseWriter, r *http.Request) {
	// A browser may fetch an address while it is still being pasted, and throw the answer away.
	prefetch := r.Header.Get("Sec-Purpose") != ""
	fresh := session{newSecret(), newSecret()}
	c.mu.Lock()
	good := !prefetch && c.link.token.is(r.URL.Query().Get("token")) && c.home.Now().Before(c.link.expires)
	if good {
		c.link, c.session = link{}, fresh
	}
	c.mu.Unlock()
	if !good {
		c.refuse(w, lang.Msg("This link was used already, or is too old."))
		return
	}
	c.tell(lang.Msg("A browser has opened the page. If it is not yours, press Ctrl-C."))
	folder := "/" + string(fresh.path) + "/"
	http.SetCookie(w, &http.Cookie{Name: cookieName, Value: string(fresh.cookie), Path: folder, HttpOnly: true, SameSite: http.SameSiteStrictMode})
	http.Redirect(w, r, folder+"inbox", http.StatusSeeOther)
}

func (c *Console) inSession(r *http.Request) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	folder, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	// Another port can set a cookie of the same name, which must not lock the person out.
	for _, cookie := range r.CookiesNamed(cookieName) {
		if c.session.path.is(folder) && c.session.cookie.is(cookie.Value) {
			return true
		}
	}
	return false
}

// refuse says nothing of the project or the person.
func (c *Console) refuse(w http.ResponseWriter, why lang.Message) {
	write(w, http.StatusForbidden, "locked", frame{prefs: c.preferences()}, why)
}
