// Package web serves the review as a page, on loopback, to the one browser that a person opened it in.
//
// Pages are rendered here and hold plain forms. The one script only adds keys and a filter.
package web

import (
	"context"
	"embed"
	"errors"
	"net"
	"net/http"
	"strconv"
	"sync"
	"time"

	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
)

//go:embed assets pages
var files embed.FS

// A Console is the page for one folder. Make one with [Listen].
type Console struct {
	home     home.Home
	folder   string
	person   approval.Actor
	tell     func(lang.Translatable)
	listener net.Listener
	pages    *http.ServeMux

	mu      sync.Mutex // guards the rest
	link    link
	session session
	prefs   prefs
	notice  notice // for the next page
}

// Listen takes a port on loopback: any, if it is 0. Call it only for a person at a terminal, since
// whoever opens a [Console.Link] decides in their name. Tell hears of each browser and each decision.
func Listen(h home.Home, folder string, port uint16, tell func(lang.Translatable)) (*Console, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(port))))
	if err != nil {
		return nil, lang.Errorf("cannot serve the page: %w", err).WithHint("choose another --port, or leave it out")
	}
	c := &Console{
		home: h, folder: folder, person: approval.PersonAt(h, approval.Web, ""), tell: tell,
		listener: listener, prefs: prefs{Language: h.Language(), Theme: systemTheme},
	}
	c.pages = c.routes()
	return c, nil
}

// Serve answers until ctx ends, and then lets a decision that is under way finish.
func (c *Console) Serve(ctx context.Context) error {
	server := &http.Server{Handler: http.HandlerFunc(c.admit), ReadHeaderTimeout: time.Minute}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(c.listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	// A browser keeps spare connections that never ask anything, so the wait is short.
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

// routes keeps every page in one folder, so that links are relative and no template handles the session's path.
func (c *Console) routes() *http.ServeMux {
	mux := http.NewServeMux()
	for name, page := range map[string]func(*visit) error{
		"inbox": (*visit).inbox, "edit": (*visit).editor, "in-force": (*visit).inForce, "item": (*visit).item,
		"retire": (*visit).confirmRetire, "revert": (*visit).confirmRevert, "history": (*visit).history,
		"findings": (*visit).findings, "agents": (*visit).agents, "team": (*visit).teams,
	} {
		mux.Handle("GET /{session}/"+name, c.handler(page))
	}
	for name, action := range map[string]func(*visit) error{
		"decide": (*visit).decide, "edit": (*visit).amend, "findings": (*visit).changeFinding, "prefs": (*visit).setPrefs,
	} {
		mux.Handle("POST /{session}/"+name, c.handler(action))
	}
	return mux
}
