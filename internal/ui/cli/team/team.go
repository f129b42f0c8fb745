// Package team holds `ringi team` and its subcommands.
package team

import (
	"strings"

	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/review"
	"ringi/internal/review/signing"
	"ringi/internal/review/teamsync"
	"ringi/internal/team"
	"ringi/internal/ui/cli/app"
)

// Command returns `ringi team`.
func Command(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "team",
		Short:   a.Lang.Translate("Share approvals with a team, as SSH signatures stored in git"),
		Example: "  ringi team init --key ~/.ssh/id_ed25519\n  ringi team trust",
	}
	cmd.AddCommand(initCommand(a), trustCommand(a), listCommand(a), addCommand(a), removeCommand(a),
		signCommand(a), followCommand(a), unfollowCommand(a), shareCommand(a), analyzeCommand(a))
	return cmd
}

// A teamSession holds the terminal and the workspace for a team command that needs a person.
type teamSession struct {
	*app.App
	person    *app.Terminal
	workspace *review.Workspace
}

// asPerson returns a RunE that opens a teamSession, and so fails unless a person is at the terminal.
func asPerson(a *app.App, work func(s teamSession, args []string) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) error {
		person, err := a.Terminal()
		if err != nil {
			return err
		}
		defer person.Close()
		done := a.Progress("Reading…")
		workspace, err := a.Workspace()
		if done(); err != nil {
			return err
		}
		return work(teamSession{a, person, workspace}, args)
	}
}

func projectTeam(workspace *review.Workspace) (*teamsync.Team, error) {
	own, err := teamsync.OwnTeam(workspace)
	if own == nil && err == nil {
		err = lang.Errorf("you trust no team in this project").
			WithHint("if the project has a team, run ringi team trust; to create one, run ringi team init --key FILE")
	}
	return own, err
}

// membership is the project's team, and the person's place in it.
func (s teamSession) membership() (*teamsync.Team, team.Membership, error) {
	own, err := projectTeam(s.workspace)
	if err != nil {
		return nil, team.Membership{}, err
	}
	membership := own.Signer().Membership
	if membership.Role == "" {
		err = lang.Errorf("no key of yours is in the team %q", own.Name()).
			WithHint("have an owner or admin add you, and pull; if your key is not in ~/.ssh or ssh-agent, name it with ringi team trust --key FILE")
	}
	return own, membership, err
}

// confirmAndSign shows the lines, asks the question, and signs the statements on a yes.
func (s teamSession) confirmAndSign(own *teamsync.Team, lines []string, question lang.Message, statements ...team.Statement) error {
	if err := s.person.Confirm(strings.Join(lines, "\n"), question); err != nil {
		return err
	}
	if err := signing.Publish(s.workspace, s.person.Actor, own, statements...); err != nil {
		return err
	}
	remindToCommit(s.App)
	return nil
}

func remindToCommit(a *app.App) {
	a.Say("Signed. Commit and push %s.", project.MarkerDir+"/")
}
