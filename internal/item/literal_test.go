package item_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/item"
	"ringi/internal/rule"
)

func TestAnyFolderCanBeAScope(t *testing.T) {
	for _, folder := range []string{"app/[id]", "a*", "a?", "{a,b}", "!drafts", "hello!"} {
		file := fmt.Sprintf("---\nscope: [%q]\n---\nBe brief.\n", rule.LiteralGlob(folder)+"/**")
		it, err := item.Parse(item.Rule, "brief", "brief.md", []byte(file))
		require.NoError(t, err, folder)
		assert.True(t, it.Scope.Covers(folder+"/x", rule.ExactCase), folder)
		assert.False(t, it.Scope.Covers("ab/x", rule.ExactCase), folder)
	}
}
