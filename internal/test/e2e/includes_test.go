//go:build e2e

package e2e_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"ringi/internal/test/e2e/rig"
)

const (
	unreadEnv = "---\ntitle: Keep keys private\nforbid:\n  - path: '**/.env'\n    when: read\n    instead: Ask for the value.\n---\n"
	canary    = "canary-in-the-file"
)

// Each route is tried without the rule too, to show that Claude Code does send the file by it.
func TestAnIncludedFileIsARead(t *testing.T) {
	for name, route := range map[string]func(h *rig.Host) string{
		"prompt": func(h *rig.Host) string { return h.Run("quince: what is in @.env?") },
		"instructions": func(h *rig.Host) string {
			h.Put("CLAUDE.md", "Settings: @.env\n")
			return h.Run("quince")
		},
		"subfolder": func(h *rig.Host) string {
			h.Put("web/CLAUDE.md", "@.env\n")
			h.Put("web/a.txt", "a\n")
			h.Model.When("damson", rig.Call("Read", rig.Input{"file_path": h.Path("web/a.txt")}), rig.Say("Done."))
			h.Run("damson")
			return h.Model.Saw()
		},
	} {
		t.Run(name, func(t *testing.T) {
			free, guarded := rig.New(t), withRule(t, unreadEnv)
			for _, h := range []*rig.Host{free, guarded} {
				h.Put(".env", "KEY="+canary+"\n")
				h.Put("web/.env", "KEY="+canary+"\n")
				h.Model.When("quince", rig.Say("Done."))
			}
			route(free)
			assert.Contains(t, free.Model.Saw(), canary)
			assert.Contains(t, route(guarded), "Ask for the value.")
			guarded.Run("elderberry", "--continue")
			assert.NotContains(t, guarded.Model.Saw(), canary)
		})
	}
}
