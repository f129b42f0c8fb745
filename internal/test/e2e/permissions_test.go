//go:build e2e

package e2e_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"ringi/internal/host/claude/permissions"
	"ringi/internal/test/e2e/rig"
)

// refusedByHost has the model make one call for each tool, in a headless session, and lists those that the settings did not let through.
func refusedByHost(h *rig.Host, trigger string, tools permissions.List) (refused []string) {
	var steps []rig.Step
	for _, tool := range tools {
		input := rig.Input{"command": tool.Specifier}
		if tool.Tool == "Write" {
			input = rig.Input{"file_path": h.Path(tool.Specifier), "content": "x"}
		}
		steps = append(steps, rig.Call(tool.Tool, input))
	}
	h.Model.When(trigger, steps...)
	out := h.Run(trigger, "--output-format", "stream-json", "--verbose")
	var results []gjson.Result
	gjson.ForEachLine(out, func(line gjson.Result) bool {
		results = append(results, line.Get(`message.content.#(type=="tool_result")#`).Array()...)
		return true
	})
	for i, tool := range tools {
		if i >= len(results) || results[i].Get("is_error").Bool() {
			refused = append(refused, tool.String())
		}
	}
	return refused
}

func refusedByRingi(t *testing.T, h *rig.Host, tools permissions.List) (refused []string) {
	t.Helper()
	home, err := h.Home()
	require.NoError(t, err)
	settings, _ := permissions.Load(home, h.Project) // a file that cannot be read allows nothing
	for _, gap := range settings.Gaps(tools) {
		refused = append(refused, gap.Tool.String())
	}
	return refused
}

func TestPermissionRulesMeanWhatRingiSays(t *testing.T) {
	h := rig.Bare(t)
	for _, program := range []string{"aa", "aab", "bb", "cc", "ccd", "dd1", "ee", "ff", "gg", "hh"} {
		h.OnPath(program, "/bin/true")
	}
	rules, err := json.Marshal(map[string][]string{
		"allow": {
			"Bash(aa:*)", "Bash(bb run *)", "Bash(cc*)", "Bash(dd1 * main)", "Bash(ee exactly)", "Bash(ff:*)", "bash(gg:*)", "Bash(hh:*)",
			"Edit(docs/**)", "Edit(/top/*.md)", "Edit(*.csv)", "Write(written/**)", "Bash()", "Bash(gg * log:*)",
		},
		"ask":  {"Bash(ff push:*)", "Edit(docs/ask/**)"},
		"deny": {"Bash(ff * --force)", "Edit(secret.md)"},
	})
	require.NoError(t, err)
	h.Put(".claude/settings.local.json", `{"permissions": `+string(rules)+`}`)
	h.Put("~/.claude/settings.json", `{"permissions": {"defaultMode": "default", "deny": ["Bash(hh drop:*)"]}}`)
	tools := permissions.ParseList([]string{
		"Bash(aa)", "Bash(aa x y)", "Bash(aab)", "Bash(aa x && gg)", "Bash(bb run)", "Bash(bb run x)", "Bash(bb runs)", "Bash(ccd x)",
		"Bash(dd1 a b main)", "Bash(dd1 main x)", "Bash(ee exactly)", "Bash(ee exactly more)",
		"Bash(ff pull)", "Bash(ff push x)", "Bash(ff pull --force)", "Bash(gg)", "Bash(gg a log)", "Bash(hh list)", "Bash(hh drop x)",
		"Write(./docs/a/b.md)", "Write(./docs/ask/b.md)", "Write(./docs/a/secret.md)", "Write(./top/a.md)", "Write(./top/a/b.md)",
		"Write(./deep/er/a.csv)", "Write(./written/a.md)", "Write(./other.md)",
	})
	assert.Equal(t, refusedByHost(h, "try each", tools), refusedByRingi(t, h, tools))
}

func TestSettingsInOtherEncodingsAllowWhatRingiSays(t *testing.T) {
	h := rig.Bare(t)
	h.OnPath("aa", "/bin/true")
	tools := permissions.ParseList([]string{"Bash(aa x)"})
	for i, form := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		saved, err := form.NewEncoder().String("{\r\n\"permissions\": {\"allow\": [\"Bash(aa:*)\", \"Edit(在庫/**)\"]}}\r\n")
		require.NoError(t, err)
		h.Put(".claude/settings.local.json", saved)
		assert.Equal(t, refusedByHost(h, fmt.Sprint("try form ", i), tools), refusedByRingi(t, h, tools), form)
	}
}
