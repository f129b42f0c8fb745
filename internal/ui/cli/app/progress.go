package app

import "github.com/spf13/cobra"

// WaitsForInput annotates a command whose time goes by in waiting, not in work.
const WaitsForInput = "waits-for-input"

// StartProgress covers every command, since any of them can be slow on a large project.
func (a *App) StartProgress(cmd *cobra.Command) {
	if cmd.Annotations[WaitsForInput] == "" && cmd.Name() != cobra.ShellCompRequestCmd {
		a.Progress("Working…")
	}
}

// Progress says what is being done, once that has taken a second. Call done before asking the person anything.
func (a *App) Progress(english string) (done func()) { return a.Status.Say(a.Lang.Translate(english)) }
