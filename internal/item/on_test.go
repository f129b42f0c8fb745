package item

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOn(t *testing.T) {
	parse := func(on string) (Item, error) {
		return Parse(Memory, "lock", "lock.md", []byte("---\ntitle: Lock\n"+on+"\n---\n"))
	}
	it, err := parse("On:\n  commands: git commit\n  topics: [adding a dependency, 依存関係の追加]")
	require.NoError(t, err)
	assert.Equal(t, On{Commands: []string{"git commit"}, Topics: []string{"adding a dependency", "依存関係の追加"}}, it.On)

	for on, want := range map[string]string{
		"on:":                       "lock.md:3: the value is empty",
		"on: git commit":            "the keys here are commands, topics",
		"on:\n  paths: [src]":       `lock.md:4: unknown key "paths"`,
		"on:\n  commands: [a && b]": `lock.md:4: "a && b" is not a command pattern`,
	} {
		_, err := parse(on)
		assert.ErrorContains(t, err, want, on)
	}
}
