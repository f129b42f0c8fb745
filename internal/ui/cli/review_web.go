package cli

import (
	"cmp"
	"context"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/ui/web"
)

// serveReview serves the page until the person stops it. The link goes to the terminal alone, since it is the key.
func (a *app) serveReview(p *person, port uint16) error {
	if _, err := a.workspace(); err != nil {
		return err
	}
	page, err := web.Listen(a.home, project.Resolve("."), port, func(news lang.Translatable) { p.show(news.In(a.lang)) })
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	p.show(a.lang.Sprintf("This link opens the review once, on this computer, within ten minutes:\n\n  %s\n\nPress Enter to open it in your browser, or for a new link. Ctrl-C stops.", page.Link()))
	go func() {
		for {
			typed, err := keyboard{p}.restOfLine()
			if chosen, _ := keyOf(typed); chosen == quitKey {
				stop()
				return
			}
			if err != nil {
				return
			}
			if strings.TrimSpace(typed) == "" {
				a.browse(p, page.Link())
			}
		}
	}()
	return page.Serve(ctx)
}

// browse does not wait for the browser, which may run for days.
func (a *app) browse(p *person, link string) {
	p.show("  " + link)
	cmd := programWith(cmp.Or(a.home.Env.Get("BROWSER"), defaultBrowser()), link)
	cmd.Env = a.home.Env
	go func() {
		if cmd.Run() != nil {
			p.show(a.lang.Translate("No browser could be started. Copy the link into one."))
		}
	}()
}
