// Package app holds what all commands share: the home, the output, the terminal and tables.
package app

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/host/clients"
	"ringi/internal/host/revision"
	"ringi/internal/learning/sharing"
	"ringi/internal/review"
	"ringi/internal/review/caller"
	"ringi/internal/review/upkeep"
	"ringi/internal/ui/progress"
)

// App holds what every command needs.
type App struct {
	Home        home.Home
	HomeErr     error // why no home was found, if none was
	Lang        lang.Language
	In          io.Reader
	Out, ErrOut io.Writer
	Status      *progress.Line

	Started  bool                 // the arguments and flags were valid
	Personal bool                 // --personal
	Ignored  []review.IgnoredFile // the files that Workspace could not take as proposals

	outer string // the root of the project that [App.EnterOwner] chose
}

// Project returns the project of the current folder. In an agent's shell, a folder that is not yet a project
// counts as part of the session's project, if the host names one.
func (a *App) Project() (project.Project, error) {
	if a.outer != "" {
		return project.Find(a.Home, a.outer)
	}
	if _, held := project.Holding(a.Home, project.Resolve(".")); held || !a.Home.InsideAgent() {
		return project.Find(a.Home, ".")
	}
	return project.Find(a.Home, clients.StartDir(a.Home.Env, "."))
}

// WithRevision adds the items that RINGI_RULES_FROM puts in force, and warns of any that it cannot.
func (a *App) WithRevision(p project.Project) project.Project {
	p, pin := revision.Apply(a.Home, p, clients.Session(a.Home.Env).ID, !a.Home.InsideAgent())
	if err := pin.Err(); err != nil {
		a.Warn(err)
	}
	return p
}

// Workspace opens the ledgers, and first records any changes to the project's item files.
func (a *App) Workspace() (*review.Workspace, error) {
	workspace, err := a.WorkspaceAsStored()
	if err != nil {
		return nil, err
	}
	ignored, upkeepErr := upkeep.Run(workspace)
	if _, err := workspace.All(); err != nil {
		return nil, err
	}
	if upkeepErr = errors.Join(upkeepErr, sharing.ProposeWaiting(workspace)); upkeepErr != nil {
		a.Warn(upkeepErr)
	}
	a.Ignored = ignored
	return workspace, nil
}

// WorkspaceAsStored opens the ledgers without looking at the project's item files.
func (a *App) WorkspaceAsStored() (*review.Workspace, error) {
	p, err := a.Project()
	return &review.Workspace{Home: a.Home, Project: p, Personal: a.Personal}, err
}

// Author returns the actor to record for a write. It is a person only at a terminal outside an agent's shell.
func (a *App) Author() approval.Actor {
	defer a.Status.Say("")() // Terminal hides the progress line, so bring it back afterwards
	if person, err := a.Terminal(); err == nil {
		defer person.Close()
		return person.Actor
	}
	actor := caller.OfProcess(a.Home).Actor(approval.CommandLine)
	if !a.Home.InsideAgent() {
		actor.Name = "script"
	}
	return actor
}

// Say translates a format and prints it as one line of output.
func (a *App) Say(format string, args ...any) { a.Print(a.Lang.Sprintf(format, args...)) }

// Print prints a line that is already translated. Control characters are made visible, so they cannot affect the
// terminal.
func (a *App) Print(s string) { fmt.Fprintln(a.Out, text.Visible(s)) }

// Note prints a line to standard error, so that it stays out of the output that a program reads.
func (a *App) Note(m lang.Translatable) {
	if said := m.In(a.Lang); said != "" {
		fmt.Fprintln(a.ErrOut, text.Visible(said))
	}
}

// PrintJSON prints a value as indented JSON.
func PrintJSON[T any](a *App, value T) error {
	encoder := json.NewEncoder(a.Out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// PrintJSONList prints a list as JSON. An empty list is [], never null.
func PrintJSONList[T any](a *App, list []T) error { return PrintJSON(a, append([]T{}, list...)) }

// JSONFlag adds --json to a command.
func (a *App) JSONFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("json", false, a.Lang.Translate("print JSON"))
}

// PersonalFlag adds --personal to a command. It sets a.Personal.
func (a *App) PersonalFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.Personal, "personal", false, a.Lang.Translate("use your personal items, which apply in all your projects"))
}

// ProjectWithFiles returns the current project, or an error outside any project.
func (a *App) ProjectWithFiles() (project.Project, error) {
	p, err := a.Project()
	if err == nil && !p.Exists() {
		err = lang.Errorf("the home directory is not a project").WithHint("run this in a project's folder")
	}
	return p, err
}

// Warn prints an error, with its hint, to standard error.
func (a *App) Warn(err error) { fmt.Fprintln(a.ErrOut, "ringi:", text.Visible(a.Lang.Explain(err))) }

// NeedsNoHome annotates a command that can run where no home can be found.
const NeedsNoHome = "needs-no-home"
