package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"ringi/internal/lang"
	"ringi/internal/project"
	"ringi/internal/review"
	"ringi/internal/team"
)

func teamCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "team",
		Short:   a.lang.Text("Decide for a team, with SSH signatures that travel in git"),
		Example: "  ringi team init --key ~/.ssh/id_ed25519\n  ringi team trust",
	}
	cmd.AddCommand(teamInitCommand(a), teamTrustCommand(a), teamListCommand(a), teamAddCommand(a), teamRemoveCommand(a),
		teamSignCommand(a), teamFollowCommand(a), teamUnfollowCommand(a), teamShareCommand(a), teamAnalyzeCommand(a))
	return cmd
}

// A sitting is a person at the terminal, with the desk open.
type sitting struct {
	*app
	person *person
	desk   *review.Desk
}

// sit makes a person-only command of some work.
func (a *app) sit(work func(s sitting, args []string) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) error {
		person, err := a.person()
		if err != nil {
			return err
		}
		defer person.close()
		done := a.progress("Reading…")
		desk, err := a.desk()
		if done(); err != nil {
			return err
		}
		return work(sitting{a, person, desk}, args)
	}
}

func ownTeam(desk *review.Desk) (*review.Team, error) {
	own, err := desk.OwnTeam()
	if own == nil && err == nil {
		err = lang.Errorf("you trust no team in this project").
			WithHint("ringi team trust, if it has one; else ringi team init --key FILE")
	}
	return own, err
}

// seat is the project's team, and the person's place in it.
func (s sitting) seat() (*review.Team, team.Seat, error) {
	own, err := ownTeam(s.desk)
	if err != nil {
		return nil, team.Seat{}, err
	}
	seat := s.desk.Pen(own).Seat
	if seat.Role == "" {
		err = lang.Errorf("no key of yours is in the team %q", own.Name()).
			WithHint("have an owner or admin add you, and pull; if your key is not in ~/.ssh or ssh-agent, name it with ringi team trust --key FILE")
	}
	return own, seat, err
}

// declare shows everything, asks once, and signs.
func (s sitting) declare(own *review.Team, lines []string, question lang.Message, statements ...team.Statement) error {
	if err := s.person.confirm(strings.Join(lines, "\n"), question); err != nil {
		return err
	}
	if err := s.desk.Declare(s.person.Actor, own, statements...); err != nil {
		return err
	}
	s.sayCommit()
	return nil
}

func (a *app) sayCommit() {
	a.say("Signed. Commit and push %s.", project.MarkerDir+"/")
}
