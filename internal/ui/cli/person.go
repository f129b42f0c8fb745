package cli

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

// A person is someone at the controlling terminal. Neither a pipe nor a flag can stand in for one.
type person struct {
	approval.Actor
	lang    lang.Language
	in, out *os.File
	answers *bufio.Reader
}

// person opens the terminal, or says why a person-only command cannot run here. Close it after use.
func (a *app) person() (*person, error) {
	refusal := func(why lang.Message) error {
		return lang.Errorf("only a person can do this, and %s", why).
			WithHint("run it yourself in a terminal; in Claude Code, type /ringi:approve, /ringi:reject, /ringi:retire, /ringi:revert or /ringi:allow-once")
	}
	if a.home.Env.InsideAgent() {
		return nil, refusal(lang.Msg("this is an agent's shell"))
	}
	in, out, ok := openTerminal()
	if !ok {
		return nil, refusal(lang.Msg("there is no terminal to ask on"))
	}
	a.status.Say("") // from here on, the screen belongs to questions and passphrases
	return &person{approval.PersonAt(a.home, approval.Terminal, ""), a.lang, in, out, bufio.NewReader(in)}, nil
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

func (p *person) close() { _, _ = p.in.Close(), p.out.Close() }

// show writes to the terminal itself, so that redirecting the output hides nothing from whoever decides.
func (p *person) show(s string) { fmt.Fprintln(p.out, text.Visible(s)) }

// ask reads one line of answer.
func (p *person) ask(prompt string) string {
	fmt.Fprint(p.out, text.Visible(prompt)+" ")
	answer, _ := p.answers.ReadString('\n') // the end of input is an empty answer
	return strings.TrimSpace(answer)
}

// confirm shows everything, then asks once. Anything but yes is a refusal.
func (p *person) confirm(everything string, question lang.Message) error {
	if everything != "" {
		p.show(everything + "\n")
	}
	answer := strings.ToLower(width.Fold.String(p.ask(question.In(p.lang) + " [y/N]")))
	if !slices.Contains([]string{"y", "yes", "はい"}, answer) {
		return lang.Errorf("nothing was changed")
	}
	return nil
}

// confirm is the whole of a person-only command's question: it returns the person who said yes.
func (a *app) confirm(everything string, question lang.Message) (approval.Actor, error) {
	p, err := a.person()
	if err != nil {
		return approval.Actor{}, err
	}
	defer p.close()
	return p.Actor, p.confirm(everything, question)
}
