package slate_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/slate"
	"ringi/internal/test/testenv"
)

func TestNoneOfTheOldContentIsLeft(t *testing.T) {
	w := testenv.New(t)
	s := w.Home.Session("s1")
	for _, content := range []string{"short", "something private", "", "again"} {
		require.NoError(t, slate.Write(s, "state", []byte(content)))
		assert.Equal(t, content, slate.Read(s, "state"))
	}
	assert.NotContains(t, w.Read(s.Path("state")), "private")
}

func TestAWriteThatWasCutShortReadsAsTheOldContentOrNone(t *testing.T) {
	w := testenv.New(t)
	s := w.Home.Session("s1")
	saved := func(content string) string {
		require.NoError(t, slate.Write(s, "state", []byte(content)))
		return w.Read(s.Path("state"))
	}
	old, next := saved("turn 9"), saved("turn 10, stopped")
	for cut := range len(next) {
		w.Write(s.Path("state"), next[:cut]+old[min(cut, len(old)):])
		assert.Contains(t, []string{"turn 9", ""}, slate.Read(s, "state"), cut)
	}
}
