// Package cli is the ringi command line. Each group of commands has a subpackage, and package app holds what they
// share. Commands parse arguments and print results; the packages below ui/ do the work.
package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"ringi/internal/base/home"
	"ringi/internal/host/clients"
	"ringi/internal/host/plugin"
	"ringi/internal/ui/cli/app"
	"ringi/internal/ui/progress"
)

// The exit codes.
const (
	exitOK     = 0
	exitFailed = 1
	exitUsage  = 2
)

// Run runs one command and returns its exit code.
func Run(args []string, env home.Env, stdin io.Reader, stdout, stderr io.Writer) int {
	status := progress.Start(stderr)
	defer status.Stop()
	stdout, stderr = status.Above(stdout), status.Above(stderr)
	a := &app.App{In: stdin, Out: stdout, ErrOut: stderr, Status: status}
	a.Home, a.HomeErr = clients.LocateHome(env)
	a.Lang = a.Home.Language()

	root := rootCommand(a)
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	cmd, err := root.ExecuteC()
	switch _, isUsage := errors.AsType[app.UsageError](err); {
	case err == nil:
		return exitOK
	case errors.Is(err, app.ErrReported):
		return exitFailed
	case isUsage || !a.Started:
		a.Warn(err)
		fmt.Fprintln(stderr, a.Lang.Sprintf("For usage, run: %s --help", cmd.CommandPath()))
		return exitUsage
	}
	a.Warn(err)
	return exitFailed
}

func rootCommand(a *app.App) *cobra.Command {
	root := &cobra.Command{
		Use:           "ringi",
		Short:         a.Lang.Translate("The agent learns; a person decides"),
		Example:       "  ringi propose rule no-console.md\n  ringi approve no-console",
		Version:       plugin.Version,
		SilenceErrors: true,
		SilenceUsage:  true,
		// Cobra has checked the arguments by now, but not yet the flags that are required or exclusive.
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			if err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups()); err != nil {
				return err
			}
			a.Started = true
			a.StartProgress(cmd)
			if cmd.Annotations[app.NeedsNoHome] != "" {
				return nil
			}
			return a.HomeErr
		},
	}
	addCommands(a, root)
	addHelp(a, root)
	addCompletions(a, root)
	translateUsageErrors(root)
	return root
}
