package decide

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/review"
	"ringi/internal/review/deciding"
	"ringi/internal/ui/cli/app"
	"ringi/internal/ui/inbox"
)

// ReviewCommand returns `ringi review`.
func ReviewCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "review",
		Short:   a.Lang.Translate("Review the waiting proposals one by one"),
		Example: "  ringi review\n  ringi review --web",
		Args:    cobra.NoArgs,
	}
	web := cmd.Flags().Bool("web", false, a.Lang.Translate("review in your browser"))
	port := cmd.Flags().Uint16("port", 0, a.Lang.Translate("the port for --web, such as one forwarded over SSH (default: any free port)"))
	cmd.RunE = func(*cobra.Command, []string) error {
		if *port != 0 && !*web {
			return app.Usage(lang.Errorf("--port needs --web"))
		}
		person, err := a.Terminal()
		if err != nil {
			return err
		}
		if *web {
			return serveReview(a, person, *port) // not closed, because Close would wait for the pending read
		}
		defer person.Close()
		return (&reviewLoop{App: a, keyboard: keyboard{Terminal: person}, colours: coloursOf(a.Home.Env, person.Output)}).run()
	}
	return cmd
}

// A reviewLoop takes a person through the waiting proposals in the terminal.
type reviewLoop struct {
	*app.App
	keyboard           keyboard
	colours            colours
	approved, rejected int
}

// A step is what the review does after a key press.
type step uint8

const (
	askAgain step = iota
	showAgain
	nextProposal
	stop
)

func (w *reviewLoop) run() error {
	workspace, err := w.Workspace()
	if err != nil {
		return err
	}
	for _, file := range w.Ignored {
		w.Warn(file.Why)
	}
	queue, err := inbox.Queue(workspace)
	if err != nil {
		return err
	}
	if len(queue) == 0 {
		w.Say("Nothing is waiting.")
		return nil
	}
	began := w.Home.Now()
	for i, next := 0, nextProposal; i < len(queue) && next != stop; {
		if next, err = w.reviewOne(queue[i], fmt.Sprintf("%d/%d", i+1, len(queue))); err != nil {
			return err
		}
		if next == nextProposal {
			i++
		}
	}
	return w.printSummary(began)
}

// workspaceFor reads the ledgers again, since other processes may write to them while the person reads.
func (w *reviewLoop) workspaceFor(personal bool) (*review.Workspace, error) {
	workspace, err := w.Workspace()
	if err != nil {
		return nil, err
	}
	return workspace.Holding(personal), nil
}

// reviewOne shows one proposal, and keeps asking until the person decides, edits, skips or quits.
func (w *reviewLoop) reviewOne(f review.Record, position string) (step, error) {
	workspace, err := w.workspaceFor(f.Personal())
	if err != nil {
		return stop, err
	}
	c, err := inbox.Open(workspace, f.ID)
	if err != nil {
		w.showError(err) // decided or withdrawn meanwhile
		return nextProposal, nil
	}
	w.write(w.page(workspace, c, position))
	next := askAgain
	for next == askAgain && err == nil {
		next, err = w.answer(c)
	}
	return next, err
}

func (w *reviewLoop) answer(c inbox.Case) (step, error) {
	chosen := w.keyboard.choose(w.menu(c))
	if !isOffered(c, chosen) {
		w.showError(c.CannotApprove)
		return askAgain, nil
	}
	switch chosen {
	case approveKey:
		return w.decide(c, approval.Approve, "")
	case rejectKey:
		return w.reject(c)
	case editKey:
		return w.edit(c)
	case skipKey:
		return nextProposal, nil
	default:
		return stop, nil
	}
}

// reject asks for a reason. One that was given before the proposal changed is offered again.
func (w *reviewLoop) reject(c inbox.Case) (step, error) {
	prompt := lang.Msg("Why? (Enter twice for no reason)")
	kept, _ := inbox.ReasonOf(w.Home, c.Record, c.Digest).Load()
	if kept != "" {
		prompt = lang.Msg("Why? (Enter twice for %q)", kept)
	}
	reason, given := w.keyboard.line(prompt.In(w.Lang))
	if !given {
		return askAgain, nil
	}
	return w.decide(c, approval.Reject, cmp.Or(reason, text.OneLine(kept)))
}

// decide records a decision, once the person has confirmed it.
func (w *reviewLoop) decide(c inbox.Case, act approval.Act, reason string) (step, error) {
	if c.Act = act; !w.keyboard.confirm(review.Question(c.View)) {
		return askAgain, nil
	}
	workspace, err := w.workspaceFor(c.Personal)
	if err != nil {
		return stop, err
	}
	outcomes, err := deciding.Decide(workspace, w.keyboard.Actor, reason, c.Decision)
	if len(outcomes) == 0 {
		if reason != "" {
			err = errors.Join(err, inbox.ReasonOf(w.Home, c.Record, c.Digest).Save(reason))
		}
		w.showError(err)
		return showAgain, nil
	}
	inbox.DropUnsent(w.Home, c.Record, c.Decision)
	if act == approval.Approve {
		w.approved++
	} else {
		w.rejected++
	}
	return nextProposal, w.Report(outcomes, err)
}

// printSummary counts the decisions, and lists each with the command that undoes it.
func (w *reviewLoop) printSummary(began time.Time) error {
	workspace, err := w.Workspace()
	if err != nil {
		return err
	}
	left, err := workspace.Pending()
	w.Say("\n%d approved, %d rejected, %d still waiting.", w.approved, w.rejected, len(left))
	if err != nil || w.approved+w.rejected == 0 {
		return err
	}
	recent, err := inbox.Recent(workspace, began)
	for _, d := range recent {
		if d.Undo.Act == "" {
			continue
		}
		command := fmt.Sprintf("%s %s %s", w.Home.Command(), string(d.Undo.Act), d.Item)
		if d.Undo.Act == approval.Revert {
			command += fmt.Sprintf(" %d", d.Undo.Version)
		}
		if d.Record.Personal() {
			command += " --personal"
		}
		w.Say("  %s (%s). To undo: %s", d.Item, d.Record.Version(d.Digest).State, command)
	}
	return err
}

// write puts text that is already safe, and may be coloured, on the terminal.
func (w *reviewLoop) write(s string) { fmt.Fprintln(w.keyboard.Output, s) }

func (w *reviewLoop) showError(err error) {
	w.write(w.colours.paint(red, text.Visible(w.Lang.Explain(err))))
}
