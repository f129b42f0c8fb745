package cli

import "github.com/spf13/cobra"

// waitsForInput annotates a command whose time goes by in waiting, not in work.
const waitsForInput = "waits-for-input"

// startProgress covers every command, since any of them can be slow on a large project.
func (a *app) startProgress(cmd *cobra.Command) {
	if cmd.Annotations[waitsForInput] == "" && cmd.Name() != cobra.ShellCompRequestCmd {
		a.progress("Working…")
	}
}

// progress says what is being done, once that has taken a second. Call done before asking the person anything.
func (a *app) progress(english string) (done func()) { return a.status.Say(a.lang.Translate(english)) }
