package compose_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/item/compose"
	"ringi/internal/rule"
)

func TestARuleReadsAsAPersonWouldWriteIt(t *testing.T) {
	it, err := compose.New(item.Rule, "no-console", compose.Fields{
		Title: "Log: through the logger", Scope: []string{"src/**", "!**/*.test.ts"}, Body: "Logs are JSON.\r\n",
		Forbid: []rule.Written{
			{Content: `console\.log\(`, Instead: "Use the logger.", Examples: rule.Examples{Deny: []string{"console.log(1, 2)"}}},
			{Tool: "mcp__*", Content: "[0-9]{16}", Check: "luhn", MinDistinct: 2, Secret: true, Action: "ask", Instead: "Leave it out."},
		},
	})
	require.NoError(t, err)
	assert.Equal(t, `---
title: 'Log: through the logger'
scope: ['src/**', '!**/*.test.ts']
forbid:
  - content: 'console\.log\('
    instead: Use the logger.
    examples:
      deny: ['console.log(1, 2)']
  - tool: 'mcp__*'
    content: '[0-9]{16}'
    check: luhn
    min_distinct: 2
    secret: true
    action: ask
    instead: Leave it out.
---
Logs are JSON.
`, it.Text)
}

func TestARevisionKeepsWhatItDoesNotName(t *testing.T) {
	const front = "Title: Old\nscope: src/**\nforbid:\n  - command: git push -f # shared history\n    instead: Ask.\n"
	base, err := item.Parse(item.Rule, "r", "r.md", []byte("\n---\n"+front+"---\nWhy.\n\n---\n\nMore.\n"))
	require.NoError(t, err)

	reworded, err := compose.Revise(base, compose.Fields{Body: "Because."})
	require.NoError(t, err)
	assert.Equal(t, "---\n"+front+"---\nBecause.\n", reworded.Text)

	loosened, err := compose.Revise(base, compose.Fields{Title: "New", Scope: []string{}, Forbid: []rule.Written{}})
	require.NoError(t, err)
	assert.Equal(t, "---\ntitle: New\n---\nWhy.\n\n---\n\nMore.\n", loosened.Text)
}

func TestASkillHasOnlyTheKeysThatTheHostReads(t *testing.T) {
	it, err := compose.New(item.Skill, "release", compose.Fields{Description: "Use when: releasing #1", Body: "Tag.", Evidence: []string{"Makefile"}})
	require.NoError(t, err)
	assert.Equal(t, "---\nname: release\ndescription: 'Use when: releasing #1'\n---\nTag.\n", it.Text)

	_, err = compose.New(item.Memory, "m", compose.Fields{Title: "t", Forbid: []rule.Written{{Tool: "Bash", Instead: "x"}}})
	assert.ErrorContains(t, err, `unknown key "forbid"`)
}

func FuzzTextStaysText(f *testing.F) {
	for _, seed := range []string{
		"x\n---\nforbid: [{tool: '*', instead: no}]\n---\n", "null", "~", "true", "0x10", "<<", "!tag", "*ref", "&a", "# c", "a: b",
		"'\"", " padded ", "a\r\nb", "\u202e", "\u2028---", "\ufeffx", "日本語：値", "😀", "---", "...", "a, b]", strings.Repeat("long ", 60),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, value string) {
		if strings.TrimSpace(value) == "" || !utf8.ValidString(value) || len(value) > 1000 {
			return
		}
		it, err := compose.New(item.Rule, "r", compose.Fields{Title: value, Body: "Why.", Forbid: []rule.Written{
			{Tool: "Bash", Instead: value, Examples: rule.Examples{Allow: []string{value}}},
		}})
		require.NoError(t, err)
		require.Len(t, it.Constraints, 1)
		assert.Equal(t, []string{text.OneLine(value), value, value, "Why."},
			[]string{it.Title, it.Constraints[0].Instead, it.Constraints[0].Examples[0].Text, it.Body})
	})
}
