package delivery

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAFindingThatGoesStaleIsTakenBack(t *testing.T) {
	const prompt, original = "When are tokens refreshed?", "package auth\n"
	for name, change := range map[string]func(c conversation) string{
		"by the agent's edit": func(c conversation) string {
			c.Write("auth.go", "package auth // eager\n")
			return c.use("Edit", fields{"file_path": c.Path("auth.go")})
		},
		"by a script that deletes the file": func(c conversation) string {
			require.NoError(c.t, os.Remove(c.Path("auth.go")))
			return c.use("Bash", fields{"command": "./clean.sh"})
		},
		"between turns, with the same size and time": func(c conversation) string {
			info, err := os.Stat(c.Path("auth.go"))
			require.NoError(c.t, err)
			c.Write("auth.go", "package oath\n")
			require.NoError(c.t, os.Chtimes(c.Path("auth.go"), info.ModTime(), info.ModTime()))
			return c.ask("go on")
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newFixture(t)
			w.Write("auth.go", original)
			id := w.find("token-refresh", "Tokens are refreshed lazily.", "auth.go")
			c := w.conversation("s")
			require.Contains(t, c.ask(prompt), "lazily")
			assert.Empty(t, c.read("other.go"))

			assert.Equal(t, retractedHeading+string(id)+staleMark, change(c))
			assert.Empty(t, c.ask(prompt), "it is taken back once")
			assert.Empty(t, w.conversation("never told").read("auth.go"))

			w.Write("auth.go", original)
			assert.Contains(t, c.ask(prompt), "lazily", "it is live again")
		})
	}
}
