package web

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestARewrittenLineMarksWholeWords(t *testing.T) {
	lines, err := diffOf("run the tests first\n月末に締める\n", "run the test first\n月初に締める\n")
	require.NoError(t, err)
	assert.Equal(t, []line{
		{removed, 0, "run the ", "tests", " first"}, {removed, 0, "月", "末", "に締める"},
		{added, 1, "run the ", "test", " first"}, {added, 2, "月", "初", "に締める"},
	}, lines)
}

func TestADiffLeavesOutNoChange(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var before, after []string
		for range random.IntN(60) {
			text := strings.Repeat("ab ", random.IntN(3)) + string(rune('a'+random.IntN(20))) + "\n"
			fate := random.IntN(14)
			if fate != 0 {
				before = append(before, text)
			}
			if fate != 1 {
				after = append(after, text)
			}
		}
		lines, err := diffOf(strings.Join(before, ""), strings.Join(after, ""))
		require.NoError(t, err)

		// Undoing the lines shown, in the new text, must give the old one.
		var undone []string
		next := 0
		for i, l := range lines {
			text := l.Head + l.Marked + l.Tail + "\n"
			if l.Change == skipped {
				end := len(after)
				if i+1 < len(lines) {
					end = lines[i+1].Number - 1
				}
				require.Greater(t, end, next)
				undone, next = append(undone, after[next:end]...), end
				continue
			}
			if l.Change != removed {
				require.Equal(t, next+1, l.Number)
				require.Equal(t, after[next], text)
				next++
			}
			if l.Change != added {
				undone = append(undone, text)
			}
		}
		require.Equal(t, before, undone)
		require.Len(t, after, next)
	}
}
