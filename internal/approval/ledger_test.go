package approval_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/item"
)

var (
	person = approval.Actor{Type: approval.Person, Name: "tester", Channel: approval.Terminal}
	agent  = approval.Actor{Type: approval.Agent, Name: "claude", Channel: approval.MCP}
	today  = time.Date(2026, 6, 9, 10, 0, 0, 0, time.UTC)
)

func entry(act approval.Act, by approval.Actor, text string) approval.Entry {
	return approval.Entry{Format: 1, Time: today, Act: act, Kind: item.Rule, Item: "x", Digest: item.DigestOf(text), Actor: by}
}

func states(l *approval.Ledger) (all []approval.State) {
	for _, v := range l.Record("x").Versions {
		all = append(all, v.State)
	}
	return all
}

func TestLifecycle(t *testing.T) {
	var history []approval.Entry
	for _, step := range []struct {
		act  approval.Act
		text string
		want []approval.State
	}{
		{approval.Propose, "a", []approval.State{"proposed"}},
		{approval.Approve, "a", []approval.State{"approved"}},
		{approval.Propose, "b", []approval.State{"approved", "proposed"}},
		{approval.Propose, "c", []approval.State{"approved", "withdrawn", "proposed"}},
		{approval.Approve, "b", []approval.State{"approved", "withdrawn", "proposed"}},
		{approval.Approve, "c", []approval.State{"superseded", "withdrawn", "approved"}},
		{approval.Revert, "a", []approval.State{"approved", "withdrawn", "superseded"}},
		{approval.Propose, "b", []approval.State{"approved", "proposed", "superseded"}},
		{approval.Reject, "b", []approval.State{"approved", "rejected", "superseded"}},
		{approval.Expire, "a", []approval.State{"approved", "rejected", "superseded"}},
		{approval.Retire, "a", []approval.State{"retired", "rejected", "superseded"}},
	} {
		history = append(history, entry(step.act, person, step.text))
		require.Equal(t, step.want, states(approval.Fold(history)), "%s %s", step.act, step.text)
	}
	assert.Equal(t, 1, approval.Fold(history).Record("x").Previous().Number)
}

// In any history, only a person's entry through a person's channel changes what is in force.
func TestOnlyAPersonChangesWhatIsInForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	acts := []approval.Act{"draft", "propose", "propose", "withdraw", "expire", "approve", "approve", "revert", "reject", "retire", "erase"}
	actors := []approval.Actor{
		person, agent, approval.Ringi(approval.Upkeep), {},
		{Type: approval.Person, Channel: approval.MCP}, {Type: approval.Agent, Channel: approval.Terminal},
	}
	changes := 0
	for range 200 {
		var history []approval.Entry
		var before item.Digest
		for range 40 {
			e := entry(acts[random.IntN(len(acts))], actors[random.IntN(len(actors))], string(rune('a'+random.IntN(3))))
			history = append(history, e)
			r := approval.Fold(history).Record("x")
			if after := approval.DigestOf(r.InForce()); after != before {
				require.Equal(t, person, e.Actor)
				require.Contains(t, []item.Digest{"", e.Digest}, after)
				before, changes = after, changes+1
			}
			if r == nil {
				continue
			}
			count := map[approval.State]int{}
			for _, v := range r.Versions {
				count[v.State]++
			}
			require.LessOrEqual(t, count[approval.Approved], 1)
			require.LessOrEqual(t, count[approval.Proposed]+count[approval.Drafted], 1)
		}
	}
	assert.Greater(t, changes, 50, "the histories must reach approvals to prove anything")
}

func TestARejectedTextOrItsEvidenceCannotBeProposedAgain(t *testing.T) {
	no := entry(approval.Reject, person, "a")
	no.Evidence = approval.Fingerprints([]string{"src/a.go", "src/b.go"})
	l := approval.Fold([]approval.Entry{entry(approval.Propose, agent, "a"), no})
	same := item.Item{ID: "renamed", Kind: item.Rule, Digest: item.DigestOf("a")}
	other := item.Item{ID: "other", Kind: item.Memory, Digest: item.DigestOf("b")}

	require.ErrorContains(t, l.CheckNotRejected(same, nil, today.AddDate(5, 0, 0)), "rejected this very text")
	require.ErrorContains(t, l.CheckNotRejected(other, []string{`.\src\A.go`}, today.AddDate(0, 0, 29)), "same evidence")
	assert.NoError(t, l.CheckNotRejected(other, []string{"src/a.go"}, today.AddDate(0, 0, 30)))
	assert.NoError(t, l.CheckNotRejected(other, []string{"src/a.go", "src/c.go"}, today))
	assert.NoError(t, l.CheckNotRejected(other, nil, today))
}
