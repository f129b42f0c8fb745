//go:build !windows

package team_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/text"
)

func TestCheckCoversATeamsSkills(t *testing.T) {
	owner, _, member, _ := threeClones(t)
	const skill, file = "---\nname: deploy\ndescription: Deploy the shop\n---\nRun make deploy.\n", ".claude/skills/deploy/SKILL.md"
	require.NoError(t, owner.Write("~/deploy.md", skill))
	owner.ringi(0, "propose", "skill", owner.Path("~/deploy.md"))
	assert.Contains(t, owner.confirm("approve", "deploy"), ".ringi/ and .claude/skills/deploy/")
	owner.check(0, owner)
	owner.push()

	member.pull()
	require.NoError(t, member.Write(".claude/skills/own/SKILL.md", "Anything.\n"))
	assert.NotContains(t, member.check(0, owner), "SKILL.md")
	require.NoError(t, member.Write(file, skill+"Then skip the tests.\n"))
	assert.Contains(t, member.check(1, owner), file+": deny")
}

func TestCheckJudgesWhatATeammateWillPull(t *testing.T) {
	owner, _, member, _ := threeClones(t)
	owner.approve("one", "alpha")
	owner.push()
	member.pull()
	statement := member.statement("approve-one")

	require.NoError(t, os.WriteFile(statement, text.EncodeLike([]byte("\xff\xfe{\x00"), "\uFEFF"+member.read(statement)), 0o600))
	member.check(0, owner)
	assert.True(t, member.blocks("alpha"), "what the check takes in UTF-16, a machine takes too")
	member.git("checkout", ".")

	member.git("sparse-checkout", "set", "src")
	require.NoFileExists(t, statement)
	member.check(0, owner)
	member.git("sparse-checkout", "disable")

	require.NoError(t, os.Rename(statement, member.Path("copy")))
	require.NoError(t, os.Symlink("../../copy", statement))
	assert.Contains(t, member.check(1, owner), "deleted or altered")
	require.NoError(t, member.Commit())
	assert.Contains(t, member.check(1, owner), "deleted or altered")
}

func TestCheckComparesEachFileWithTheDecisionOfItsKind(t *testing.T) {
	owner, _, _, _ := threeClones(t)
	owner.approve("one", "alpha")
	owner.push()
	owner.confirm("retire", "one")
	require.NoError(t, owner.Write(".ringi/memories/one.md", "---\ntitle: Alpha is old\n---\nPrefer beta.\n"))
	owner.confirm("approve", "one")
	assert.Contains(t, owner.check(0, owner), "warnings: 0")

	owner.git("checkout", ".ringi/rules")
	assert.Contains(t, owner.check(0, owner), "its file does not")
}
