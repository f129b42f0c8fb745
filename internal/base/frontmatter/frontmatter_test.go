package frontmatter_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/frontmatter"
)

func TestSplit(t *testing.T) {
	for content, want := range map[string]frontmatter.Document{
		"---\na: 1\n---\nText\n---\n":      {Front: "a: 1\n", Body: "Text\n---\n", FenceLine: 1, BodyLine: 4},
		"---\r\na: 1\r\n---\r\nText":       {Front: "a: 1\r\n", Body: "Text", FenceLine: 1, BodyLine: 4},
		"\n \n--- \n---\u3000":             {Lead: "\n \n", FenceLine: 3, BodyLine: 5},
		"---\na: |\n  ---\nb: ---\n---\nx": {Front: "a: |\n  ---\nb: ---\n", Body: "x", FenceLine: 1, BodyLine: 6},
	} {
		got, err := frontmatter.Split(content)
		require.NoError(t, err, content)
		assert.Equal(t, want, got, content)
	}
}

func TestAFailedSplitSaysWhere(t *testing.T) {
	for _, c := range []struct {
		content string
		err     error
		line    int
	}{
		{"\n\n", frontmatter.ErrMissing, 1},
		{"\n# Title\n---\n---\n", frontmatter.ErrMissing, 2},
		{"----\n---\n", frontmatter.ErrMissing, 1},
		{"\n---\na: 1\n----\n", frontmatter.ErrUnclosed, 2},
		{"---", frontmatter.ErrUnclosed, 1},
	} {
		doc, err := frontmatter.Split(c.content)
		require.ErrorIs(t, err, c.err, c.content)
		assert.Equal(t, c.line, doc.FenceLine, c.content)
	}
}

func FuzzSplit(f *testing.F) {
	f.Add("\n--- \r\na: 1\n  ---\n---\nText\n---\n")
	f.Add("---\n---")
	f.Fuzz(func(t *testing.T, content string) {
		doc, err := frontmatter.Split(content)
		if err != nil {
			return
		}
		// Nothing but the two fences is lost, and the line numbers are the file's.
		lines := strings.SplitAfter(content, "\n")
		require.True(t, frontmatter.IsFence(lines[doc.FenceLine-1]) && frontmatter.IsFence(lines[doc.BodyLine-2]))
		require.Equal(t, doc.Front, strings.Join(lines[doc.FenceLine:doc.BodyLine-2], ""))
		require.Equal(t, doc.Body, strings.Join(lines[doc.BodyLine-1:], ""))
		require.Equal(t, doc.BodyLine-2, strings.Count(doc.YAML(), "\n"))

		again, err := frontmatter.Split(frontmatter.Join(doc.Front, doc.Body))
		require.NoError(t, err)
		require.Equal(t, []string{doc.Front, doc.Body}, []string{again.Front, again.Body})
	})
}
