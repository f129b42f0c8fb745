package decide

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/review"
	"ringi/internal/review/deciding"
	"ringi/internal/ui/cli/app"
	"ringi/internal/ui/inbox"
)

func ReviewCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "review",
		Short:   a.Lang.Translate("Go through what waits, one key for each decision"),
		Example: "  ringi review\n  ringi review --web",
		Args:    cobra.NoArgs,
	}
	web := cmd.Flags().Bool("web", false, a.Lang.Translate("review in your browser"))
	port := cmd.Flags().Uint16("port", 0, a.Lang.Translate("the port of --web, to forward over SSH; by default any"))
	cmd.RunE = func(*cobra.Command, []string) error {
		if *port != 0 && !*web {
			return app.Usage(lang.Errorf("--port goes with --web"))
		}
		person, err := a.Terminal()
		if err != nil {
			return err
		}
		if *web {
			return serveReview(a, person, *port) // the terminal stays open: closing it would wait for the read that is under way
		}
		defer person.Close()
		return (&walk{App: a, keyboard: keyboard{Terminal: person}, colours: coloursOf(a.Home.Env, person.Output)}).run()
	}
	return cmd
}

// A walk is one pass through the queue, in the terminal.
type walk struct {
	*app.App
	keyboard           keyboard
	colours            colours
	approved, rejected int
}

// A step is where a walk goes after a key.
type step uint8

const (
	askAgain step = iota
	showAgain
	goOn
	stop
)

func (w *walk) run() error {
	workspace, err := w.Workspace()
	if err != nil {
		return err
	}
	for _, stray := range w.Ignored {
		w.Warn(stray.Why)
	}
	queue, err := inbox.Queue(workspace)
	if err != nil {
		return err
	}
	if len(queue) == 0 {
		w.Say("Nothing is waiting.")
		return nil
	}
	for i, next := 0, goOn; i < len(queue) && next != stop; {
		if next, err = w.visit(queue[i], fmt.Sprintf("%d/%d", i+1, len(queue))); err != nil {
			return err
		}
		if next == goOn {
			i++
		}
	}
	return w.sumUp()
}

// workspaceFor reads the ledgers afresh, since others write to them while a person thinks.
func (w *walk) workspaceFor(personal bool) (*review.Workspace, error) {
	workspace, err := w.Workspace()
	if err == nil {
		workspace.Personal = personal
	}
	return workspace, err
}

// visit shows one proposal, and asks until a key leads away from it.
func (w *walk) visit(f review.Record, position string) (step, error) {
	workspace, err := w.workspaceFor(f.Personal())
	if err != nil {
		return stop, err
	}
	c, err := inbox.Open(workspace, f.ID)
	if err != nil {
		w.complain(err) // decided or withdrawn meanwhile
		return goOn, nil
	}
	w.write(w.page(workspace, c, position))
	next := askAgain
	for next == askAgain && err == nil {
		next, err = w.answer(c)
	}
	return next, err
}

func (w *walk) answer(c inbox.Case) (step, error) {
	chosen := w.keyboard.choose(w.menu(c))
	if !offers(c, chosen) {
		w.complain(c.CannotApprove)
		return askAgain, nil
	}
	switch chosen {
	case approveKey:
		return w.settle(c.Decision, "")
	case rejectKey:
		reason, given := w.keyboard.line(w.Lang.Translate("Why? (Enter twice for no reason)"))
		if !given {
			return askAgain, nil
		}
		return w.settle(c.For(approval.Reject), reason)
	case editKey:
		return w.edit(c)
	case skipKey:
		return goOn, nil
	default:
		return stop, nil
	}
}

func (w *walk) settle(shown review.Decision, reason string) (step, error) {
	workspace, err := w.workspaceFor(shown.Personal)
	if err != nil {
		return stop, err
	}
	outcomes, err := deciding.Decide(workspace, w.keyboard.Actor, reason, shown)
	// Approving the text as it was does not throw away an edit of it.
	if edited, _ := os.ReadFile(w.editFile(shown)); err == nil && shown.Act == approval.Reject || unchanged(shown, edited) {
		w.dropEdit(shown)
	}
	if len(outcomes) == 0 {
		w.complain(err)
		return showAgain, nil
	}
	if shown.Act == approval.Approve {
		w.approved++
	} else {
		w.rejected++
	}
	return goOn, w.Report(outcomes, err)
}

func (w *walk) sumUp() error {
	workspace, err := w.Workspace()
	if err != nil {
		return err
	}
	left, err := workspace.Pending()
	w.Say("\n%d approved, %d rejected, %d still waiting.", w.approved, w.rejected, len(left))
	return err
}

// page is all that is shown of one proposal.
func (w *walk) page(workspace *review.Workspace, c inbox.Case, position string) string {
	lines := []string{"", w.colours.paint(faint, "── "+position+" "+strings.Repeat("─", 40)), w.colours.view(w.Lang, c.View, deciding.Render(workspace, w.Lang, c.View))}
	for _, cited := range c.Proposal.Evidence {
		if said, shared := c.Shared[cited]; shared {
			lines = append(lines, text.VisibleLine(w.Lang.Sprintf("Shared by %s", said)))
		}
	}
	for _, f := range c.Similar {
		state := approval.Proposed
		if f.InForce() != nil {
			state = approval.Approved
		}
		similar := w.Lang.Sprintf("Similar: %s (%s) %q", f.ID, state, inbox.TitleOf(workspace, f))
		lines = append(lines, w.colours.paint(yellow, text.Visible(similar)))
	}
	if c.CannotApprove != nil {
		obstacle := lang.Msg("It cannot be approved as it is: %s", c.CannotApprove)
		lines = append(lines, w.colours.paint(red, text.Visible(obstacle.In(w.Lang))))
	}
	return strings.Join(lines, "\n") + "\n"
}

func offers(c inbox.Case, k key) bool {
	return k == skipKey || k == quitKey || c.CannotApprove == nil || k != approveKey && !c.ReadOnly
}

func (w *walk) menu(c inbox.Case) string {
	var offered []string
	for _, k := range keys() {
		if offers(c, k) {
			offered = append(offered, w.colours.paint(bold, "["+string(k[:1])+"]")+" "+k.In(w.Lang))
		}
	}
	return strings.Join(offered, "  ") + " >"
}

// write puts text that is already safe, and may be coloured, on the terminal.
func (w *walk) write(s string) { fmt.Fprintln(w.keyboard.Output, s) }

func (w *walk) complain(err error) { w.write(w.colours.paint(red, text.Visible(w.Lang.Explain(err)))) }
