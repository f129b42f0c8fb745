package hookify_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/rule"
)

func TestAStopRuleAboutCommandsBecomesARequirement(t *testing.T) {
	const head = "event: stop\naction: block\nconditions:\n  - field: transcript\n    operator: "
	imported, err := convert(head + "not_contains\n    pattern: npm test|pytest|./check.sh")
	require.NoError(t, err)
	c := imported.Rule.Constraints[0]
	assert.Equal(t, []string{"npm test ...", "pytest ...", "./check.sh ..."}, c.Run)
	assert.Equal(t, []string{rule.Stop}, c.Before)
	assert.Equal(t, rule.Deny, c.Action)

	for _, rest := range []string{"contains\n    pattern: npm test", "not_contains\n    pattern: all done", "not_contains\n    pattern: npm.*test", "not_contains\n    pattern: pytest|"} {
		_, err := convert(head + rest)
		assert.ErrorContains(t, err, `event "stop"`, rest)
	}
}
