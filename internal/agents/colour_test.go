package agents

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestARowInColourCodesReadsAsAPlainOne(t *testing.T) {
	const plain = "- [digest](digest.md) — Sums up [fired:2026-06-01 / adopted:2026-06-02 / deleted:-]\n"
	want, err := parseIndex("AGENTS.md", []byte(plain))
	require.NoError(t, err)
	require.Len(t, want.Rows, 1)
	for _, coloured := range []string{
		"\x1b[32m" + plain + "\x1b[0m",
		"\x1b[1;34m-\x1b[m [digest]\x1b[0m(\x1b[4mdigest.md\x1b[0m) — Sums up [fired:2026-06-01 / \x1b[01;31m\x1b[Kadopted\x1b[m\x1b[K:2026-06-02 / deleted:-]\n",
	} {
		got, err := parseIndex("AGENTS.md", []byte(coloured))
		require.NoError(t, err)
		assert.Equal(t, want.Rows, got.Rows)
		require.True(t, got.MarkDeleted("digest", want.Rows[0].Adopted))
		assert.Contains(t, got.content(), "adopted:2026-06-02 / deleted_at:2026-06-02]")
	}
}
