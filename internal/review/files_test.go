package review_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/review/deciding"
	"ringi/internal/review/proposing"
)

func TestPeoplesFilesChangeOnlyByADecisionAndLoseNothing(t *testing.T) {
	f := newFixture(t)
	saved := "\uFEFF---\r\ntitle: mine\r\n---\r\n"
	f.Write(".ringi/rules/X.md", saved)
	f.decide(approval.Approve)
	assert.Equal(t, saved, f.Read(".ringi/rules/X.md"))

	f.Write(".ringi/rules/X.md", "half an edit")
	require.NoError(t, f.propose(titled("theirs")))
	assert.Equal(t, "half an edit", f.Read(".ringi/rules/X.md"))
	f.decide(approval.Approve)
	assert.Equal(t, titled("theirs"), f.Read(".ringi/rules/X.md"))
	assert.Equal(t, "half an edit", f.Read(".ringi/rules/X.md.bak"))
}

func TestNoFileIsWrittenThroughALinkOutOfTheProject(t *testing.T) {
	f := newFixture(t)
	outside := t.TempDir()
	require.NoError(t, os.Symlink(outside, f.Path(".ringi")))
	require.NoError(t, f.propose(titled("one")))
	assert.Contains(t, f.decide(approval.Approve).In(lang.English), "leads out of the project")
	assert.NoDirExists(t, filepath.Join(outside, "rules"))
}

func TestASkillIsWrittenOnApprovalAndNeverOverAnother(t *testing.T) {
	f := newFixture(t)
	const file, skill = ".claude/skills/x/SKILL.md", "---\nname: x\ndescription: d\n---\nSteps.\n"
	_, err := proposing.Propose(f.workspace(), f.proposal(item.Skill, skill))
	require.NoError(t, err)
	assert.NoFileExists(t, f.Path(file))
	shown := f.view(approval.Approve)

	f.Write(file, "someone else's")
	_, err = deciding.Decide(f.workspace(), aPerson, "", shown.Decision)
	require.ErrorContains(t, err, "someone else's skill")

	require.NoError(t, os.Remove(f.Path(file)))
	f.decide(approval.Approve)
	assert.Equal(t, skill, f.Read(file))
	f.Write(file, skill+"More.\n")
	assert.NotNil(t, f.record().Pending(), "an edit by hand can be approved")
}

func TestApprovingKeepsAnEditThatWasItselfProposed(t *testing.T) {
	f := newFixture(t)
	f.Write(ruleFile, titled("mine"))
	require.NoError(t, f.propose(titled("theirs")))
	assert.Contains(t, f.decide(approval.Approve).In(lang.English), "What was there is now "+ruleFile+".bak")
	assert.Equal(t, titled("mine"), f.Read(ruleFile+".bak"))
}

func TestARejectedOrRetiredSkillIsNotLeftWhereTheHostLoadsIt(t *testing.T) {
	f := newFixture(t)
	const file, skill = ".claude/skills/x/SKILL.md", "---\nname: x\ndescription: d\n---\nSteps.\n"
	_, err := proposing.Propose(f.workspace(), f.proposal(item.Skill, skill))
	require.NoError(t, err)
	f.decide(approval.Approve)

	f.Write(file, skill+"Rejected.\n")
	assert.Contains(t, f.decide(approval.Reject).In(lang.English), file+".bak")
	assert.Equal(t, skill, f.Read(file))
	assert.Equal(t, skill+"Rejected.\n", f.Read(file+".bak"))

	f.Write(file, skill+"Edited.\n")
	f.decide(approval.Retire)
	assert.NoFileExists(t, f.Path(file))
	assert.Equal(t, skill+"Edited.\n", f.Read(file+".bak~"))

	f.Write(file, skill)
	assert.Nil(t, f.record().Pending())
	require.Len(t, f.ignored, 1, "a checkout has brought it back")
	require.ErrorContains(t, f.ignored[0].Why, "retired")
}
