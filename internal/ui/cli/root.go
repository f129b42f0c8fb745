// Package cli is the ringi command line. Each command has a file; the work is done further down.
package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"ringi/internal/base/home"
	"ringi/internal/base/text"
	"ringi/internal/ui/progress"
)

// The exit codes.
const (
	exitOK      = 0
	exitRefused = 1
	exitUsage   = 2
)

// errReported ends a command with exit 1 when it has said all there is to say.
var errReported = errors.New("reported")

// A usageError is a wrong call, as against a refusal.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// wrongCall makes a command exit 2.
func wrongCall(err error) error { return usageError{err} }

// Run carries out one command, and returns its exit code.
func Run(args []string, env home.Env, stdin io.Reader, stdout, stderr io.Writer) int {
	status := progress.Start(stderr)
	defer status.Stop()
	stdout, stderr = status.Above(stdout), status.Above(stderr)
	a := &app{in: stdin, out: stdout, errOut: stderr, status: status}
	a.home, a.homeErr = home.Locate(env)
	a.lang = a.home.Language()

	root := rootCommand(a)
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	cmd, err := root.ExecuteC()
	switch _, wrong := errors.AsType[usageError](err); {
	case err == nil:
		return exitOK
	case errors.Is(err, errReported):
		return exitRefused
	case wrong || !a.started:
		a.warn(err)
		fmt.Fprintln(stderr, a.lang.Sprintf("For how to call it: %s --help", cmd.CommandPath()))
		return exitUsage
	}
	a.warn(err)
	return exitRefused
}

func rootCommand(a *app) *cobra.Command {
	root := &cobra.Command{
		Use:           "ringi",
		Short:         a.lang.Translate("The agent learns; a person decides"),
		Example:       "  ringi propose rule no-console.md\n  ringi approve no-console",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		// Cobra has checked the arguments by now, but not yet the flags that are required or exclusive.
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			if err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups()); err != nil {
				return err
			}
			a.started = true
			a.startProgress(cmd)
			if cmd.Annotations[needsNoHome] != "" {
				return nil
			}
			return a.homeErr
		},
	}
	a.addCommands(root)
	a.addHelp(root)
	a.addCompletions(root)
	explainWrongCalls(root)
	return root
}

// needsNoHome annotates a command that can run where no home can be found.
const needsNoHome = "needs-no-home"

func (a *app) warn(err error) { fmt.Fprintln(a.errOut, "ringi:", text.Visible(a.lang.Explain(err))) }
