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

func Command(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "team",
		Short:   a.Lang.Translate("Decide for a team, with SSH signatures that travel in git"),
		Example: "  ringi team init --key ~/.ssh/id_ed25519\n  ringi team trust",
	}
	cmd.AddCommand(initCommand(a), trustCommand(a), listCommand(a), addCommand(a), removeCommand(a),
		signCommand(a), followCommand(a), unfollowCommand(a), shareCommand(a), analyzeCommand(a))
	return cmd
}

// A sitting is a person at the terminal, with the workspace open.
type sitting struct {
	*app.App
	person    *app.Terminal
	workspace *review.Workspace
}

// asPerson makes a person-only command of some work.
func asPerson(a *app.App, work func(s sitting, args []string) error) func(*cobra.Command, []string) error {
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
		return work(sitting{a, person, workspace}, args)
	}
}

func ownTeam(workspace *review.Workspace) (*teamsync.Team, error) {
	own, err := teamsync.OwnTeam(workspace)
	if own == nil && err == nil {
		err = lang.Errorf("you trust no team in this project").
			WithHint("ringi team trust, if it has one; else ringi team init --key FILE")
	}
	return own, err
}

// membership is the project's team, and the person's place in it.
func (s sitting) membership() (*teamsync.Team, team.Membership, error) {
	own, err := ownTeam(s.workspace)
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

// declare shows everything, asks once, and signs.
func (s sitting) declare(own *teamsync.Team, lines []string, question lang.Message, statements ...team.Statement) error {
	if err := s.person.Confirm(strings.Join(lines, "\n"), question); err != nil {
		return err
	}
	if err := signing.Publish(s.workspace, s.person.Actor, own, statements...); err != nil {
		return err
	}
	sayCommit(s.App)
	return nil
}

func sayCommit(a *app.App) {
	a.Say("Signed. Commit and push %s.", project.MarkerDir+"/")
}
