package web

import (
	"bytes"
	"html/template"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
)

// templates are parsed once for each language, and only by the command that serves them.
var templates = sync.OnceValue(func() map[lang.Language]*template.Template {
	parsed := map[lang.Language]*template.Template{}
	for _, l := range lang.All() {
		parsed[l] = template.Must(template.New("").Funcs(templateFuncs(l)).ParseFS(files, "pages/*.html"))
	}
	return parsed
})

// templateFuncs returns the functions that templates may call. Any text that ringi did not write must go through
// show, say, term or explain.
func templateFuncs(l lang.Language) template.FuncMap {
	return template.FuncMap{
		"t":       l.Sprintf,
		"show":    show,
		"say":     func(w lang.Translatable) template.HTML { return show(w.In(l)) },
		"term":    func(m lang.Message) template.HTML { return withCode(show(m.In(l))) },
		"explain": func(err error) template.HTML { return show(l.Explain(err)) },
		"who":     func(a approval.Actor) template.HTML { return show(who(a).In(l)) },
		"day": func(t time.Time) template.HTML {
			return "<time>" + show(t.Local().Format(l.Translate("2 Jan 2006"))) + "</time>"
		},
		"characters": utf8.RuneCountInString,
		"clock":      func(t time.Time) string { return t.Local().Format("15:04") },
		"count":      func(n int, one, many string) string { return lang.Count(n, one, many).In(l) },
	}
}

// render writes one of the pages, with the given tab selected.
func render[View any](v *request, tab, page string, view View) error {
	v.layout.Tab = tab
	write(v.w, v.status, page, v.layout, view)
	return nil
}

func write[View any](w http.ResponseWriter, status int, page string, f layout, view View) {
	var whole bytes.Buffer // buffered, so that a failing template shows no half page
	err := templates()[f.Language].ExecuteTemplate(&whole, page+".html", struct {
		Layout layout
		View   View
	}{f, view})
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = whole.WriteTo(w) // fails only if the browser has left
}

var spelledOut = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`&lt;U\+[0-9A-F]{4,6}&gt;`) })

// show escapes a text for HTML, and spells out and highlights each hidden character in it.
func show(s string) template.HTML {
	escaped := template.HTMLEscapeString(text.Visible(s))
	return template.HTML(spelledOut().ReplaceAllString(escaped, `<mark class="unseen">$0</mark>`))
}

var codeSpan = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("`([^`]+)`") })

// withCode sets the backquoted values of a sentence as code. It leaves the sentence alone if a value has backquotes itself.
func withCode(sentence template.HTML) template.HTML {
	if strings.Contains(string(sentence), "``") {
		return sentence
	}
	return template.HTML(codeSpan().ReplaceAllString(string(sentence), "<code>$1</code>"))
}

// who names an actor without ringi's channel names. An agent is always labelled as an agent, whatever name it
// gives.
func who(a approval.Actor) lang.Translatable {
	switch {
	case a.Channel == approval.File:
		return a
	case a.Channel == approval.Signature:
		return lang.Msg("%s (signed)", a.Name)
	case a == approval.Ringi(approval.Upkeep):
		return lang.Msg("ringi")
	case a.Type == approval.Person:
		return lang.Msg("%s", a.Name)
	}
	return lang.Msg("the agent %q", a.Name)
}
