package text_test

import (
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/stretchr/testify/assert"

	"ringi/internal/base/text"
)

func TestAnEscapedGlobMatchesOnlyItsText(t *testing.T) {
	for name, other := range map[string]string{"app/[id]": "app/i", "a*": "ab", "a?": "ab", "{a,b}": "a", `a\b`: "ab"} {
		glob := text.EscapeGlob(name)
		assert.True(t, doublestar.MatchUnvalidated(glob, name), glob)
		assert.False(t, doublestar.MatchUnvalidated(glob, other), glob)
	}
}
