package app

import "github.com/spf13/cobra"

// WaitsForInput annotates a command that mostly waits for input, and so shows no progress line.
const WaitsForInput = "waits-for-input"

// StartProgress sets a default progress label, since any command can be slow in a large project.
func (a *App) StartProgress(cmd *cobra.Command) {
	if cmd.Annotations[WaitsForInput] == "" && cmd.Name() != cobra.ShellCompRequestCmd {
		a.Progress("Working…")
	}
}

// Progress sets the label that appears if the work takes over a second. Call done before asking the person
// anything.
func (a *App) Progress(english string) (done func()) { return a.Status.Say(a.Lang.Translate(english)) }
