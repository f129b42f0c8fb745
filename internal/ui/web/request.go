package web

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/learning/sharing"
	"ringi/internal/review"
	"ringi/internal/review/upkeep"
)

// A request is one HTTP request from the signed-in person, with the ledgers freshly read.
type request struct {
	*Server
	w         http.ResponseWriter
	r         *http.Request
	workspace *review.Workspace

	ignored []review.IgnoredFile
	entries map[*approval.Version]entry // the versions whose texts were read
	layout  layout
	status  int
}

// A layout holds the data for the parts that all pages share.
type layout struct {
	prefs
	Tab     string
	Here    string // the relative address that shows this page again
	Query   string // the words by which the page is filtered
	Project string
	Folder  string // in which the command runs
	Command string // that runs ringi
	Port    uint16 // on which it must run again, for the browser to hand over what was typed meanwhile
	Person  string
	Waiting int
	Notice  notice
}

// A tab is a section of the page, with its shortcut key.
type tab struct {
	Name string
	Key  int
}

// Tabs lists the sections.
func (layout) Tabs() (tabs []tab) {
	for i, name := range []string{"inbox", "in-force", "history", "findings", "agents", "team"} {
		tabs = append(tabs, tab{name, i + 1})
	}
	return tabs
}

// Languages lists the languages that the picker offers.
func (layout) Languages() []lang.Language { return lang.All() }

// A notice says what the last action did, or what went wrong.
type notice struct {
	Said    lang.Translatable
	Act     approval.Act
	Undo    undo
	Problem error
	Reason  string // that the person gave for a decision which was refused
}

// Badge is the symbol beside a decision. A catalogue may replace it with a word of two or three characters.
func (n notice) Badge() lang.Message {
	switch {
	case n.Act.Enacts():
		return lang.Msg("{approved}✓")
	case n.Act == approval.Reject:
		return lang.Msg("{rejected}✕")
	}
	return lang.Msg("{retired}✕")
}

// A statusError is caused by a bad request and not by ringi. It carries the HTTP status to answer with.
type statusError struct {
	error
	status int
}

func (e statusError) Unwrap() error { return e.error }

func statusOf(err error) int {
	problem, _ := errors.AsType[statusError](err)
	return cmp.Or(problem.status, http.StatusInternalServerError)
}

func notFound(err error) error { return statusError{err, http.StatusNotFound} }

func malformed() error {
	return statusError{lang.Errorf("this form is incomplete or too large").WithHint("go back, and try again"), http.StatusBadRequest}
}

func (s *Server) handler(serve func(*request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		v := &request{Server: s, w: w, r: r, status: http.StatusOK, entries: map[*approval.Version]entry{}, layout: layout{
			prefs: s.preferences(), Person: s.person.Name, Here: "inbox", Folder: s.folder, Command: s.home.Command(), Port: s.Port(),
		}}
		err := v.begin()
		if err == nil {
			err = serve(v)
		}
		if err != nil {
			write(w, statusOf(err), "error", v.layout, err)
		}
	}
}

func (v *request) begin() (err error) {
	if v.r.ParseForm() != nil {
		return malformed()
	}
	v.layout.Query = strings.TrimSpace(v.r.Form.Get("q"))
	if v.r.Method == http.MethodGet {
		v.layout.Here = path.Base(v.r.URL.Path) + "?" + v.r.URL.RawQuery
		v.mu.Lock()
		v.layout.Notice, v.notice = v.notice, notice{}
		v.mu.Unlock()
	}
	if v.workspace, err = review.Open(v.home, v.folder); err != nil {
		return err
	}
	if v.workspace.Project.Exists() {
		v.layout.Project = filepath.Base(v.workspace.Project.Root)
	}
	v.ignored, err = upkeep.Run(v.workspace)
	v.warn(errors.Join(err, sharing.ProposeWaiting(v.workspace)))
	pending, err := v.workspace.Pending()
	v.layout.Waiting = len(pending)
	return err
}

// warn shows an error at the top of a page that can still be rendered.
func (v *request) warn(err error) {
	v.layout.Notice.Problem = errors.Join(v.layout.Notice.Problem, err)
}

// goTo redirects after an action, so that reloading the next page does not repeat it.
func (v *request) goTo(address string, n notice) error {
	v.mu.Lock()
	v.notice = n
	v.mu.Unlock()
	http.Redirect(v.w, v.r, address, http.StatusSeeOther)
	return nil
}

// workspaceOf returns the workspace that holds an item. A personal item may have the same id as one of the
// project's.
func (v *request) workspaceOf(r ref) *review.Workspace { return v.workspace.Holding(r.Personal) }

// A ref names an item in an address or a form.
type ref struct {
	ID       item.ID
	Personal bool
}

func refOf(f review.Record) ref { return ref{f.ID, f.Personal()} }

func (v *request) ref() ref {
	return ref{item.ID(v.r.Form.Get("id")), v.r.Form.Get("personal") == "true"}
}

// At is the address of a page about the item.
func (r ref) At(page string) string {
	query := url.Values{"id": {string(r.ID)}}
	if r.Personal {
		query.Set("personal", "true")
	}
	return page + "?" + query.Encode()
}

// AtVersion is the address of a page about one version of the item.
func (r ref) AtVersion(page string, number int) string {
	return r.At(page) + "&version=" + strconv.Itoa(number)
}
