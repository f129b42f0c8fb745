package decide

import (
	"cmp"
	"context"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/ui/cli/app"
	"ringi/internal/ui/web"
)

// serveReview serves the page until the person stops it. The link is shown only on the terminal, because whoever
// has it can decide.
func serveReview(a *app.App, p *app.Terminal, port uint16) error {
	if _, err := a.Workspace(); err != nil {
		return err
	}
	page, err := web.Listen(a.Home, project.Resolve("."), port, func(message lang.Translatable) { p.Show(message.In(a.Lang)) })
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	p.Show(a.Lang.Sprintf("This link opens the review once, on this computer, within ten minutes:\n\n  %s\n\nPress Enter to open it in your browser, or for a new link. Ctrl-C stops.", page.Link()))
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
				browse(a, p, page.Link())
			}
		}
	}()
	return page.Serve(ctx)
}

// browse opens a link in the browser. It does not wait, since the browser may run for days.
func browse(a *app.App, p *app.Terminal, link string) {
	p.Show("  " + link)
	cmd := userCommand(cmp.Or(a.Home.Env.Get("BROWSER"), defaultBrowser()), link)
	cmd.Env = a.Home.Env
	go func() {
		if cmd.Run() != nil {
			p.Show(a.Lang.Translate("No browser could be started. Copy the link into one."))
		}
	}()
}
