package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"ringi/internal/base/lang"
	"ringi/internal/host/install"
)

// checkClient refuses a -client that is unknown, or that cannot have ringi in one folder only.
func (in installer) checkClient() error {
	programs := []string{in.registry().CommandLine().Program}
	for _, client := range install.Clients(in.home) {
		programs = append(programs, client.Program)
	}
	switch at := slices.Index(programs, in.client); {
	case at < 0 && in.client != "":
		return lang.Errorf("%q is not a client", in.client).WithHint("use one of %s", strings.Join(programs, ", "))
	case at > 0 && in.folder != "":
		return lang.Errorf("only Claude Code can have ringi in one folder").WithHint("leave out the folder")
	}
	return nil
}

// includesClaudeCode reports whether to act on Claude Code. With no client at all, it is the one that is reported missing.
func (in installer) includesClaudeCode() bool {
	claude := in.registry().CommandLine()
	if in.client != "" {
		return in.client == claude.Program
	}
	return claude.Found() || len(in.otherClients()) == 0
}

// otherClients is the one that was named, or else those on this machine.
func (in installer) otherClients() []install.Client {
	return slices.DeleteFunc(install.Clients(in.home), func(c install.Client) bool {
		if in.client != "" {
			return in.client != c.Program
		}
		return in.folder != "" || !c.Found() && !c.Installed()
	})
}

// wants reports whether to install in a client: it was named, it has an earlier ringi, or the person says so.
func (in installer) wants(c install.Client) bool {
	switch {
	case in.client != "" || c.Installed():
		return true
	case in.ask != nil && in.ask(in.home.Language().Sprintf("Found %s. Install ringi there?", c.Client)):
		return true
	}
	in.say("No rule is enforced in %s. To install ringi there, run this again with -client %s (with make, CLIENT=%s).", c.Client, c.Program, c.Program)
	return false
}

// installIn installs, and then asks the client whether anything still keeps the hooks from running.
func (in installer) installIn(c install.Client) error {
	if err := c.Install(context.Background(), in.root); err != nil {
		return err
	}
	in.say("In %s, ringi is installed for all your folders.", c.Client)
	if status, err := c.Status(in.home.User); err != nil {
		in.say("%s could not be checked: %s", c.Client, err)
	} else if !status.Off.IsZero() {
		in.say("One step is left before rules are enforced in %s: %s", c.Client, status.Off)
	}
	return nil
}

// confirm asks a question to which Enter alone says yes. The end of the input says no.
func confirm(out io.Writer, answers *bufio.Reader, question string) bool {
	fmt.Fprint(out, question, " [Y/n] ")
	answer, err := answers.ReadString('\n')
	answer = strings.ToLower(width.Fold.String(strings.TrimSpace(answer)))
	return err == nil && slices.Contains([]string{"", "y", "yes", "はい"}, answer)
}
