package approval_test

import (
	"fmt"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/base/project"
	"ringi/internal/item"
	"ringi/internal/test/testenv"
)

type fixture struct {
	*testenv.Machine
	approval.Store
	ledger string
}

func newFixture(t testing.TB) fixture {
	t.Helper()
	w := testenv.New(t)
	return fixture{w, approval.Open(w.Home, project.Personal), project.Personal.Ledger(w.Home)}
}

func (f fixture) enter(id item.ID, acts ...approval.Act) error {
	it, err := item.Parse(item.Memory, id, "m.md", fmt.Appendf(nil, "---\ntitle: about %s\n---\n", id))
	if err != nil {
		return err
	}
	return f.Update(func(tx *approval.Tx) error {
		for _, act := range acts {
			if err := tx.AddText(it, approval.Entry{Act: act, Actor: person}); err != nil {
				return err
			}
		}
		return nil
	})
}

func TestOnlyApprovedTextIsVerified(t *testing.T) {
	f := newFixture(t)
	require.NoError(t, f.enter("waiting", approval.Propose))
	require.NoError(t, f.enter("held", approval.Propose, approval.Approve))

	inForce, err := f.InForce()
	require.NoError(t, err)
	require.Len(t, inForce, 1)
	assert.Equal(t, "about held", inForce[0].Item().Title)
	assert.Equal(t, person, inForce[0].Approval().Actor)

	f.Write(filepath.Join(filepath.Dir(f.ledger), "texts", string(inForce[0].Item().Digest)+".md"), "---\ntitle: altered\n---\n")
	inForce, err = f.InForce()
	require.ErrorContains(t, err, "altered")
	assert.Empty(t, inForce)
}

func TestTheLineHasItsFormat(t *testing.T) {
	f := newFixture(t)
	require.NoError(t, f.enter("a", approval.Propose))
	assert.Equal(t, `{"v":1,"time":"2026-06-09T10:00:00Z","act":"propose","kind":"memory","item":"a","digest":"`+
		string(item.DigestOf("---\ntitle: about a\n---\n"))+`","actor":{"type":"person","name":"tester","channel":"terminal"},"n":1,"sum":"02141a79"}`+"\n", f.Read(f.ledger))
}

func TestAFailedTransactionWritesNothing(t *testing.T) {
	f := newFixture(t)
	require.Error(t, f.enter("a", approval.Propose, approval.Retire))
	assert.NoFileExists(t, f.ledger)
}

func TestConcurrentWritersLoseNothing(t *testing.T) {
	f := newFixture(t)
	var writers sync.WaitGroup
	for i := range 16 {
		writers.Go(func() { assert.NoError(t, f.enter(item.ID(fmt.Sprint("m", i)), approval.Propose, approval.Approve)) })
	}
	writers.Wait()
	inForce, err := f.InForce()
	require.NoError(t, err)
	assert.Len(t, inForce, 16)
}
