package web

import (
	"net/url"
	"slices"
	"strings"
	"time"

	"ringi/internal/base/words"
)

// matches reports whether each word of the filter is in some of a row's content, apart from letter case and width.
func (v *request) matches(content ...string) bool {
	if v.layout.Query == "" {
		return true
	}
	fold := func(s string) string { return strings.ToLower(words.Normalize(s)) }
	all := fold(strings.Join(content, "\n"))
	return !slices.ContainsFunc(strings.Fields(fold(v.layout.Query)), func(word string) bool { return !strings.Contains(all, word) })
}

// matchesEntry is like [request.matches] for an item in a list.
func (v *request) matchesEntry(e entry, more ...string) bool {
	return v.matches(append(more, e.Title, string(e.ID), e.Kind.In(v.layout.Language), e.text)...)
}

// dayText is a day as the page shows it, and as ISO 8601.
func (v *request) dayText(t time.Time) string {
	return t.Local().Format(v.layout.Language.Translate("2 Jan 2006") + " " + time.DateOnly)
}

// Filtered adds the page's filter to an address that has a query.
func (l layout) Filtered(address string) string {
	if l.Query == "" {
		return address
	}
	return address + "&q=" + url.QueryEscape(l.Query)
}
