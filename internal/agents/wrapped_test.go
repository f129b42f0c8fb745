package agents

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func indexOf(t *testing.T, content string) *Index {
	t.Helper()
	index, err := parseIndex("AGENTS.md", []byte(content))
	require.NoError(t, err)
	require.NoError(t, index.Problem, content)
	return index
}

func TestARowReadsTheSameWhereverItIsWrapped(t *testing.T) {
	const row = "- [deal](deal.md) — Reviews big deals [fired:2026-06-01 / rejected: 2026-06-03 (3) / cooldown_until:2099-06-23]"
	const below = "\n  rejected: too slow\n- [next](next.md) — Another [fired:2026-06-02]\n"
	want := indexOf(t, row).Rows[0].String()
	for at := range len(row) {
		for _, gap := range []string{"\n  ", "\r\n", "\n\t"} {
			if row[at] == ' ' && at > 1 {
				index := indexOf(t, row[:at]+gap+row[at+1:]+below)
				require.Len(t, index.Rows, 2, index.content())
				assert.Equal(t, want, index.Rows[0].String(), index.content())
				index.Drop("deal")
				assert.Equal(t, below[1:], index.content())
			}
		}
	}
	assert.Equal(t, want, indexOf(t, strings.Replace(row, "- ", "-\u00a0 ", 1)).Rows[0].String())
}

func TestAWrappedRowIsChangedInPlace(t *testing.T) {
	const content = "- [a](a.md) — Does\r\n  things [fired:2026-06-01 /\r\n  adopted:2026-06-02 / deleted:-]\r\nMy own words.\r\n"
	index := indexOf(t, content)
	require.True(t, index.MarkDeleted("a", index.Rows[0].Adopted))
	assert.Equal(t, strings.Replace(content, "deleted:-", "deleted_at:2026-06-02", 1), index.content())
	index.Put(index.Rows[0])
	assert.Equal(t, index.Rows[0].String()+"\r\nMy own words.\r\n", index.content())
}
