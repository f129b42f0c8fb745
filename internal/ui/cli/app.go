package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/caller"
	"ringi/internal/ui/progress"
)

// app is what every command needs of the world.
type app struct {
	home        home.Home
	homeErr     error
	lang        lang.Language
	in          io.Reader
	out, errOut io.Writer
	status      *progress.Line

	started  bool // the call was well formed
	personal bool // --personal
	strays   []review.Stray
}

// project is the project of the current folder. In an agent's shell, a folder that
// is no project yet belongs to the session's, where the host says which that is.
func (a *app) project() (project.Project, error) {
	if _, held := project.Holding(a.home, project.Resolve(".")); held || !a.home.Env.InsideAgent() {
		return project.Find(a.home, ".")
	}
	return project.Find(a.home, cmp.Or(a.home.Env.Get("CLAUDE_PROJECT_DIR"), "."))
}

// workspace opens the ledgers, after noticing what has changed in the project's files.
func (a *app) workspace() (*review.Workspace, error) {
	workspace, err := a.untendedWorkspace()
	if err != nil {
		return nil, err
	}
	strays, tendErr := workspace.Tend()
	if _, err := workspace.All(); err != nil {
		return nil, err
	}
	if tendErr != nil {
		a.warn(tendErr)
	}
	a.strays = strays
	return workspace, nil
}

func (a *app) untendedWorkspace() (*review.Workspace, error) {
	p, err := a.project()
	return &review.Workspace{Home: a.home, Project: p, Personal: a.personal}, err
}

// author is who a write is attributed to: a person only at a terminal, outside an agent's shell.
func (a *app) author() approval.Actor {
	defer a.status.Say("")() // nobody is asked, so progress goes on afterwards
	if person, err := a.person(); err == nil {
		defer person.close()
		return person.Actor
	}
	actor := caller.OfProcess(a.home).Actor(approval.CommandLine)
	if !a.home.Env.InsideAgent() {
		actor.Name = "script"
	}
	return actor
}

// say prints one line of output.
func (a *app) say(format string, args ...any) { a.print(a.lang.Sprintf(format, args...)) }

// print prints finished text as a line. Nothing in it can act on the terminal.
func (a *app) print(s string) { fmt.Fprintln(a.out, text.Visible(s)) }

// remark prints a line beside the output, where a program that reads the output does not see it.
func (a *app) remark(m lang.Translatable) {
	if said := m.In(a.lang); said != "" {
		fmt.Fprintln(a.errOut, text.Visible(said))
	}
}

// printJSON prints a value for a program.
func printJSON[T any](a *app, value T) error {
	encoder := json.NewEncoder(a.out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// printJSONList prints a list for a program: [] when it is empty, never null.
func printJSONList[T any](a *app, list []T) error { return printJSON(a, append([]T{}, list...)) }

func (a *app) jsonFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("json", false, a.lang.Translate("print JSON"))
}

func (a *app) personalFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.personal, "personal", false, a.lang.Translate("for all your projects, not this one"))
}

// idArg reads an id as people type it, or complete it from a file's name.
func idArg(arg string) (item.ID, error) {
	id, err := item.IDOfFile(arg)
	if err != nil || id == "" {
		if id, err = item.ParseID(arg); err != nil {
			return "", wrongCall(err)
		}
	}
	return id, nil
}
