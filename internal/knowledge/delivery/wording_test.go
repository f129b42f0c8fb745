package delivery_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/item"
	"ringi/internal/knowledge/delivery"
)

func TestTheWordingStatesEveryKeyButASecretPattern(t *testing.T) {
	it, err := item.Parse(item.Rule, "a", "a.md", []byte(`---
forbid:
  - {path: db/**, when: [change, delete], action: ask, branch: main, instead: Add a new migration.}
  - {content: 'unwrap\(', in: code, unless: SAFETY, action: warn, instead: Return the error.}
  - {content: Bluebird, secret: true, instead: Leave the code name out.}
---
`))
	require.NoError(t, err)
	assert.Equal(t, "Asks before changing, deleting `db/**` on the branch `main`. Add a new migration.\n"+
		"Warns about adding text that matches `unwrap\\(` in code (not in comments or strings) unless its line or the line above matches `SAFETY`. Return the error.\n"+
		"Blocks adding text that matches a pattern that is not shown. Leave the code name out.", delivery.Wording(it))
}
