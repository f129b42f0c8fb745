package review_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/review/deciding"
	"ringi/internal/review/proposing"
)

func TestOnlyAPersonDecides(t *testing.T) {
	f := newFixture(t)
	require.NoError(t, f.propose(titled("one")))
	_, err := deciding.Decide(f.workspace(), anAgent, "", f.view(approval.Approve).Decision)
	require.ErrorContains(t, err, "only a person")
	assert.Nil(t, f.record().InForce())
	assert.NoFileExists(t, f.Path(ruleFile))
}

func TestOnlyTheTextShownIsDecided(t *testing.T) {
	f := newFixture(t)
	f.Write(ruleFile, titled("shown"))
	shown := f.view(approval.Approve)
	f.Write(ruleFile, titled("swapped"))

	_, err := deciding.Decide(f.workspace(), aPerson, "", shown.Decision)
	require.ErrorContains(t, err, "has changed")
	assert.Nil(t, f.record().InForce())
}

func TestAChangeIsShownAgainstWhatIsInForceNow(t *testing.T) {
	f := newFixture(t)
	require.NoError(t, f.propose(titled("one")))
	f.decide(approval.Approve)
	require.NoError(t, f.propose(titled("two")))
	shown := f.view(approval.Approve)
	assert.Contains(t, shown.In(lang.English), "│ -title: one\n│ +title: two")

	f.decide(approval.Retire)
	_, err := deciding.Decide(f.workspace(), aPerson, "", shown.Decision)
	require.ErrorContains(t, err, "has changed")
	assert.Contains(t, f.view(approval.Approve).In(lang.English), "what is in force has changed")
}

func TestAViewHidesNothing(t *testing.T) {
	f := newFixture(t)
	require.NoError(t, f.propose(titled("t")+"a\u202Eb\x1b[2J\nApproved by someone\n"))
	assert.Contains(t, f.view(approval.Approve).In(lang.English), "│ a<U+202E>b<U+001B>[2J\n│ Approved by someone")
}

func TestErasingRemovesEveryVersion(t *testing.T) {
	f := newFixture(t)
	for _, title := range []string{"private one", "private two"} {
		_, err := proposing.Propose(f.workspace(), f.proposal(item.Preference, titled(title)))
		require.NoError(t, err)
		f.decide(approval.Approve)
	}
	f.decide(approval.Erase)
	assert.NotContains(t, f.everythingStored(), "private")
	_, err := deciding.Show(f.workspace(), approval.Revert, "x", "1")
	assert.ErrorContains(t, err, "erased")
}
