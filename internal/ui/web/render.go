package web

import (
	"bytes"
	"html/template"
	"net/http"
	"regexp"
	"sync"
	"time"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
)

// templates are parsed once for each language, and only by the command that serves them.
var templates = sync.OnceValue(func() map[lang.Language]*template.Template {
	parsed := map[lang.Language]*template.Template{}
	for _, l := range lang.All() {
		parsed[l] = template.Must(template.New("").Funcs(wordsIn(l)).ParseFS(files, "pages/*.html"))
	}
	return parsed
})

// wordsIn are the functions of the templates. Whatever ringi did not write goes through show, say or explain.
func wordsIn(l lang.Language) template.FuncMap {
	return template.FuncMap{
		"t":       l.Sprintf,
		"show":    show,
		"say":     func(w lang.Translatable) template.HTML { return show(w.In(l)) },
		"explain": func(err error) template.HTML { return show(l.Explain(err)) },
		"who":     func(a approval.Actor) template.HTML { return show(who(a).In(l)) },
		"day": func(t time.Time) template.HTML {
			return "<time>" + show(t.Local().Format(l.Translate("2 Jan 2006"))) + "</time>"
		},
		"clock": func(t time.Time) string { return t.Local().Format("15:04") },
		"count": func(n int, one, many string) string { return lang.Count(n, one, many).In(l) },
	}
}

// render answers a visit with one of the pages, under a tab.
func render[View any](v *visit, tab, page string, view View) error {
	v.frame.Tab = tab
	write(v.w, v.status, page, v.frame, view)
	return nil
}

func write[View any](w http.ResponseWriter, status int, page string, f frame, view View) {
	var whole bytes.Buffer // half a view must never be shown
	err := templates()[f.Language].ExecuteTemplate(&whole, page+".html", struct {
		Frame frame
		View  View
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

// show is someone's text as text, with each hidden character spelled out and marked.
func show(s string) template.HTML {
	escaped := template.HTMLEscapeString(text.Visible(s))
	return template.HTML(spelledOut().ReplaceAllString(escaped, `<mark class="unseen">$0</mark>`))
}

// who names an actor for someone who does not know the channels. An agent is marked as one, whatever it calls itself.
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
