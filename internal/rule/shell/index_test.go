package shell_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/home"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/pattern"
)

func TestACommandThatMatchesHasThePatternsIndexWord(t *testing.T) {
	words := strings.Fields("push install i add +main main HEAD:main ./build/ build -n -f --force=main --namespace ... prod prod* ~ -- .")
	random, dir, indexed := rand.New(rand.NewPCG(1, 2)), t.TempDir(), 0
	line := func(program string, most int) string {
		for range 1 + random.IntN(most) {
			program += " " + words[random.IntN(len(words))]
		}
		return program
	}
	for range 5000 {
		program := []string{"git", "git push", "npm", "kubectl", "other"}[random.IntN(5)]
		source := line(program, 2)
		p, err := pattern.Parse(source)
		require.NoError(t, err)
		script, err := shell.Parse(shell.Bash, line(program, 4), dir, home.Home{User: dir})
		require.NoError(t, err)
		if c := script.Commands[0]; p.IndexWord() != "" && p.Match(c) {
			indexed++
			assert.Contains(t, pattern.IndexWords(c), p.IndexWord(), "%s matches %s", source, c)
		}
	}
	assert.Greater(t, indexed, 100)
}
