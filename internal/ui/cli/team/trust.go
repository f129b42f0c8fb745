package team

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/review"
	"ringi/internal/review/teamsync"
	"ringi/internal/team"
	"ringi/internal/team/sshkey"
	"ringi/internal/ui/cli/app"
)

func trustCommand(a *app.App) *cobra.Command {
	var keyFile string
	cmd := &cobra.Command{
		Use:     "trust [TEAM]",
		Short:   a.Lang.Translate("Trust the approvals of this project's team"),
		Example: "  ringi team trust\n  ringi team trust --key ~/keys/work",
		Args:    cobra.MaximumNArgs(1),
		RunE: asPerson(a, func(s teamSession, args []string) (err error) {
			if _, err := s.ProjectWithFiles(); err != nil {
				return err
			}
			var trust team.Trust
			if keyFile != "" {
				if trust.Signer, err = sshkey.Read(s.Home, keyFile); err != nil {
					return err
				}
			}
			return s.trust(trust, strings.Join(args, ""))
		}),
	}
	cmd.Flags().StringVar(&keyFile, "key", "", a.Lang.Translate("your own SSH key's `FILE`, if it is not in ~/.ssh or ssh-agent"))
	return cmd
}

func followCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "follow DIR [TEAM]",
		Short:   a.Lang.Translate("Use the approved items of a team in another local repository"),
		Example: "  ringi team follow ../guidance\n  ringi team follow ../guidance --personal",
		Args:    cobra.RangeArgs(1, 2),
		RunE: asPerson(a, func(s teamSession, args []string) error {
			clone := project.Resolve(s.Home.ExpandTilde(args[0]))
			if clone == s.workspace.Project.Root && !s.Personal {
				return lang.Errorf("that is this project").WithHint("use ringi team trust")
			}
			return s.trust(team.Trust{Clone: team.Checkout(clone)}, strings.Join(args[1:], ""))
		}),
	}
	a.PersonalFlag(cmd)
	return cmd
}

func (s teamSession) trust(trust team.Trust, pin string) error {
	files, err := teamsync.CheckoutOf(s.workspace, trust).Files()
	if err != nil {
		return err
	}
	teams, err := teamsync.Teams(s.workspace)
	if err != nil {
		return err
	}
	var known []*team.Signed
	for _, t := range teams {
		known = append(known, t.Known()...)
	}
	done := s.Progress("Verifying signatures…")
	history, refused, err := team.Verify(s.Home.Env, files, pin, known)
	done()
	if err != nil {
		return lang.Errorf("%s: %w", teamsync.CheckoutOf(s.workspace, trust), err)
	}
	trust.ID = history.ID
	if own, _ := teamsync.OwnTeam(s.workspace); own != nil && own.ID == trust.ID && trust.Followed() && !s.Personal {
		return lang.Errorf("that is this project's own team, which you trust already")
	}
	before := earlierTrust(teams, trust.ID)
	signer, _ := history.SignerOf(s.Home, cmp.Or(trust.Signer, before.Signer))
	trust.Signer = cmp.Or(trust.Signer, signer.Signer, before.Signer)
	lines := s.describeTeam(trust, history, refused)
	switch {
	case trust.Followed():
	case signer.Role == "":
		lines = append(lines, s.Lang.Translate("None of your keys is in the team, so you cannot sign for it."))
	default:
		lines = append(lines, s.Lang.Sprintf("You are %s.", signer.Member))
	}
	if !trust.Followed() {
		lines = append(lines, s.replacementWarning(trust.ID)...)
	}
	question := lang.Msg("Trust it? Everything that its owners and admins sign will be in force for you.")
	if err := s.person.Confirm(strings.Join(lines, "\n"), question); err != nil {
		return err
	}
	if err := teamsync.Trust(s.workspace, s.person.Actor, trust, history); err != nil {
		return err
	}
	s.Say("You trust the team %q.", history.Name())
	return nil
}

// replacementWarning warns if trusting next would replace the team that the person trusts in this project.
func (s teamSession) replacementWarning(next team.ID) []string {
	own, _ := teamsync.OwnTeam(s.workspace) // opening the workspace reported it
	if own == nil || own.ID == next {
		return nil
	}
	return []string{"", s.Lang.Sprintf("Take care: this is NOT the team %q (%s) that you trust here. What that one approved goes out of force: %s",
		own.Name(), own.ID.Short(), cmp.Or(strings.Join(inForce(own), ", "), "-"))}
}

// earlierTrust is the record of a team that is being trusted again, or the zero value for a new one.
func earlierTrust(teams []*teamsync.Team, id team.ID) team.Trust {
	for _, t := range teams {
		if t.ID == id {
			return t.Trust
		}
	}
	return team.Trust{}
}

func (s teamSession) describeTeam(trust team.Trust, h *team.History, refused []team.Refusal) []string {
	lines := []string{
		s.Lang.Sprintf("The team %q (%s), founded by %s.", h.Name(), h.ID.Short(), h.Founder()),
		s.Lang.Translate("Confirm that key with the founder directly, not through this repository."),
		"", s.Lang.Translate("Members:"),
	}
	for _, membership := range h.Roster() {
		lines = append(lines, "  "+membership.In(s.Lang))
	}
	verdicts := h.Verdicts()
	for _, id := range slices.Sorted(maps.Keys(verdicts)) {
		v := verdicts[id]
		if !v.InForce() || !trust.Applies(v.Kind) {
			continue
		}
		lines = append(lines, "", s.Lang.Sprintf("%s %s, approved by %s", v.Kind, id, h.Author(v.Signed).Name), review.Quote(v.Text))
		if f, _ := s.workspace.Find(id); f.InForce() != nil && f.InForce().Digest != v.Digest && f.Personal() == s.Personal {
			lines = append(lines, s.Lang.Sprintf("Take care: a different text of %s is in force for you, and this one may replace it.", id))
		}
	}
	lines = append(lines, "")
	for _, r := range refused {
		lines = append(lines, s.Lang.Sprintf("%q is ignored: %s", r.File, r.Problem))
	}
	return lines
}

func unfollowCommand(a *app.App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "unfollow DIR|TEAM",
		Short:   a.Lang.Translate("Stop following a team and using its items"),
		Example: "  ringi team unfollow ../guidance",
		Args:    cobra.ExactArgs(1),
		RunE: asPerson(a, func(s teamSession, args []string) error {
			teams, err := teamsync.Teams(s.workspace)
			names := func(t *teamsync.Team) bool {
				return t.Trust.Followed() && (string(t.Trust.Clone) == project.Resolve(s.Home.ExpandTilde(args[0])) || args[0] == t.Name() || args[0] == t.ID.Short())
			}
			i := slices.IndexFunc(teams, names)
			if i < 0 {
				return cmp.Or(err, lang.Errorf("you do not follow %q", args[0]).WithHint("ringi team list shows the teams that you follow"))
			}
			t := teams[i]
			everything := s.Lang.Sprintf("These go out of force: %s", strings.Join(inForce(t), ", "))
			if err := s.person.Confirm(everything, lang.Msg("Stop following %q?", t.Name())); err != nil {
				return err
			}
			s.workspace.Personal, t.Trust.Dropped = t.Key == project.Personal, true
			if err := teamsync.Trust(s.workspace, s.person.Actor, t.Trust, t.History); err != nil {
				return err
			}
			s.Say("You no longer follow %q.", t.Name())
			return nil
		}),
	}
	a.PersonalFlag(cmd)
	return cmd
}
