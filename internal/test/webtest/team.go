package webtest

import (
	"os/exec"
	"path/filepath"

	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/review/signing"
	"ringi/internal/review/teamsync"
	"ringi/internal/team"
	"ringi/internal/team/sshkey"
)

// FoundTeam makes the person the owner of a team, so their later decisions are signed. The team has one other
// member. Both have shared the same correction, so the page will find a pattern. Call the returned function to act as that
// member instead.
func (s *Fixture) FoundTeam(name, other, correction string) (stepDown func()) {
	person, ownKey, otherKey := approval.PersonAt(s.Home, approval.Terminal, ""), s.newKey(), s.newKey()
	founding, err := team.Signer{Signer: ownKey}.Sign(s.Home, false,
		team.Statement{Act: team.Init, Name: name, Member: &team.Member{Name: "tester", Role: team.Owner, Key: ownKey.Key}})
	require.NoError(s.t, err)
	require.NoError(s.t, team.Checkout(s.Root).Publish(founding))
	signWith := func(key sshkey.Signer) {
		require.NoError(s.t, teamsync.Trust(s.Workspace(), person, team.Trust{ID: founding[0].ID, Signer: key}, team.Fold(founding[0].ID, nil, founding)))
	}
	declare := func(statement team.Statement) {
		workspace := s.Workspace()
		own, err := teamsync.OwnTeam(workspace)
		require.NoError(s.t, err)
		require.NoError(s.t, signing.Publish(workspace, person, own, statement))
	}
	signWith(ownKey)
	declare(team.Statement{Act: team.Add, Member: &team.Member{Name: other, Role: team.Regular, Key: otherKey.Key}})
	for _, key := range []sshkey.Signer{otherKey, ownKey} {
		signWith(key)
		declare(team.Statement{Act: team.Share, Shared: []team.SharedEvidence{{Kind: team.Correction, Subject: "migrate-first", Text: correction, Count: 2}}})
	}
	return func() { signWith(otherKey) }
}

func (s *Fixture) newKey() sshkey.Signer {
	if _, err := exec.LookPath("ssh-keygen"); err != nil {
		s.t.Skip("a team needs ssh-keygen")
	}
	file := filepath.Join(s.t.TempDir(), "key")
	out, err := exec.Command("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", file).CombinedOutput()
	require.NoError(s.t, err, string(out))
	signer, err := sshkey.Read(s.Home, file)
	require.NoError(s.t, err)
	return signer
}
