package lexer

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/guard/region"
	"ringi/internal/rule"
)

// A stalling lexer takes its whole text for a comment, but for an error while it still has stalls left.
type stalling struct {
	chroma.Lexer
	stalls int
}

func (l *stalling) Tokenise(_ *chroma.TokeniseOptions, s string) (chroma.Iterator, error) {
	return func() chroma.Token {
		if l.stalls--; l.stalls < 0 {
			return chroma.Token{Type: chroma.Comment, Value: s}
		}
		time.Sleep(patternTimeout)
		return chroma.Token{Type: chroma.Error, Value: s}
	}, nil
}

func TestATokenThatMayHaveTimedOutIsNotBelieved(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := region.Query{Path: "a.ts", Text: "// a", Offsets: []int{3}}
		a, err := lexWithoutStall(t.Context(), &stalling{lexers.Fallback, 1}, q)
		require.NoError(t, err)
		assert.Equal(t, []rule.Region{rule.Comment}, a.regions)
		_, err = lexWithoutStall(t.Context(), &stalling{lexers.Fallback, 100}, q)
		assert.ErrorContains(t, err, "takes too long")
	})
}
