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
	linkLifetime = 10 * time.Minute
	cookieName   = "ringi"
	maxForm      = 1 << 20 // the largest item, percent-encoded, fits

	policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; " +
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

// A session has two secrets, because either alone can leak. A browser sends cookies to every port of a host, so
// the cookie is limited to a path that no other server knows. The path stays in the browser's history, but is
// useless without the cookie.
type session struct{ path, cookie secret }

// Link returns an address that opens the page once, within ten minutes. It makes a new one if the last was used or
// has expired.
func (s *Server) Link() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.home.Now().Before(s.link.expires) {
		s.link.token = newSecret()
	}
	s.link.expires = s.home.Now().Add(linkLifetime)
	return s.origin() + "/?token=" + string(s.link.token)
}

func (s *Server) host() string   { return strings.TrimSuffix(s.listener.Addr().String(), ":80") }
func (s *Server) origin() string { return "http://" + s.host() }

// checkAccess handles every request first. It sets the security headers, and refuses requests that are not the
// person's.
func (s *Server) checkAccess(w http.ResponseWriter, r *http.Request) {
	for name, value := range map[string]string{
		"Content-Security-Policy": policy, "X-Content-Type-Options": "nosniff", "X-Frame-Options": "DENY",
		"Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Resource-Policy": "same-origin", "Cache-Control": "no-store",
		"Referrer-Policy": "same-origin", // with no-referrer, our own forms would send no Origin
	} {
		w.Header().Set(name, value)
	}
	r.Body = http.MaxBytesReader(w, r.Body, maxForm)
	switch {
	case r.Host != s.host():
		// Any other host name may belong to a site that has pointed its DNS at this address.
		s.refuse(w, refusal{
			Why:  lang.Msg("This is not the address that ringi gave."),
			Hint: lang.Msg("Use the link exactly as the terminal shows it."),
		})
	case !s.fromOwnPage(r):
		s.refuse(w, refusal{
			Why:  lang.Msg("This request did not come from ringi's own page."),
			Hint: lang.Msg("If you clicked the link in another page, paste it into the address bar instead."),
		})
	case r.URL.Path == "/" && r.Method == http.MethodGet:
		s.signInWithLink(w, r)
	case isAsset(r.URL.Path) && r.Method == http.MethodGet:
		http.FileServerFS(files).ServeHTTP(w, r)
	case !s.inSession(r):
		s.refuse(w, refusal{Why: lang.Msg("This browser is not signed in, or a newer link was opened.")})
	default:
		s.pages.ServeHTTP(w, r)
	}
}

func isAsset(path string) bool {
	_, err := files.ReadFile(strings.TrimPrefix(path, "/"))
	return err == nil && strings.HasPrefix(path, "/assets/")
}

// fromOwnPage reports whether a request comes from our own page, or is a GET that the person started themselves.
// SameSite cookies are not enough, because another port of this host counts as the same site.
func (s *Server) fromOwnPage(r *http.Request) bool {
	if site := r.Header.Get("Sec-Fetch-Site"); site != "" && site != "none" && site != "same-origin" {
		return false
	}
	origin := r.Header.Get("Origin")
	return origin == s.origin() || origin == "" && r.Method == http.MethodGet
}

// signInWithLink exchanges the link's token for a session, which replaces any earlier session.
func (s *Server) signInWithLink(w http.ResponseWriter, r *http.Request) {
	// A browser may fetch an address while it is still being pasted, and throw the reply away.
	prefetch := r.Header.Get("Sec-Purpose") != ""
	fresh := session{newSecret(), newSecret()}
	s.mu.Lock()
	good := !prefetch && s.link.token.is(r.URL.Query().Get("token")) && s.home.Now().Before(s.link.expires)
	if good {
		s.link, s.session = link{}, fresh
	}
	s.mu.Unlock()
	if !good {
		s.refuse(w, refusal{Why: lang.Msg("This link was used already, or is too old.")})
		return
	}
	s.notify(lang.Msg("A browser has opened the page. If it is not yours, press Ctrl-C."))
	folder := "/" + string(fresh.path) + "/"
	http.SetCookie(w, &http.Cookie{Name: cookieName, Value: string(fresh.cookie), Path: folder, HttpOnly: true, SameSite: http.SameSiteStrictMode})
	http.Redirect(w, r, folder+"inbox", http.StatusSeeOther)
}

func (s *Server) inSession(r *http.Request) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	folder, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	// Another port can set a cookie of the same name, which must not lock the person out.
	for _, cookie := range r.CookiesNamed(cookieName) {
		if s.session.path.is(folder) && s.session.cookie.is(cookie.Value) {
			return true
		}
	}
	return false
}

// A refusal says why an address shows no page, and what to do.
type refusal struct {
	Why, Hint lang.Message
	Inbox     string // its address, for a browser that is signed in
}

// refuse answers 403 with a page that reveals nothing about the project or the person.
func (s *Server) refuse(w http.ResponseWriter, why refusal) {
	write(w, http.StatusForbidden, "locked", layout{prefs: s.preferences()}, why)
}

func (s *Server) unknownAddress(w http.ResponseWriter, r *http.Request) {
	why := refusal{Why: lang.Msg("There is no page at this address."), Inbox: "/" + r.PathValue("session") + "/inbox"}
	write(w, http.StatusNotFound, "locked", layout{prefs: s.preferences()}, why)
}
