package review_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/item"
	"ringi/internal/review/proposing"
)

func TestARejectedTextStaysRejectedByEveryRoute(t *testing.T) {
	f := newFixture(t)
	require.NoError(t, f.propose(titled("no")))
	f.decide(approval.Reject)

	require.ErrorContains(t, f.propose(titled("no")), "rejected this very text")
	f.Write(ruleFile, titled("no"))
	f.Write(".ringi/rules/renamed.md", titled("no"))
	pending, err := f.workspace().Pending()
	require.NoError(t, err)
	assert.Empty(t, pending)
	assert.Len(t, f.ignored, 2)
}

func TestAnUpdateNamesItsBase(t *testing.T) {
	f := newFixture(t)
	for _, title := range []string{"one", "two"} {
		require.NoError(t, f.propose(titled(title)))
		f.decide(approval.Approve)
	}
	p := f.proposal(item.Rule, titled("three"))
	p.Base = "1"
	_, err := proposing.Propose(f.workspace(), p)
	require.ErrorContains(t, err, "not the version")
	p.Base = item.DigestOf(titled("two")).Short()
	result, err := proposing.Propose(f.workspace(), p)
	require.NoError(t, err)
	assert.Equal(t, item.DigestOf(titled("two")), result.Version.Proposal.Base)
}

func TestAnIDIsUniqueAcrossKinds(t *testing.T) {
	f := newFixture(t)
	require.NoError(t, f.propose(titled("one")))
	_, err := proposing.Propose(f.workspace(), f.proposal(item.Memory, titled("two")))
	assert.ErrorContains(t, err, "another kind of item (rule)")
}

func TestARejectedDraftLeavesOnlyItsDigest(t *testing.T) {
	f := newFixture(t)
	p := f.proposal(item.Memory, titled("private words"))
	p.Evidence = []string{"private.txt"}
	require.NoError(t, proposing.SaveDraft(f.workspace(), p))
	f.decide(approval.Reject)

	assert.NotContains(t, f.everythingStored(), "private")
	assert.ErrorContains(t, proposing.SaveDraft(f.workspace(), p), "rejected this very text")
}

func TestAnApprovedDraftIsAttributedToBoth(t *testing.T) {
	f := newFixture(t)
	require.NoError(t, proposing.SaveDraft(f.workspace(), f.proposal(item.Memory, titled("one"))))
	f.decide(approval.Approve)
	v := f.record().InForce()
	assert.Equal(t, []approval.Actor{anAgent, aPerson}, []approval.Actor{v.Proposal.Actor, v.Decision.Actor})
	assert.Empty(t, proposing.DraftsOf(f.workspace()).IDs())
}
