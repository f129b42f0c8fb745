//go:build e2e

package e2e_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"ringi/internal/test/e2e/rig"
)

func TestAUsersOwnCommandGetsItsDeliveryAndRingisLosesNone(t *testing.T) {
	const fact = "A rollback needs the down script."
	h := rig.New(t)
	h.Put(".ringi/memories/rollback.md", "---\ntitle: Reverting a migration\nscope: db/**\n---\n"+fact+"\n")
	h.Put(".claude/commands/revert.md", "Undo this: $ARGUMENTS\n")
	term := h.Open()
	term.Type("/ringi:approve rollback")
	term.Wait(fact)
	term.Type("/ringi:approve rollback yes")
	term.Wait("Approved rollback")
	term.Type("/retire rollback db/1.sql")
	term.Wait("cannot be an id")
	assert.NotContains(t, h.Model.Saw(), fact)

	term.Type("/revert the migration db/1.sql")
	h.Model.Wait("Undo this: the migration")
	h.Model.Wait(fact)
	term.Close()
}
