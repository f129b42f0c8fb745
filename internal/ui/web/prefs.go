package web

import (
	"regexp"
	"slices"

	"ringi/internal/base/lang"
)

// prefs are the page's display settings. They last until ringi stops.
type prefs struct {
	Language lang.Language
	Theme    theme
	NoKeys   bool // single keys get in the way of speech input
}

type theme string

const (
	systemTheme theme = "system"
	lightTheme  theme = "light"
	darkTheme   theme = "dark"
)

func (s *Server) preferences() prefs {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.prefs
}

func (v *request) setPrefs() error {
	form := v.r.PostForm
	if own, _ := regexp.MatchString(`^[a-z-]+(\?|$)`, form.Get("back")); !own {
		return malformed()
	}
	v.mu.Lock()
	if form.Has("language") {
		v.prefs.Language = lang.OfLocale(form.Get("language"))
	}
	if chosen := theme(form.Get("theme")); slices.Contains([]theme{systemTheme, lightTheme, darkTheme}, chosen) {
		v.prefs.Theme = chosen
	}
	if form.Has("keys") {
		v.prefs.NoKeys = form.Get("keys") == "off"
	}
	v.mu.Unlock()
	return v.goTo(form.Get("back"), notice{})
}
