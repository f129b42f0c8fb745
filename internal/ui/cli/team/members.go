package team

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/review"
	"ringi/internal/review/signing"
	"ringi/internal/review/teamsync"
	"ringi/internal/team"
	"ringi/internal/team/sshkey"
	"ringi/internal/ui/cli/app"
)

func initCommand(a *app.App) *cobra.Command {
	var keyFile, name, as string
	cmd := &cobra.Command{
		Use:     "init --key FILE",
		Short:   a.Lang.Translate("Create a team for this project, with you as its owner"),
		Example: "  ringi team init --key ~/.ssh/id_ed25519 --name shop",
		Args:    cobra.NoArgs,
		RunE:    asPerson(a, func(s teamSession, _ []string) error { return s.createTeam(keyFile, name, as) }),
	}
	cmd.Flags().StringVar(&keyFile, "key", "", a.Lang.Translate("the `FILE` of your SSH key, public or private"))
	cmd.Flags().StringVar(&name, "name", "", a.Lang.Translate("the team's `NAME` (default: the folder's name)"))
	cmd.Flags().StringVar(&as, "as", "", a.Lang.Translate("your `NAME` in the team (default: your name setting)"))
	_ = cmd.MarkFlagRequired("key") // fails only for a flag that is not there
	return cmd
}

func (s teamSession) createTeam(keyFile, name, as string) error {
	if _, err := s.ProjectWithFiles(); err != nil {
		return err
	}
	checkout := team.Checkout(s.workspace.Project.Root)
	if names, err := checkout.Names(); err != nil || len(names) > 0 {
		return cmp.Or(err, lang.Errorf("%s holds a team already", team.Folder).
			WithHint("to join it, run ringi team trust; to create a new one, delete that folder first"))
	}
	signer, err := sshkey.Read(s.Home, keyFile)
	name, as = cmp.Or(name, filepath.Base(string(checkout))), cmp.Or(as, s.person.Name)
	if err = errors.Join(err, team.CheckName(name), team.CheckName(as)); err != nil {
		return err
	}
	views, err := signing.Unsigned(s.workspace)
	if err != nil {
		return err
	}
	owner := team.Member{Name: as, Role: team.Owner, Key: signer.Key}
	lines := []string{s.Lang.Sprintf("The team %q, founded by %s.", name, owner)}
	if len(views) > 0 {
		lines = append(lines, s.Lang.Translate("What you have approved here becomes the team's:"))
	}
	lines = slices.Concat(lines, s.quoteItems(views), s.replacementWarning(""))
	if err := s.person.Confirm(strings.Join(lines, "\n"), lang.Msg("Create the team?")); err != nil {
		return err
	}
	if err := signing.CreateTeam(s.workspace, s.person.Actor, name, owner.Name, signer, views); err != nil {
		return err
	}
	remindToCommit(s.App)
	s.Say("Teammates run ringi team trust, and compare the founder's key: %s", signer.Key.Fingerprint())
	return nil
}

func (s teamSession) quoteItems(views []review.View) (lines []string) {
	for _, view := range views {
		lines = append(lines, "", s.Lang.Sprintf("%s %s", view.Kind, view.ID), review.Quote(view.Item.Text))
	}
	return lines
}

func addCommand(a *app.App) *cobra.Command {
	var keyFile, role string
	cmd := &cobra.Command{
		Use:     "add NAME --key FILE [--role ROLE]",
		Short:   a.Lang.Translate("Add a person's key, or change its role"),
		Example: "  ringi team add reviewer --key reviewer.pub --role admin",
		Args:    cobra.ExactArgs(1),
		PreRunE: func(*cobra.Command, []string) error {
			if role = strings.ToLower(role); !slices.Contains(team.Roles(), team.Role(role)) {
				return app.Usage(lang.Errorf("%q is not owner, admin or member", role))
			}
			return nil
		},
		RunE: asPerson(a, func(s teamSession, args []string) error {
			own, membership, err := s.membership()
			if err != nil {
				return err
			}
			theirs, err := sshkey.Read(s.Home, keyFile)
			if err != nil {
				return err
			}
			member := team.Member{Name: args[0], Role: team.Role(role), Key: theirs.Key}
			statement, err := own.AddStatement(membership, member)
			if err != nil {
				return err
			}
			lines := []string{member.In(s.Lang)}
			if before, ok := own.MembershipOf(member.Key); ok {
				lines = append(lines, s.Lang.Sprintf("in place of %s", before.Member))
			}
			if len(statement.Revokes) > 0 {
				lines = append(lines, s.describeKept(statement))
			}
			return s.confirmAndSign(own, lines, lang.Msg("Add to the team %q?", own.Name()), statement)
		}),
	}
	cmd.Flags().StringVar(&keyFile, "key", "", a.Lang.Translate("their SSH public key: a `FILE`, or its text"))
	cmd.Flags().StringVar(&role, "role", string(team.Regular), "owner, admin, member")
	_ = cmd.MarkFlagRequired("key") // fails only for a flag that is not there
	return cmd
}

func removeCommand(a *app.App) *cobra.Command {
	return &cobra.Command{
		Use:     "remove NAME|FINGERPRINT",
		Short:   a.Lang.Translate("Remove a person, or one of their keys"),
		Example: "  ringi team remove reviewer",
		Args:    cobra.ExactArgs(1),
		RunE: asPerson(a, func(s teamSession, args []string) error {
			own, membership, err := s.membership()
			if err != nil {
				return err
			}
			statement, leaving, err := own.RemoveStatement(membership, args[0])
			if err != nil {
				return err
			}
			var lines []string
			for _, member := range leaving {
				lines = append(lines, member.In(s.Lang))
			}
			lines = append(lines, s.describeKept(statement))
			return s.confirmAndSign(own, lines, lang.Msg("Remove from the team %q?", own.Name()), statement)
		}),
	}
}

func (s teamSession) describeKept(revocation team.Statement) string {
	return s.Lang.Sprintf("Their statements that stay valid: %d. Any that you have not pulled yet will be ignored.",
		len(revocation.Keeps))
}

func signCommand(a *app.App) *cobra.Command {
	return &cobra.Command{
		Use:     "sign [ID...]",
		Short:   a.Lang.Translate("Sign your own approvals for the team, and restore missing statements"),
		Example: "  ringi team sign",
		RunE:    asPerson(a, teamSession.signApproved),
	}
}

func (s teamSession) signApproved(ids []string) error {
	own, membership, err := s.membership()
	if err != nil {
		return err
	}
	if !membership.Role.Decides() {
		return lang.Errorf("only an owner or admin signs for the team")
	}
	checkout := teamsync.CheckoutOf(s.workspace, own.Trust)
	views, err := signing.Unsigned(s.workspace)
	names, listErr := checkout.Names()
	if err = errors.Join(err, listErr); err != nil {
		return err
	}
	views = slices.DeleteFunc(views, func(view review.View) bool { return len(ids) > 0 && !slices.Contains(ids, string(view.ID)) })
	lost := slices.DeleteFunc(own.Known(), func(known *team.Signed) bool {
		return len(ids) > 0 || !own.Counts(known.ID) || slices.Contains(names, known.FileName())
	})
	if len(views) < len(ids) || len(views)+len(lost) == 0 {
		return lang.Errorf("there is nothing to sign: you can sign only items that are in force for you but not yet for the team")
	}
	lines := s.quoteItems(views)
	for _, known := range lost {
		lines = append(lines, s.Lang.Sprintf("missing from %s: %s", project.MarkerDir, known.FileName()))
	}
	if err := s.confirmAndSign(own, lines, lang.Msg("Publish these for the team %q?", own.Name()), signing.Approvals(own.Verdicts, views)...); err != nil {
		return err
	}
	return checkout.Publish(lost)
}
