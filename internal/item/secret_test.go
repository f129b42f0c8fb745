package item_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/item"
)

func TestOnlyAnExampleMayHoldASecret(t *testing.T) {
	token := "ghp_" + strings.Repeat("Fake1", 7)
	const start = "---\nforbid:\n  - sends: key\n    instead: Stop.\n    examples:\n      deny: ['use TOKEN']\n---\n"
	for body, want := range map[string]string{"Use $GITHUB_TOKEN.\n": "", "\nUse TOKEN.\n": "a.md:9: this line holds a key or token"} {
		it, err := item.Parse(item.Rule, "a", "a.md", []byte(strings.ReplaceAll(start+body, " TOKEN", " "+token)))
		require.NoError(t, err, "a text that was approved earlier must load")
		if err = it.CheckNoSecret(); want == "" {
			require.NoError(t, err)
			continue
		}
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), token)
	}
}
