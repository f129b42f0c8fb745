//go:build e2e

package e2e_test

import (
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/base/project"
	"ringi/internal/review"
	"ringi/internal/review/teamsync"
	"ringi/internal/team"
	"ringi/internal/team/sshkey"
	"ringi/internal/test/e2e/rig"
)

// foundTeam makes the host's person the owner of a team, which a teammate on another host trusts.
func foundTeam(t *testing.T, owner, teammate *rig.Host) {
	t.Helper()
	key := owner.Path("~/key")
	require.NoError(t, exec.Command("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key).Run())
	at, err := owner.Home()
	require.NoError(t, err)
	signer, err := sshkey.Read(at, key)
	require.NoError(t, err)
	founding, err := team.Signer{Signer: signer}.Sign(at, false,
		team.Statement{Act: team.Init, Name: "shop", Member: &team.Member{Name: "the founder", Role: team.Owner, Key: signer.Key}})
	require.NoError(t, err)
	id := founding[0].ID
	for h, trust := range map[*rig.Host]team.Trust{owner: {ID: id, Signer: signer}, teammate: {ID: id}} {
		at, err := h.Home()
		require.NoError(t, err)
		p, err := project.Find(at, h.Project)
		require.NoError(t, err)
		require.NoError(t, team.Checkout(h.Project).Publish(founding))
		workspace := &review.Workspace{Home: at, Project: p}
		require.NoError(t, teamsync.Trust(workspace, approval.PersonAt(at, approval.Terminal, ""), trust, team.Fold(id, nil, founding)))
	}
}

func TestTypedDecisionsReachATeammate(t *testing.T) {
	owner, teammate := rig.New(t), rig.New(t)
	foundTeam(t, owner, teammate)
	pull := func() {
		require.NoError(t, os.RemoveAll(teammate.Path(".ringi")))
		require.NoError(t, os.CopyFS(teammate.Path(".ringi"), os.DirFS(owner.Path(".ringi"))))
	}
	owner.Put(".ringi/rules/no-console.md", noConsole)
	owner.Put(".ringi/memories/hunch.md", "---\ntitle: Nobody reads the logs\n---\n")

	term := owner.Open()
	term.Type("/ringi:approve no-console")
	term.Wait("signed with your key")
	term.Type("/ringi:approve no-console yes")
	term.Wait("Signed for the team")
	term.Type("/ringi:reject hunch")
	term.Wait("Nobody reads the logs")
	term.Type("/ringi:reject hunch yes")
	term.Wait("Rejected hunch")
	pull()
	assertEditIsRefused(t, teammate)
	assert.Contains(t, teammate.Model.Saw(), "approved by the founder")

	term.Type("/ringi:retire no-console")
	term.Wait("/ringi:retire no-console yes")
	term.Type("/ringi:retire no-console yes")
	term.Wait("Retired no-console")
	pull()
	tryEdit(teammate)
	assert.Contains(t, teammate.Read(apiFile), "console.log")

	term.Type("/ringi:revert no-console")
	term.Wait("/ringi:revert no-console")
	term.Type("/ringi:revert no-console yes")
	term.Wait("Reverted no-console")
	term.Close()
	pull()
	assertEditIsRefused(t, teammate)
}
