package item_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/text"
	"ringi/internal/check/dryrun"
	"ringi/internal/guard/compile"
	"ringi/internal/guard/snapshot"
	"ringi/internal/item"
	"ringi/internal/rule"
)

const sample = `---
title: Use the clock
scope: ["./app/", "!**/*_test.go"]
priority: high  # first
forbid:
  - content: 'time\.Now\('
    instead: Call clock.Now.
    examples: {deny: ['time.Now()'], allow: 'clock.Now()'}
  - path: vendor/**
    action: ask
    instead: |
      Run go mod vendor.
---
Tests set the clock.

---
`

func parseRule(content string) (item.Item, error) {
	return item.Parse(item.Rule, "clock", "clock.md", []byte(content))
}

func TestParseRule(t *testing.T) {
	it, err := parseRule(sample)
	require.NoError(t, err)
	assert.Equal(t, "Use the clock", it.Title)
	assert.Equal(t, "Tests set the clock.\n\n---", it.Body)
	assert.Equal(t, rule.Scope{"app/**", "!**/*_test.go"}, it.Scope)
	assert.Equal(t, item.High, it.Priority)
	assert.Equal(t, []rule.Constraint{
		{Kind: rule.FileContent, Line: 6, Content: `time\.Now\(`, Action: rule.Deny, Instead: "Call clock.Now.", Examples: []rule.Example{
			{Text: "time.Now()", Line: 8, Denied: true}, {Text: "clock.Now()", Line: 8},
		}},
		{Kind: rule.FilePath, Line: 9, Path: "vendor/**", When: rule.Write, Action: rule.Ask, Instead: "Run go mod vendor."},
	}, it.Constraints)
}

func TestLineEndsAndBOMDoNotChangeTheDigest(t *testing.T) {
	clean, err := parseRule(sample)
	require.NoError(t, err)
	saved, err := parseRule("\uFEFF" + strings.ReplaceAll(sample, "\n", "\r\n"))
	require.NoError(t, err)
	assert.Equal(t, clean, saved)
	assert.NotEqual(t, clean.Digest, item.DigestOf(sample+" "))
}

func TestLetterCaseAndBlankLinesDoNotMatter(t *testing.T) {
	it, err := parseRule("\n\n--- \nForbid:\n\n  - Path: a\n    When: [READ]\n    ACTION: Warn\n    Instead: b\n---")
	require.NoError(t, err)
	assert.Equal(t, []rule.Constraint{{Kind: rule.FilePath, Line: 6, Path: "a", When: rule.Read, Action: rule.Warn, Instead: "b"}}, it.Constraints)
}

func TestProblemsNameTheLineAndTheHint(t *testing.T) {
	const entry = "title: t\nforbid:\n  - instead: x\n    "
	for front, want := range map[string]string{
		"title:\u00a0t\nscope: a":              ":2: the front matter has the invisible character U+00A0",
		"title:\u00a0t":                        ":2: the front matter has the invisible character U+00A0",
		"title: a\u00a0b\n\x1b[32mscope: a":    ":3: the front matter has the invisible character U+001B",
		"titel: t":                             `:2: unknown key "titel"` + "\nhint: the keys here are title, scope",
		"title: t\ntitle: u":                   ":3: title is given twice",
		"title: t\nscope:":                     ":3: the value is empty",
		"title: t\nscope: []":                  ":3: the value is empty",
		"title: t\nforbid:":                    ":3: the value is empty",
		"title: t\nscope: !docs/**":            ":3: YAML reads a value that starts with !",
		"title: t\nscope: **/*.ts\nx: y":       ":3: not valid YAML",
		"title: t\nscope: ../a":                `:3: "../a" reaches outside`,
		"title: t\nscope: C:/a":                `:3: "C:/a" reaches outside`,
		"title: t\nscope: src\\**":             "has a backslash",
		"title: t\nscope: 'a[b'":               `:3: "a[b" is not a glob`,
		"title: t\npriority: top":              "hint: write one of high, normal, low",
		"title: t\n...\nforbid: x":             "text follows the end",
		"title: t\nforbid:\n\t- path: a":       "hint: indent with ordinary spaces",
		"title: t\nforbid:\n  - path: a":       ":4: instead is missing",
		entry + "content: 'a('":                ":5: bad pattern: missing closing )",
		entry + "content: 'a(?!b)'":            "hint: patterns are RE2",
		entry + `content: "\bfoo"`:             ":5: in \"double quotes\"",
		entry + "content: a: b":                ":5: not valid YAML",
		entry + "content: [a-z]":               ":5: expected one piece of text",
		entry + "action: deny":                 ":4: this constraint forbids nothing",
		entry + "path: a\n    content: b":      ":4: path and content do not go together",
		entry + "path: a\n    tool: b":         ":4: one constraint cannot have both path + tool",
		entry + "tool: a\n    when: read":      ":6: when works only beside path",
		entry + "content: a\n    secret: 1":    `:6: "1" is not a choice`,
		entry + "tool: a\n    examples: {}":    ":6: the value is empty",
		entry + "tool: a\n    min_distinct: 0": `:6: "0" is not a count`,
	} {
		_, err := parseRule("---\n" + front + "\n---\n")
		require.ErrorContains(t, err, want, front)
		assert.ErrorContains(t, err, "\nhint: ", front)
	}
}

func TestFrontMatterMustBeThere(t *testing.T) {
	_, err := parseRule("# A heading\n")
	require.ErrorContains(t, err, "clock.md:1: there is no front matter")
	_, err = parseRule("---\ntitle: t\n")
	require.ErrorContains(t, err, "clock.md:1: the front matter never ends")
}

func TestKindsHaveTheirOwnKeys(t *testing.T) {
	_, err := item.Parse(item.Memory, "m", "m.md", []byte(sample))
	require.ErrorContains(t, err, `unknown key "forbid"`)
	_, err = item.Parse(item.Skill, "s", "s.md", []byte("---\nname: s\ndescription: d\nallowed-tools: Bash\n---\nb"))
	require.ErrorContains(t, err, `unknown key "allowed-tools"`)

	agent, err := item.Parse(item.Agent, "", "a.md", []byte("---\nname: a\ndescription: d\ntools: Read, Bash(cut -d, :*)\n---\nb"))
	require.NoError(t, err)
	assert.Equal(t, item.ID("a"), agent.ID)
	assert.Equal(t, []string{"Read", "Bash(cut -d, :*)"}, agent.Tools)
}

func TestIDOfFile(t *testing.T) {
	id, err := item.IDOfFile("rules/No-Console.MD")
	require.NoError(t, err)
	assert.Equal(t, item.ID("no-console"), id)
	_, err = item.IDOfFile("My_rule 2.md")
	assert.ErrorContains(t, err, "like my-rule-2")
}

// Either the error names the file, or the rule reads the same in every encoding and compiles.
func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add("---\nforbid:\n- {command: git push -f|--force, unless: [git push -n], instead: x}\n- {tool: 'mcp__*', content: '\\d{4}', check: luhn, min_distinct: 2, instead: y}\n---")
	f.Fuzz(func(t *testing.T, content string) {
		it, err := parseRule(content)
		if err != nil {
			require.ErrorContains(t, err, "clock.md")
			return
		}
		windows := text.BOM + strings.ReplaceAll(it.Text, "\n", "\r\n")
		for _, saved := range []string{it.Text, windows, string(text.EncodeLike([]byte{0xFF, 0xFE}, windows))} {
			again, err := parseRule(saved)
			require.NoError(t, err)
			require.Equal(t, it, again)
		}
		// One approved rule that did not compile would leave the guard asking about every call.
		if dryrun.Vet(it) == nil {
			_, err := snapshot.Of(compile.Rule(it))
			require.NoError(t, err)
		}
	})
}
