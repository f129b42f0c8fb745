package web

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"path"
	"path/filepath"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/upkeep"
)

// A visit is one request of the person's, with the ledgers as they are now.
type visit struct {
	*Console
	w         http.ResponseWriter
	r         *http.Request
	workspace *review.Workspace

	strays []review.IgnoredFile
	frame  frame
	status int
}

// A frame is what surrounds every page.
type frame struct {
	prefs
	Tab     string
	Here    string // the relative address that shows this page again
	Project string
	Person  string
	Waiting int
	Notice  notice
}

// A tab is a section of the page, with the key that leads to it.
type tab struct {
	Name string
	Key  int
}

// Tabs lists the sections.
func (frame) Tabs() (tabs []tab) {
	for i, name := range []string{"inbox", "in-force", "history", "findings", "agents", "team"} {
		tabs = append(tabs, tab{name, i + 1})
	}
	return tabs
}

// A notice says what the last action did, or what went wrong.
type notice struct {
	Said    lang.Translatable
	Act     approval.Act
	About   ref
	Problem error
}

// A statusError is a problem of the request's, as against one of ringi's.
type statusError struct {
	error
	status int
}

func (e statusError) Unwrap() error { return e.error }

func notFound(err error) error { return statusError{err, http.StatusNotFound} }

func malformed() error {
	return statusError{lang.Errorf("this form is incomplete or too large").WithHint("go back, and try again"), http.StatusBadRequest}
}

func (c *Console) handler(serve func(*visit) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		v := &visit{Console: c, w: w, r: r, status: http.StatusOK, frame: frame{prefs: c.preferences(), Person: c.person.Name, Here: "inbox"}}
		err := v.begin()
		if err == nil {
			err = serve(v)
		}
		if err != nil {
			problem, _ := errors.AsType[statusError](err)
			write(w, cmp.Or(problem.status, http.StatusInternalServerError), "fault", v.frame, err)
		}
	}
}

func (v *visit) begin() (err error) {
	if v.r.ParseForm() != nil {
		return malformed()
	}
	if v.r.Method == http.MethodGet {
		v.frame.Here = path.Base(v.r.URL.Path) + "?" + v.r.URL.RawQuery
		v.mu.Lock()
		v.frame.Notice, v.notice = v.notice, notice{}
		v.mu.Unlock()
	}
	if v.workspace, err = review.Open(v.home, v.folder); err != nil {
		return err
	}
	if v.workspace.Project.Exists() {
		v.frame.Project = filepath.Base(v.workspace.Project.Root)
	}
	v.strays, err = upkeep.Run(v.workspace)
	v.warn(err)
	pending, err := v.workspace.Pending()
	v.frame.Waiting = len(pending)
	return err
}

// warn puts a problem at the top of a page that can be shown all the same.
func (v *visit) warn(err error) { v.frame.Notice.Problem = errors.Join(v.frame.Notice.Problem, err) }

// goTo ends an action, so that reloading the next page does not repeat it.
func (v *visit) goTo(address string, n notice) error {
	v.mu.Lock()
	v.notice = n
	v.mu.Unlock()
	http.Redirect(v.w, v.r, address, http.StatusSeeOther)
	return nil
}

// workspaceOf is the workspace at which an item is sought. A personal item may share its id with one of the project's.
func (v *visit) workspaceOf(r ref) *review.Workspace {
	if r.Personal {
		return &review.Workspace{Home: v.home, Project: v.workspace.Project, Personal: true}
	}
	return v.workspace
}

// A ref names an item in an address or a form.
type ref struct {
	ID       item.ID
	Personal bool
}

func refOf(f review.Record) ref { return ref{f.ID, f.Personal()} }

func (v *visit) ref() ref {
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
