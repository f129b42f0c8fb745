// Package web serves the review page on loopback, to the one browser in which a person opened the link.
//
// Pages are rendered on the server and use plain forms. The script adds shortcut keys and safeguards.
package web

import (
	"context"
	"embed"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"sync"
	"time"

	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
)

//go:embed assets pages
var files embed.FS

// A Server serves the review page for one folder. Make one with [Listen].
type Server struct {
	home     home.Home
	folder   string
	person   approval.Actor
	notify   func(lang.Translatable)
	listener net.Listener
	pages    *http.ServeMux

	mu      sync.Mutex // guards the fields below
	link    link
	session session
	prefs   prefs
	notice  notice // for the next page
}

// Listen opens a port on loopback, or any free one if port is 0. Call it only for a person at a terminal, since
// whoever opens a [Server.Link] decides in their name. It calls notify for each sign-in and each decision.
func Listen(h home.Home, folder string, port uint16, notify func(lang.Translatable)) (*Server, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(port))))
	if err != nil {
		return nil, lang.Errorf("cannot serve the page: %w", err).WithHint("choose another --port, or leave it out")
	}
	s := &Server{
		home: h, folder: folder, person: approval.PersonAt(h, approval.Web, ""), notify: notify,
		listener: listener, prefs: prefs{Language: h.Language(), Theme: systemTheme},
	}
	s.pages = s.routes()
	return s, nil
}

// Port is the port that the server listens on.
func (s *Server) Port() uint16 { return netip.MustParseAddrPort(s.listener.Addr().String()).Port() }

// Serve answers until ctx ends, and then lets a decision that is under way finish.
func (s *Server) Serve(ctx context.Context) error {
	server := &http.Server{Handler: http.HandlerFunc(s.checkAccess), ReadHeaderTimeout: time.Minute}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(s.listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	// Browsers keep idle connections open, and Shutdown would wait for them, so keep the wait short.
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

// routes puts every page directly under the session's path, so that templates can use relative links.
func (s *Server) routes() *http.ServeMux {
	mux := http.NewServeMux()
	for name, page := range map[string]func(*request) error{
		"inbox": (*request).inbox, "edit": (*request).editor, "in-force": (*request).inForce, "item": (*request).item,
		"retire": (*request).confirmRetire, "revert": (*request).confirmRevert, "history": (*request).history,
		"findings": (*request).findings, "agents": (*request).agents, "team": (*request).teams,
	} {
		mux.Handle("GET /{session}/"+name, s.handler(page))
	}
	for name, action := range map[string]func(*request) error{
		"decide": (*request).decide, "edit": (*request).saveEdit, "findings": (*request).changeFinding, "prefs": (*request).setPrefs,
		"reconsider": (*request).reconsider,
	} {
		mux.Handle("POST /{session}/"+name, s.handler(action))
	}
	// The script calls these two often, so they run no upkeep.
	mux.HandleFunc("POST /{session}/unsent", s.saveUnsent)
	mux.HandleFunc("GET /{session}/running", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	mux.HandleFunc("/{session}/", s.unknownAddress)
	return mux
}
