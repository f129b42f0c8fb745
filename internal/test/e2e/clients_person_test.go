//go:build e2e

package e2e_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"ringi/internal/test/e2e/rig"
)

func TestAPersonAllowsACallOfAnotherClientOnce(t *testing.T) {
	long(t)
	eachClient(t, func(t *testing.T, h *rig.Host, c rig.Client) {
		attemptAll(t, h, c, "damson", attempt{c.Command("touch published"), "ringi allow-once"})
		term := h.In(".").Start("ringi allow-once; echo finished; sleep 60")
		term.Wait("[y/N]")
		term.Press("y", "Enter")
		term.Wait("finished")

		attemptAll(t, h, c, "greengage",
			attempt{c.Command("touch published"), ""},
			attempt{c.Command("touch published"), askFirst},
			attempt{c.MCP("ringi", "propose", rig.Input{"kind": "memory", "id": "plums", "title": "Plums", "body": "They ripen late."}), "ringi approve plums"})
		assert.FileExists(t, h.Path("published"))
	})
}
