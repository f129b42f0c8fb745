package review_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/item"
	"ringi/internal/review/deciding"
)

func TestAFileWaitsWhileAnAgentsProposalIsPending(t *testing.T) {
	f := newFixture(t)
	f.Write(ruleFile, titled("file"))
	require.NoError(t, f.propose(titled("agent")))
	assert.Equal(t, item.DigestOf(titled("agent")), f.record().Pending().Digest)
	f.decide(approval.Reject)
	assert.Equal(t, item.DigestOf(titled("file")), f.record().Pending().Digest)
}

func TestAnInvalidFileIsReportedAndChangesNothing(t *testing.T) {
	f := newFixture(t)
	f.Write(ruleFile, titled("one"))
	f.decide(approval.Approve)
	f.Write(ruleFile, "---\ntitel: two\n---\n")
	f.Write(".ringi/rules/other.yaml", "")

	_, err := deciding.Show(f.workspace(), approval.Approve, "x", "")
	require.ErrorContains(t, err, `.ringi/rules/x.md:2: unknown key "titel"`)
	assert.Len(t, f.ignored, 2)
	assert.Equal(t, 1, f.record().InForce().Number)
}

func TestAnInterruptedJobIsFinishedAtTheNextStart(t *testing.T) {
	f := newFixture(t)
	require.NoError(t, f.propose(titled("one")))
	blocker := f.Write(".ringi/rules", "a file where the folder belongs")
	require.Error(t, f.decide(approval.Approve).Err)

	require.NoError(t, os.Remove(blocker))
	assert.NotNil(t, f.record().InForce())
	assert.Equal(t, titled("one"), f.Read(ruleFile))

	require.NoError(t, os.Remove(f.Path(ruleFile)))
	f.workspace()
	assert.NoFileExists(t, f.Path(ruleFile), "a finished job is not done again")
}

func TestProposalsExpireButFilesWait(t *testing.T) {
	f := newFixture(t)
	require.NoError(t, f.propose(titled("one")))
	f.Write(".ringi/memories/y.md", titled("file"))
	start := f.Home.Now()
	f.SetClock(start.AddDate(0, 0, 29))
	assert.NotNil(t, f.record().Pending())

	f.SetClock(start.AddDate(0, 0, 90))
	assert.NotNil(t, f.record().Pending(), "the clock may be wrong")
	f.SetClock(start.AddDate(0, 0, 91))
	f.Write(f.Home.ConfigPath(), "proposal-expiry: 365\n")
	assert.NotNil(t, f.record().Pending(), "the setting is unclear")
	f.Write(f.Home.ConfigPath(), "")
	assert.Equal(t, approval.Expired, f.record().Latest().State)
	pending, err := f.workspace().Pending()
	require.NoError(t, err)
	require.Len(t, pending, 1)
	assert.Equal(t, item.ID("y"), pending[0].ID)
}

func TestNothingExpiresWhileTheConfigCannotBeRead(t *testing.T) {
	f := newFixture(t)
	require.NoError(t, f.propose(titled("one")))
	f.Write(f.Home.ConfigPath(), "proposal_expiry_days:365\n")
	f.SetClock(f.Home.Now().AddDate(0, 0, 90))
	assert.NotNil(t, f.record().Pending())
}

func TestAVisitToAnotherBranchDropsNoProposal(t *testing.T) {
	f := newFixture(t)
	f.Write(ruleFile, titled("one"))
	f.decide(approval.Approve)
	require.NoError(t, f.propose(titled("agent")))
	f.Write(ruleFile, titled("another branch's"))
	f.workspace()
	require.Len(t, f.ignored, 1)
	require.ErrorContains(t, f.ignored[0].Why, "once version 2 of x")

	f.Write(ruleFile, titled("one"))
	assert.Equal(t, item.DigestOf(titled("agent")), f.record().Pending().Digest)
}
