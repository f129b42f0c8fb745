package rule_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/rule"
)

func parseRequirement(keys string) (item.Item, error) {
	return item.Parse(item.Rule, "a", "a.md", []byte("---\nrequire: [{"+keys+"}]\n---\n"))
}

func TestARequirementIsDescribedWithEveryKey(t *testing.T) {
	described, identities := map[rule.Kind]bool{}, map[string]bool{}
	cases := map[string]string{
		"run: make test, before: git commit":          "running `git commit` without a successful run, on the files as they are, of `make test`",
		"run: make test, before: Stop":                "ending the turn without a successful run, on the files as they are, of `make test`",
		"run: [a, b], before: [c, stop], dir: ./web/": "ending the turn or running `c` without a successful run, on the files as they are, of `a`, `b` (any one) in the folder `web`",
		"change: NEWS, before: git push, when: create, if: ^v": "running `git push` with changes in scope but none to `NEWS` " +
			"(needed only after creating a file in scope) if a file in scope gains a line that matches `^v`",
		"read: a.md, when: create":        "creating a file in scope without first reading `a.md`",
		"skill: db":                       "creating, changing, deleting a file in scope without first using the skill `db`",
		"tool: 'mcp__*', before: kubectl": "running `kubectl` without first using the tool `mcp__*`",
		"content: x":                      "creating a file in scope without text that matches `x` (or removing such text)",
		"content: x, if: z":               "adding a line that matches `z` to a file in scope without text that matches `x` (or removing such text)",
		"command: git commit, message: x": "running `git commit` with a message that does not match `x`",
	}
	for keys, want := range cases {
		it, err := parseRequirement(keys)
		require.NoError(t, err)
		c := it.Constraints[0]
		assert.Equal(t, want, c.Describe().In(lang.English))
		assert.Equal(t, rule.Deny, c.Action)
		described[c.Kind], identities[c.Identity()] = true, true
	}
	for kind := range rule.Kinds() {
		assert.Equal(t, kind.IsRequirement(), described[kind], kind)
	}
	assert.Len(t, identities, len(cases), "Identity must tell these constraints apart")
}

func TestARequirementThatCouldNotWorkIsRefused(t *testing.T) {
	for keys, want := range map[string]string{
		"command: git commit":                   "requires nothing",
		"run: a":                                "before is missing",
		"change: a":                             "before is missing",
		"message: a":                            "command is missing",
		"run: a, change: b, before: c":          "cannot have both run + change",
		"change: a, before: c, dir: d":          "dir works only beside run",
		"run: a, before: c, dir: 'p/*'":         "not a glob",
		"run: a, before: c, dir: ../x":          "outside the project",
		"run: a, before: c, when: read":         "calls for no requirement",
		"content: a, before: stop":              "before works only beside",
		"read: a, if: b":                        "if works only beside",
		"read: a, before: b, when: create":      "when has no effect",
		"skill: a, examples: {deny: [b]}":       "examples works only beside",
		"command: git commit, message: '(?=a)'": "bad pattern",
	} {
		_, err := parseRequirement(keys)
		require.ErrorContains(t, err, want, keys)
		assert.ErrorContains(t, err, "a.md:2", keys)
	}
}
