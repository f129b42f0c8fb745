//go:build !windows

package team_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/host"
	"ringi/internal/item"
	"ringi/internal/team"
)

func approvalOf(id item.ID, word string) team.Statement {
	text := ruleAgainst(word)
	return team.Statement{Act: team.Approve, Kind: item.Rule, Item: id, Digest: item.DigestOf(text), Text: text}
}

func TestConcurrentApprovalsMergeAndAreInForceWithNoFurtherStep(t *testing.T) {
	owner, admin, member, origin := threeClones(t)
	assert.Contains(t, owner.approve("one", "alpha"), "signed with your key")
	admin.approve("two", "beta")
	owner.push()
	require.NoError(t, admin.Commit())
	admin.pull()
	admin.push()

	assert.False(t, member.blocks("alpha"))
	member.pull()
	assert.Empty(t, member.start())
	assert.True(t, member.blocks("alpha"))
	assert.True(t, member.blocks("beta"))
	assert.Contains(t, member.ringi(0, "history", "two"), "the admin")

	outsider := newMachine(t, origin)
	outsider.pull()
	assert.Contains(t, outsider.start(), "team trust")
	assert.False(t, outsider.blocks("alpha"))
	assert.Contains(t, outsider.ringi(1, "team", "trust"), "only a person")
	outsider.confirm("team", "trust")
	assert.True(t, outsider.blocks("alpha"))
	assert.JSONEq(t, "[]", outsider.ringi(0, "list", "--pending", "--json"))
}

func TestAPullDuringASessionCountsFromTheNextPrompt(t *testing.T) {
	owner, _, member, _ := threeClones(t)
	member.start()
	owner.approve("one", "alpha")
	owner.push()
	member.pull()
	assert.False(t, member.blocksNow("alpha"))
	assert.Empty(t, member.hook("approval-clerk", host.UserPromptSubmit, `{"prompt":"go on"}`))
	assert.True(t, member.blocksNow("alpha"))
}

func TestSSHKeygenAcceptsTheSignatures(t *testing.T) {
	owner, _, _, _ := threeClones(t)
	owner.approve("one", "alpha")
	require.NoError(t, owner.Write("~/allowed", "owner "+owner.read(owner.key()+".pub")))
	statement := owner.statement("approve-one")
	verify := exec.Command("ssh-keygen", "-Y", "verify", "-n", "ringi", "-I", "owner", "-f", owner.Path("~/allowed"), "-s", statement+".sig")
	verify.Stdin = strings.NewReader(owner.read(statement))
	out, err := verify.CombinedOutput()
	require.NoError(t, err, string(out))
	assert.Contains(t, string(out), `Good "ringi" signature`)
}

func TestAMemberDecidesNothingForTheTeam(t *testing.T) {
	owner, _, member, _ := threeClones(t)
	owner.approve("one", "alpha")
	owner.push()
	member.pull()
	assert.Contains(t, member.refused("retire", "one"), "only an owner or admin")
	require.NoError(t, member.Write(".ringi/rules/one.md", ruleAgainst("nothing")))
	assert.Contains(t, member.refused("approve", "one"), "only an owner or admin")
	assert.Contains(t, member.check(1, owner), "changed or deleted with no signed decision")
	assert.True(t, member.blocks("alpha"))
	member.git("checkout", ".")

	assert.Contains(t, member.approve("mine", "gamma"), "for you alone")
	assert.True(t, member.blocks("gamma"))
	assert.Contains(t, member.check(0, owner), "only a proposal")
	member.push()
	owner.pull()
	assert.False(t, owner.blocks("gamma"))
	assert.Contains(t, owner.ringi(0, "list", "--pending"), "mine")
}

func TestBadSignaturesCountForNothing(t *testing.T) {
	owner, admin, member, origin := threeClones(t)
	stranger := newMachine(t, origin)
	stranger.pull()
	stranger.forge("admin", approvalOf("by-stranger", "alpha"))
	assert.Contains(t, stranger.check(1, owner), "not in the team")
	stranger.push()

	member.pull()
	member.forge("member", approvalOf("by-member", "beta"))
	assert.Contains(t, member.check(1, owner), "role may not")
	member.push()

	admin.pull()
	admin.approve("altered", "gamma")
	genuine := admin.statement("approve-altered")
	changed := strings.NewReplacer("gamma", "delta", string(item.DigestOf(ruleAgainst("gamma"))), string(item.DigestOf(ruleAgainst("delta")))).Replace(admin.read(genuine))
	renamed, _ := team.Envelope{Message: changed, Signature: admin.read(genuine + ".sig")}.Open()
	require.NoError(t, team.Checkout(admin.Project).Publish([]*team.Signed{renamed}))
	require.NoError(t, admin.Write(genuine, changed))
	report := admin.check(1, owner)
	assert.Contains(t, report, "altered or renamed")
	assert.Contains(t, report, "signature is missing or wrong")
	admin.push()

	owner.pull()
	for _, word := range []string{"alpha", "beta", "gamma", "delta"} {
		assert.False(t, owner.blocks(word), word)
	}
	assert.Contains(t, owner.start(), "not in force")
	assert.Equal(t, 4, strings.Count(owner.ringi(1, "doctor"), "statement is invalid"))
}

func TestNeitherAReplayNorADeletionUndoesARetirement(t *testing.T) {
	owner, admin, member, _ := threeClones(t)
	owner.approve("one", "alpha")
	owner.push()
	admin.pull()
	admin.confirm("retire", "one")
	admin.push()
	member.pull()
	assert.False(t, member.blocks("alpha"))

	old := member.statement("approve-one")
	replayed := filepath.Join(filepath.Dir(old), "approve-one-"+strings.Repeat("f", 40)+team.Extension)
	require.NoError(t, member.Write(replayed, member.read(old)))
	require.NoError(t, member.Write(replayed+".sig", member.read(old+".sig")))
	require.NoError(t, member.Write(".ringi/rules/one.md", ruleAgainst("alpha")))
	assert.False(t, member.blocks("alpha"))
	assert.Contains(t, member.check(1, owner), "statement is invalid")
	member.git("clean", "-qfd")

	require.NoError(t, os.Remove(member.statement("retire-one")))
	assert.Contains(t, member.check(1, owner), "(retire) or its signature was deleted")
	assert.Contains(t, member.ringi(1, "check", "--since", "origin/main"), "was deleted")
	member.push()
	admin.pull()
	assert.False(t, member.blocks("alpha"))
	assert.False(t, admin.blocks("alpha"))

	admin.confirm("team", "sign")
	admin.push()
	owner.pull()
	assert.False(t, owner.blocks("alpha"), "the retirement was put back")
}

func TestARetirementBeatsAConcurrentApproval(t *testing.T) {
	owner, admin, _, _ := threeClones(t)
	owner.approve("one", "alpha")
	owner.push()
	admin.pull()
	owner.confirm("retire", "one")
	owner.push()
	admin.SetClock(time.Date(2026, 7, 1, 0, 0, 0, 0, time.UTC))
	admin.approve("one", "beta")
	require.NoError(t, os.Remove(admin.Path(".ringi/rules/one.md")))
	require.NoError(t, admin.Commit())
	assert.True(t, admin.blocks("beta"))
	admin.pull()
	assert.False(t, admin.blocks("beta"))

	admin.confirm("revert", "one")
	admin.push()
	owner.pull()
	assert.True(t, owner.blocks("beta"))
}

func TestARemovedAdminsLaterApprovalIsIgnored(t *testing.T) {
	owner, admin, member, _ := threeClones(t)
	admin.approve("before", "alpha")
	admin.push()
	owner.pull()
	owner.confirm("team", "remove", "the admin")
	owner.push()

	admin.SetClock(time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC))
	admin.approve("backdated", "beta")
	require.NoError(t, admin.Commit())
	assert.Contains(t, admin.check(1, owner), "signer was removed")
	admin.pull()
	admin.push()
	member.pull()
	for _, m := range []machine{admin, member} {
		assert.True(t, m.blocks("alpha"))
		assert.False(t, m.blocks("beta"))
	}
	assert.Contains(t, admin.refused("retire", "before"), "only an owner or admin")
}

func TestCheckAppliesWhatThePinnedTeamSignedAtTheBase(t *testing.T) {
	owner, admin, _, _ := threeClones(t)
	owner.approve("one", "alpha")
	owner.push()
	admin.pull()
	admin.confirm("retire", "one")
	admin.check(0, owner)
	require.NoError(t, admin.Write("src/a.txt", "alpha\n"))
	assert.Contains(t, admin.check(1, owner), "src/a.txt:1: deny: one")
	assert.Contains(t, admin.check(1, admin), "holds no team of the key")
}

func TestLineEndsDoNotBreakASignature(t *testing.T) {
	owner, _, member, _ := threeClones(t)
	owner.approve("one", "alpha")
	owner.push()
	member.pull()
	statement := member.statement("approve-one")
	for _, file := range []string{statement, statement + ".sig"} {
		require.NoError(t, member.Write(file, "\uFEFF"+strings.ReplaceAll(member.read(file), "\n", "\r\n")))
	}
	assert.True(t, member.blocks("alpha"))
}

func TestOnlyWhatChangedIsVerifiedAgain(t *testing.T) {
	owner, _, member, _ := threeClones(t)
	keygen, err := exec.LookPath("ssh-keygen")
	require.NoError(t, err)
	spy := filepath.Join(member.Top, "path", "ssh-keygen")
	require.NoError(t, os.WriteFile(spy, []byte("#!/bin/sh\necho >>\"$HOME/calls\"\nexec "+keygen+" \"$@\"\n"), 0o700))
	owner.approve("one", "alpha")
	owner.push()
	member.pull()
	for range 3 {
		assert.True(t, member.blocks("alpha"))
	}
	assert.Equal(t, "\n", member.read("~/calls"))
}

func TestAnAgentCannotKeepATeamsRuleOutByTakingItsID(t *testing.T) {
	owner, _, member, _ := threeClones(t)
	require.NoError(t, member.Write("~/one.md", "---\ntitle: Squatter\n---\nText.\n"))
	member.ringi(0, "propose", "memory", member.Path("~/one.md"))
	owner.approve("one", "alpha")
	owner.push()
	member.pull()
	assert.True(t, member.blocks("alpha"))
}

func TestATypedApprovalIsSignedOrNotMadeAtAll(t *testing.T) {
	owner, _, member, _ := threeClones(t)
	require.NoError(t, owner.Write(".ringi/rules/one.md", ruleAgainst("alpha")))
	owner.typeApprove("one")
	require.NoError(t, os.Rename(owner.key(), owner.key()+".away"))
	assert.Contains(t, owner.typeApprove("one yes"), "cannot sign")
	assert.False(t, owner.blocks("alpha"))

	require.NoError(t, os.Rename(owner.key()+".away", owner.key()))
	assert.Contains(t, owner.typeApprove("one yes"), "Signed for the team")
	owner.push()
	member.pull()
	assert.True(t, member.blocks("alpha"))
}

func TestAProjectFollowsAnOrganisation(t *testing.T) {
	owner, _, clone, _ := threeClones(t)
	owner.approve("one", "alpha")
	owner.push()
	clone.pull()
	project := newMachine(t, "")
	project.confirm("team", "follow", clone.Project)
	assert.True(t, project.blocks("alpha"))
	assert.NoDirExists(t, project.Path(".ringi"))
	assert.Contains(t, project.refused("retire", "one"), "which you follow")

	owner.approve("two", "beta")
	owner.push()
	clone.pull()
	assert.True(t, project.blocks("beta"))

	require.NoError(t, os.RemoveAll(clone.Path(".ringi")))
	assert.Contains(t, project.ringi(0, "doctor"), "stays in force")
	assert.True(t, project.blocks("beta"))

	project.confirm("team", "unfollow", "shop")
	assert.False(t, project.blocks("beta"))
	project.confirm("team", "follow", owner.Project, "--personal")
	assert.True(t, project.blocks("beta"))
}

func TestGuidanceOnFilesThatAProjectNeverHadIsNotOutOfDate(t *testing.T) {
	owner, _, _, _ := threeClones(t)
	require.NoError(t, owner.Write(".ringi/memories/pool.md", "---\ntitle: The pool\nscope: src/**\nevidence: [src/db.go]\n---\nClose it.\n"))
	owner.confirm("approve", "pool")
	project := newMachine(t, "")
	project.confirm("team", "follow", owner.Project)
	assert.Empty(t, project.start())

	require.NoError(t, project.Write("src/a.go", "package a\n"))
	assert.Empty(t, project.start())
	require.NoError(t, os.RemoveAll(project.Path("src")))
	assert.Contains(t, project.start(), "may be out of date: pool")
}
