package export

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/base/project"
	"ringi/internal/item"
	"ringi/internal/test/testenv"
)

func TestASecretThatWasApprovedEarlierIsNotExported(t *testing.T) {
	w := testenv.New(t)
	it, err := item.Parse(item.Memory, "ci", "ci.md", []byte("---\ntitle: CI\n---\nUse ghp_"+strings.Repeat("Fake1", 7)+" there.\n"))
	require.NoError(t, err)
	store, person := approval.Open(w.Home, project.Personal), approval.PersonAt(w.Home, approval.Terminal, "")
	require.NoError(t, store.Update(func(tx *approval.Tx) error {
		return errors.Join(tx.AddText(it, approval.Entry{Act: approval.Propose, Actor: person}), tx.AddText(it, approval.Entry{Act: approval.Approve, Actor: person}))
	}))
	ledger, err := store.Load()
	require.NoError(t, err)
	verified, err := store.Verify(ledger, it.ID)
	require.NoError(t, err)

	assert.Contains(t, exportable([]approval.Verified{verified})[0].Body, "Use [masked] there.")
}
