//go:build !windows

package team_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/team"
)

func TestAPromotionVoidsNothing(t *testing.T) {
	owner, admin, _, _ := threeClones(t)
	admin.approve("one", "alpha")
	require.NoError(t, admin.Commit())
	owner.confirm("team", "add", "the admin", "--key", admin.key()+".pub", "--role", "owner")
	owner.push()
	admin.pull()
	assert.True(t, admin.blocks("alpha"))
	assert.JSONEq(t, `["owner","owner","member"]`, gjson.Get(admin.ringi(0, "team", "list", "--json"), "0.members.#.role").Raw)

	assert.Contains(t, owner.confirm("team", "add", "the admin", "--key", admin.key()+".pub"), "not pulled yet will be ignored")
	assert.JSONEq(t, `["owner","member","member"]`, gjson.Get(owner.ringi(0, "team", "list", "--json"), "0.members.#.role").Raw)
}

func TestARemovalThatVoidsAnApprovalIsReportedEverywhere(t *testing.T) {
	owner, admin, member, _ := threeClones(t)
	admin.approve("one", "alpha")
	admin.push()
	member.pull()
	require.True(t, member.blocks("alpha"))
	voided := filepath.Base(member.statement("approve-one"))

	owner.confirm("team", "remove", "the admin")
	require.NoError(t, owner.Commit())
	assert.Contains(t, owner.check(0, owner), voided+": warn")
	owner.pull()
	owner.push()
	member.pull()
	assert.Contains(t, member.start(), voided)
	assert.False(t, member.blocks("alpha"))

	member.git("rm", "-q", member.statement("approve-one"), member.statement("approve-one")+".sig")
	member.check(0, owner)
	assert.NotContains(t, member.start(), voided)
}

func TestTrustingAnotherTeamSaysWhatGoesOutOfForce(t *testing.T) {
	owner, admin, member, _ := threeClones(t)
	owner.approve("one", "alpha")
	owner.push()
	admin.pull()
	member.pull()
	require.True(t, member.blocks("alpha"))
	assert.Contains(t, member.refused("team", "follow", owner.Project), "own team")

	require.NoError(t, os.RemoveAll(admin.Path(team.Folder)))
	assert.Contains(t, admin.confirm("team", "init", "--key", admin.key()), "NOT the team")
	admin.push()
	member.pull()
	assert.Contains(t, member.ringi(1, "doctor"), "founded anew")
	assert.Contains(t, member.confirm("team", "trust"), "goes out of force: one")
}

func TestATeamIsFoundedWholeOrNotAtAll(t *testing.T) {
	t.Parallel()
	m := newMachine(t, "")
	m.approve("one", "alpha")
	keygen, err := exec.LookPath("ssh-keygen")
	require.NoError(t, err)
	signsOnce := "#!/bin/sh\nif [ \"$3\" = sign ]; then mkdir \"$HOME/signed\" || exit 1; fi\nexec " + keygen + " \"$@\"\n"
	require.NoError(t, os.WriteFile(filepath.Join(m.Top, "path", "ssh-keygen"), []byte(signsOnce), 0o700))
	assert.Contains(t, m.refused("team", "init", "--key", m.key()), "nothing was changed")
	assert.NoDirExists(t, m.Path(team.Folder))
}

func TestTrustingAgainUndoesAPrivateRetirement(t *testing.T) {
	owner, _, member, _ := threeClones(t)
	owner.approve("one", "alpha")
	owner.push()
	member.pull()
	require.True(t, member.blocks("alpha"))
	h, err := member.Home()
	require.NoError(t, err)
	require.NoError(t, filepath.WalkDir(h.Dir, func(path string, _ os.DirEntry, err error) error {
		if strings.HasSuffix(path, "trusted.json") {
			return os.Remove(path)
		}
		return err
	}))
	assert.Contains(t, member.confirm("retire", "one"), "you alone")
	assert.NotContains(t, member.confirm("team", "trust"), "Take care")
	assert.True(t, member.blocks("alpha"))
}

func TestTrustSaysWhichOfThePersonsItemsAreReplaced(t *testing.T) {
	owner, _, _, _ := threeClones(t)
	owner.approve("one", "alpha")
	project := newMachine(t, "")
	project.approve("one", "beta")
	assert.Contains(t, project.confirm("team", "follow", owner.Project), "a different text of one is in force for you")
}

func TestAYesSignsOnlyIfTheViewSaidThatItWould(t *testing.T) {
	owner, _, member, _ := threeClones(t)
	require.NoError(t, member.Write(".ringi/rules/one.md", ruleAgainst("alpha")))
	assert.Contains(t, member.typeApprove("one"), "for you alone")
	owner.confirm("team", "add", "the member", "--key", member.key()+".pub", "--role", "admin")
	owner.push()
	member.pull()
	assert.Contains(t, member.typeApprove("one yes"), "signed with your key")
	assert.False(t, member.blocks("alpha"))
	assert.Contains(t, member.typeApprove("one yes"), "Signed for the team")
}
