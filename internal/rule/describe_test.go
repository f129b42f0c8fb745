package rule_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/rule"
)

func parse(keys string) (rule.Constraint, error) {
	it, err := item.Parse(item.Rule, "a", "a.md", []byte("---\nforbid: [{instead: Stop., "+keys+"}]\n---\n"))
	if err != nil {
		return rule.Constraint{}, err
	}
	return it.Constraints[0], nil
}

func TestADescriptionStatesEveryKeyThatDecidesAMatch(t *testing.T) {
	described, identities := map[rule.Kind]bool{}, map[string]bool{}
	cases := map[string]string{
		"path: gen/":              "creating, changing, deleting `gen/**`",
		"path: gen/, when: read":  "reading `gen/**`",
		`content: "a\nb"`:         "adding text that matches `a\\nb`",
		"content: x, check: luhn": "adding text that matches `x` where the match passes the check `luhn`",
		"content: y, in: [comment, string], unless: ok": "adding text that matches `y` in comments or strings unless its line or the line above matches `ok`",
		"content: '`z'": "adding text that matches `` `z ``",
		"command: git commit, branch: [main, release/*]": "running `git commit` on the branch `main`, `release/*`",
		"path: gen/, when: read, unless: make generate":  "reading `gen/**` except by running, on its own, `make generate`",
		"tool: WebFetch":                                               "using the tool `WebFetch`",
		"tool: '*', content: x, min_distinct: 3":                       "using the tool `*` with `x` (3 or more different matches)",
		"sends: [key, card, label]":                                    "sending a key or token, a card number, or text marked confidential to another machine",
		"command: git stash, unless: [git stash list, git stash show]": "running `git stash` except `git stash list`, `git stash show`",
		"command: [rm -r, rimraf], target: ['~', .git]":                "running `rm -r`, `rimraf` on what is or holds `~`, `.git`",
		"command: dropdb, indirect: true":                              "running `dropdb` (also in a container, over ssh or through a launcher)",
		"query: [truncate, delete-all]":                                "telling a database to empty a table, or delete with no condition",
		"reads: ~/.ssh/*, unless: '**/*.pub'":                          "reading `~/.ssh/*` except `**/*.pub`",
		"command_line: A=0, unless: dry":                               "running a command line that matches `A=0` except `dry`",
		"command_regex: ^curl, content: x":                             "running a command that matches `^curl` with `x`",
	}
	for keys, want := range cases {
		c, err := parse(keys)
		require.NoError(t, err)
		assert.Equal(t, want, c.Describe().In(lang.English))
		described[c.Kind], identities[c.Identity()] = true, true
	}
	for kind := range rule.Kinds() {
		assert.Equal(t, !kind.IsRequirement(), described[kind], "every kind under forbid needs a case here: %s", kind)
	}
	assert.Len(t, identities, len(cases), "Identity must tell these constraints apart")
}

func TestABriefDescriptionCountsTheRestOfALongList(t *testing.T) {
	c, err := parse("command: [a, b, c, d, e, f, g, h, i], unless: [x, y]")
	require.NoError(t, err)
	assert.Equal(t, c.Describe(), c.Describe().Brief(), "a list of short values stays whole")

	c.Commands[8] = strings.Repeat("i", 400)
	assert.Equal(t, "running `a`, `b`, `c`, `d` and 5 more except `x`, `y`", c.Describe().Brief().In(lang.English))
}

func TestAKeyThatWouldHaveNoEffectIsRefused(t *testing.T) {
	for keys, want := range map[string]string{
		"when: read":                       "this constraint forbids nothing",
		"content: x, when: read":           "when works only beside path",
		"tool: a, unless: b":               "unless works only beside",
		"command: a, content: x, in: code": "in does not work beside command",
		"path: a, check: luhn":             "check works only beside content",
		"command: a, min_distinct: 2":      "min_distinct works only beside content",
		"path: a, target: b":               "target works only beside command",
		"command: rm, target: $HOME":       "no file has a path like",
		"reads: '!a'":                      "cannot exclude",
		"tool: a, branch: main|master":     "no branch has a name like",
		"content: x, path: a":              "path and content do not go together",
		"command: a, command_regex: b":     "cannot have both command + command_regex",
		"content: x, tool: a, command: b":  "cannot have both tool + command",
	} {
		_, err := parse(keys)
		assert.ErrorContains(t, err, want, keys)
	}
}
