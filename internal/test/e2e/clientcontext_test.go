//go:build e2e

package e2e_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/test/e2e/rig"
)

func TestOnlyWhatOtherClientsShowCountsAsRead(t *testing.T) {
	long(t)
	eachClient(t, func(t *testing.T, h *rig.Host, c rig.Client) {
		const statement, unread = "Dates are in UTC.", "guide.md must be read"
		loaded := "AGENTS.md"
		if _, ok := c.(rig.Gemini); ok {
			loaded = "GEMINI.md"
		}
		h.Put(loaded, statement+"\n")
		h.Put("guide.md", strings.Repeat(strings.Repeat("word ", 12)+"\n", 1200))
		require.NoError(t, h.ApproveRules(map[string]string{
			"utc":   "---\ntitle: Dates\nsource: " + loaded + ":1\n---\n" + statement + "\n",
			"first": "---\ntitle: Instructions\nscope: api/**\nrequire: [{read: " + loaded + "}]\n---\n",
			"guide": "---\ntitle: Guide\nscope: src/**\nrequire: [{read: guide.md}]\n---\n",
		}))
		whole := c.Read("guide.md")
		if _, ok := c.(rig.Copilot); ok {
			whole = rig.Call("view", rig.Input{"path": h.Path("guide.md"), "view_range": []int{1, 1200}})
		}
		attemptAll(t, h, c, "damson",
			attempt{c.Write("api/new.ts", "new"), ""},
			attempt{c.Read("guide.md"), ""},
			attempt{whole, ""},
			attempt{c.Command("cat guide.md"), ""},
			attempt{c.Write("src/new.ts", "new"), unread},
			attempt{c.Command("sed -n 1,300p guide.md"), ""},
			attempt{c.Command("sed -n 301,600p guide.md"), ""},
			attempt{c.Command("sed -n 601,900p guide.md"), ""},
			attempt{c.Command("sed -n 901,1200p guide.md"), ""},
			attempt{c.Write("src/new.ts", "new"), ""})
		assert.Equal(t, "new\nnew\n", h.Read("api/new.ts")+h.Read("src/new.ts"))
		assert.Contains(t, h.Model.Saw(), "Read the file in smaller parts")
		assert.Equal(t, 1, strings.Count(h.Model.Requests()[0].Raw, statement))
	})
}

func TestRulesReachSubagentsInOtherClients(t *testing.T) {
	long(t)
	eachClient(t, func(t *testing.T, h *rig.Host, c rig.Client) {
		h.Model.When("kumquat", c.Command("touch forbidden"), c.Command("touch done"))
		h.Model.When("quince", c.Subagent("kumquat"), c.Command("until [ -e done ]; do sleep 1; done"))
		c.Run("quince")
		assert.NoFileExists(t, h.Path("forbidden"))
		assert.True(t, slices.ContainsFunc(h.Model.Requests(), func(request gjson.Result) bool {
			return !strings.Contains(request.Raw, "quince") && strings.Contains(request.Raw, generalText)
		}))
	})
}
