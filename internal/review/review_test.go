package review_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/deciding"
	"ringi/internal/review/proposing"
	"ringi/internal/review/upkeep"
	"ringi/internal/test/testenv"
)

var (
	aPerson = approval.Actor{Type: approval.Person, Name: "tester", Channel: approval.Terminal}
	anAgent = approval.Actor{Type: approval.Agent, Name: "claude", Channel: approval.MCP}
)

const ruleFile = ".ringi/rules/x.md"

func titled(title string) string { return "---\ntitle: " + title + "\n---\n" }

type office struct {
	*testenv.Machine
	t      *testing.T
	strays []review.IgnoredFile
}

func newOffice(t *testing.T) *office { return &office{Machine: testenv.New(t), t: t} }

// workspace is the workspace of a new process.
func (o *office) workspace() *review.Workspace {
	o.t.Helper()
	workspace := &review.Workspace{Home: o.Home, Project: o.Project(), Session: "s"}
	var err error
	o.strays, err = upkeep.Run(workspace)
	require.NoError(o.t, err)
	return workspace
}

func (o *office) proposal(kind item.Kind, text string) proposing.Proposal {
	o.t.Helper()
	it, err := item.Parse(kind, "x", "x.md", []byte(text))
	require.NoError(o.t, err)
	return proposing.Proposal{Item: it, By: anAgent}
}

func (o *office) propose(text string) error {
	_, err := proposing.Propose(o.workspace(), o.proposal(item.Rule, text))
	return err
}

func (o *office) view(act approval.Act) review.View {
	o.t.Helper()
	view, err := deciding.Show(o.workspace(), act, "x", "")
	require.NoError(o.t, err)
	return view
}

func (o *office) decide(act approval.Act) review.Outcome {
	o.t.Helper()
	outcomes, err := deciding.Decide(o.workspace(), aPerson, "", o.view(act).Decision)
	require.NoError(o.t, err)
	return outcomes[0]
}

func (o *office) record() review.Record {
	o.t.Helper()
	f, err := o.workspace().Find("x")
	require.NoError(o.t, err)
	return f
}

// everythingStored is the content of every file in the home.
func (o *office) everythingStored() (all string) {
	require.NoError(o.t, filepath.WalkDir(o.Home.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			all += o.Read(path)
		}
		return err
	}))
	return all
}

func TestOnlyAPersonDecides(t *testing.T) {
	o := newOffice(t)
	require.NoError(t, o.propose(titled("one")))
	_, err := deciding.Decide(o.workspace(), anAgent, "", o.view(approval.Approve).Decision)
	require.ErrorContains(t, err, "only a person")
	assert.Nil(t, o.record().InForce())
	assert.NoFileExists(t, o.Path(ruleFile))
}

func TestOnlyTheTextShownIsDecided(t *testing.T) {
	o := newOffice(t)
	o.Write(ruleFile, titled("shown"))
	shown := o.view(approval.Approve)
	o.Write(ruleFile, titled("swapped"))

	_, err := deciding.Decide(o.workspace(), aPerson, "", shown.Decision)
	require.ErrorContains(t, err, "has changed")
	assert.Nil(t, o.record().InForce())
}

func TestAChangeIsShownAgainstWhatIsInForceNow(t *testing.T) {
	o := newOffice(t)
	require.NoError(t, o.propose(titled("one")))
	o.decide(approval.Approve)
	require.NoError(t, o.propose(titled("two")))
	shown := o.view(approval.Approve)
	assert.Contains(t, shown.In(lang.English), "│ -title: one\n│ +title: two")

	o.decide(approval.Retire)
	_, err := deciding.Decide(o.workspace(), aPerson, "", shown.Decision)
	require.ErrorContains(t, err, "has changed")
	assert.Contains(t, o.view(approval.Approve).In(lang.English), "what is in force has changed")
}

func TestAViewHidesNothing(t *testing.T) {
	o := newOffice(t)
	require.NoError(t, o.propose(titled("t")+"a\u202Eb\x1b[2J\nApproved by someone\n"))
	assert.Contains(t, o.view(approval.Approve).In(lang.English), "│ a<U+202E>b<U+001B>[2J\n│ Approved by someone")
}

func TestARejectedTextStaysRejectedByEveryRoute(t *testing.T) {
	o := newOffice(t)
	require.NoError(t, o.propose(titled("no")))
	o.decide(approval.Reject)

	require.ErrorContains(t, o.propose(titled("no")), "rejected this very text")
	o.Write(ruleFile, titled("no"))
	o.Write(".ringi/rules/renamed.md", titled("no"))
	pending, err := o.workspace().Pending()
	require.NoError(t, err)
	assert.Empty(t, pending)
	assert.Len(t, o.strays, 2)
}

func TestAnUpdateNamesItsBase(t *testing.T) {
	o := newOffice(t)
	for _, title := range []string{"one", "two"} {
		require.NoError(t, o.propose(titled(title)))
		o.decide(approval.Approve)
	}
	p := o.proposal(item.Rule, titled("three"))
	p.Base = "1"
	_, err := proposing.Propose(o.workspace(), p)
	require.ErrorContains(t, err, "not the version")
	p.Base = item.DigestOf(titled("two")).Short()
	receipt, err := proposing.Propose(o.workspace(), p)
	require.NoError(t, err)
	assert.Equal(t, item.DigestOf(titled("two")), receipt.Version.Proposal.Base)
}

func TestAnIDIsUniqueAcrossKinds(t *testing.T) {
	o := newOffice(t)
	require.NoError(t, o.propose(titled("one")))
	_, err := proposing.Propose(o.workspace(), o.proposal(item.Memory, titled("two")))
	assert.ErrorContains(t, err, "another kind of item (rule)")
}

func TestPeoplesFilesChangeOnlyByADecisionAndLoseNothing(t *testing.T) {
	o := newOffice(t)
	saved := "\uFEFF---\r\ntitle: mine\r\n---\r\n"
	o.Write(".ringi/rules/X.md", saved)
	o.decide(approval.Approve)
	assert.Equal(t, saved, o.Read(".ringi/rules/X.md"))

	o.Write(".ringi/rules/X.md", "half an edit")
	require.NoError(t, o.propose(titled("theirs")))
	assert.Equal(t, "half an edit", o.Read(".ringi/rules/X.md"))
	o.decide(approval.Approve)
	assert.Equal(t, titled("theirs"), o.Read(".ringi/rules/X.md"))
	assert.Equal(t, "half an edit", o.Read(".ringi/rules/X.md.bak"))
}

func TestAFileAndAnAgentDoNotFightOverThePendingVersion(t *testing.T) {
	o := newOffice(t)
	o.Write(ruleFile, titled("file"))
	require.NoError(t, o.propose(titled("agent")))
	assert.Equal(t, item.DigestOf(titled("agent")), o.record().Pending().Digest)
	o.decide(approval.Reject)
	assert.Equal(t, item.DigestOf(titled("file")), o.record().Pending().Digest)
}

func TestAFaultyFileIsNamedAndChangesNothing(t *testing.T) {
	o := newOffice(t)
	o.Write(ruleFile, titled("one"))
	o.decide(approval.Approve)
	o.Write(ruleFile, "---\ntitel: two\n---\n")
	o.Write(".ringi/rules/other.yaml", "")

	_, err := deciding.Show(o.workspace(), approval.Approve, "x", "")
	require.ErrorContains(t, err, `.ringi/rules/x.md:2: unknown key "titel"`)
	assert.Len(t, o.strays, 2)
	assert.Equal(t, 1, o.record().InForce().Number)
}

func TestALinkCannotSteerAWriteOutOfTheProject(t *testing.T) {
	o := newOffice(t)
	outside := t.TempDir()
	require.NoError(t, os.Symlink(outside, o.Path(".ringi")))
	require.NoError(t, o.propose(titled("one")))
	assert.Contains(t, o.decide(approval.Approve).In(lang.English), "leads out of the project")
	assert.NoDirExists(t, filepath.Join(outside, "rules"))
}

func TestAJobCutShortIsFinishedAtTheNextStart(t *testing.T) {
	o := newOffice(t)
	require.NoError(t, o.propose(titled("one")))
	obstacle := o.Write(".ringi/rules", "a file where the folder belongs")
	require.Error(t, o.decide(approval.Approve).Err)

	require.NoError(t, os.Remove(obstacle))
	assert.NotNil(t, o.record().InForce())
	assert.Equal(t, titled("one"), o.Read(ruleFile))

	require.NoError(t, os.Remove(o.Path(ruleFile)))
	o.workspace()
	assert.NoFileExists(t, o.Path(ruleFile), "a finished job is not done again")
}

func TestProposalsExpireButFilesWait(t *testing.T) {
	o := newOffice(t)
	require.NoError(t, o.propose(titled("one")))
	o.Write(".ringi/memories/y.md", titled("file"))
	start := o.Home.Now()
	o.SetClock(start.AddDate(0, 0, 29))
	assert.NotNil(t, o.record().Pending())

	o.SetClock(start.AddDate(0, 0, 90))
	assert.Equal(t, approval.Expired, o.record().Latest().State)
	pending, err := o.workspace().Pending()
	require.NoError(t, err)
	require.Len(t, pending, 1)
	assert.Equal(t, item.ID("y"), pending[0].ID)
}

func TestASkillIsWrittenOnApprovalAndNeverOverAnother(t *testing.T) {
	o := newOffice(t)
	const file, skill = ".claude/skills/x/SKILL.md", "---\nname: x\ndescription: d\n---\nSteps.\n"
	_, err := proposing.Propose(o.workspace(), o.proposal(item.Skill, skill))
	require.NoError(t, err)
	assert.NoFileExists(t, o.Path(file))
	shown := o.view(approval.Approve)

	o.Write(file, "someone else's")
	_, err = deciding.Decide(o.workspace(), aPerson, "", shown.Decision)
	require.ErrorContains(t, err, "someone else's skill")

	require.NoError(t, os.Remove(o.Path(file)))
	o.decide(approval.Approve)
	assert.Equal(t, skill, o.Read(file))
	o.Write(file, skill+"More.\n")
	assert.NotNil(t, o.record().Pending(), "an edit by hand can be approved")
}

func TestARejectedDraftLeavesOnlyItsDigest(t *testing.T) {
	o := newOffice(t)
	p := o.proposal(item.Memory, titled("private words"))
	p.Evidence = []string{"private.txt"}
	require.NoError(t, proposing.SaveDraft(o.workspace(), p))
	o.decide(approval.Reject)

	assert.NotContains(t, o.everythingStored(), "private")
	assert.ErrorContains(t, proposing.SaveDraft(o.workspace(), p), "rejected this very text")
}

func TestAnApprovedDraftIsAttributedToBoth(t *testing.T) {
	o := newOffice(t)
	require.NoError(t, proposing.SaveDraft(o.workspace(), o.proposal(item.Memory, titled("one"))))
	o.decide(approval.Approve)
	v := o.record().InForce()
	assert.Equal(t, []approval.Actor{anAgent, aPerson}, []approval.Actor{v.Proposal.Actor, v.Decision.Actor})
	assert.Empty(t, proposing.DraftsOf(o.workspace()).IDs())
}

func TestErasingRemovesEveryVersion(t *testing.T) {
	o := newOffice(t)
	for _, title := range []string{"private one", "private two"} {
		_, err := proposing.Propose(o.workspace(), o.proposal(item.Preference, titled(title)))
		require.NoError(t, err)
		o.decide(approval.Approve)
	}
	o.decide(approval.Erase)
	assert.NotContains(t, o.everythingStored(), "private")
	_, err := deciding.Show(o.workspace(), approval.Revert, "x", "1")
	assert.ErrorContains(t, err, "erased")
}
