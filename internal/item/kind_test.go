package item_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/item"
)

func TestAnUnknownKindIsAnError(t *testing.T) {
	const unknown item.Kind = "recipe"
	_, err := item.Parse(unknown, "a", "a.md", []byte("---\ntitle: t\n---\n"))
	require.ErrorContains(t, err, `a.md: "recipe" is not a kind of item`)
	assert.False(t, unknown.Signable())
	assert.Zero(t, unknown.Traits())
}

func TestEveryRowIsComplete(t *testing.T) {
	folders := map[string]bool{}
	for _, kind := range item.Kinds() {
		traits := kind.Traits()
		_, err := item.Parse(kind, "a", "a.md", []byte("---\nnonsense: 1\n---\nText"))
		require.ErrorContains(t, err, `unknown key "nonsense"`, kind)
		assert.NotZero(t, traits.Delivery, kind)
		assert.Equal(t, kind == item.Rule || kind == item.Exception, traits.Enforced, "ringi check reads only rules and exceptions, and would miss a %s", kind)
		assert.False(t, folders[traits.Folder], "%s shares its folder", kind)
		folders[traits.Folder] = traits.Folder != ""
		if traits.Signing == item.Personal {
			assert.Empty(t, traits.Folder+traits.ExportLabel, "%s is personal, and would be written into the project", kind)
		} else {
			assert.True(t, traits.Folder != "" || kind.LoadedByHost(), "%s is signed, and has no file to review", kind)
		}
	}
}

func TestOnlySomeKindsCanBeProposed(t *testing.T) {
	kind, err := item.ParseProposableKind("Memory")
	require.NoError(t, err)
	assert.Equal(t, item.Memory, kind)
	for _, name := range []string{"agent", "preference", "pattern", "recipe", ""} {
		_, err := item.ParseProposableKind(name)
		assert.ErrorContains(t, err, "is not rule, memory or skill", name)
	}
}
