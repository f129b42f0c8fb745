package app

import (
	"bufio"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/term"
	"golang.org/x/text/width"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
)

// A Terminal is the controlling terminal, and the person at it. Questions go here and not to standard input, so
// that a pipe cannot answer them.
type Terminal struct {
	approval.Actor
	Lang          lang.Language
	Input, Output *os.File
	Answers       *bufio.Reader
}

// Terminal opens the controlling terminal, or explains why a command that needs a person cannot run here. Close it
// after use.
func (a *App) Terminal() (*Terminal, error) {
	refusal := func(why lang.Message) error {
		return lang.Errorf("only a person can do this, and %s", why).
			WithHint("run it yourself in a terminal; in Claude Code, type /ringi:approve, /ringi:reject, /ringi:retire, /ringi:revert or /ringi:allow-once")
	}
	if a.Home.InsideAgent() {
		return nil, refusal(lang.Msg("this is an agent's shell"))
	}
	in, out, ok := openTerminal()
	if !ok {
		return nil, refusal(lang.Msg("there is no terminal to ask on"))
	}
	a.Status.Say("") // hide the progress line while questions are asked
	return &Terminal{approval.PersonAt(a.Home, approval.Terminal, ""), a.Lang, in, out, bufio.NewReader(in)}, nil
}

func openTerminal() (in, out *os.File, ok bool) {
	inName, outName := "/dev/tty", "/dev/tty"
	if runtime.GOOS == "windows" {
		inName, outName = "CONIN$", "CONOUT$"
	}
	in, inErr := os.OpenFile(inName, os.O_RDWR, 0)
	out, outErr := os.OpenFile(outName, os.O_RDWR, 0)
	if inErr != nil || outErr != nil || !term.IsTerminal(int(in.Fd())) {
		_, _ = in.Close(), out.Close() // closing a nil file is harmless
		return nil, nil, false
	}
	return in, out, true
}

// Close releases the terminal.
func (p *Terminal) Close() { _, _ = p.Input.Close(), p.Output.Close() }

// Show writes to the terminal itself, so that redirecting the output hides nothing from whoever decides.
func (p *Terminal) Show(s string) { fmt.Fprintln(p.Output, text.Visible(s)) }

// ask reads one line of answer.
func (p *Terminal) ask(prompt string) string {
	fmt.Fprint(p.Output, text.Visible(prompt)+" ")
	answer, _ := p.Answers.ReadString('\n') // the end of input is an empty answer
	return strings.TrimSpace(answer)
}

// Confirm shows the details and asks a question. Any answer but yes is an error.
func (p *Terminal) Confirm(everything string, question lang.Message) error {
	if everything != "" {
		p.Show(everything + "\n")
	}
	if answer := p.ask(question.In(p.Lang) + " [y/N]"); !strings.EqualFold(width.Fold.String(answer), "y") && !IsYes(answer) {
		return lang.Errorf("nothing was changed")
	}
	return nil
}

// IsYes reports whether an answer is the word yes, in any language.
func IsYes(answer string) bool {
	return slices.ContainsFunc(lang.All(), func(l lang.Language) bool {
		return strings.EqualFold(width.Fold.String(answer), l.Translate("{answer}yes"))
	})
}

// Confirm opens the terminal, asks one question and closes it again. It returns the person who answered.
func (a *App) Confirm(everything string, question lang.Message) (approval.Actor, error) {
	p, err := a.Terminal()
	if err != nil {
		return approval.Actor{}, err
	}
	defer p.Close()
	return p.Actor, p.Confirm(everything, question)
}
