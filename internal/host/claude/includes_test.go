package claude_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"ringi/internal/host/claude"
)

func TestMentions(t *testing.T) {
	for _, prompt := range []string{"@.env", "see @.env.", "is it @.env?", "see\n@.env#L1-2 now", `see @".env"`, "これ、@.envを見て", "これ\u3000@.env"} {
		assert.Contains(t, claude.Client{}.Mentions(prompt), ".env", prompt)
	}
	assert.Empty(t, claude.Client{}.Mentions("write to me@.env, or `@.env`"))
}

func TestImports(t *testing.T) {
	const text = "@a.md\n- see @b\\ c.md#top and **@d**\n`x @e` me@f\n````\n```\n@g\n````\n<!--\n@h\n-->\n```i``` ` @j\n"
	assert.Equal(t, []string{"a.md", "b c.md", "d**", "d", "j"}, claude.Client{}.Imports(text))
}

func FuzzIncludes(f *testing.F) {
	f.Add("@a `@b` @\"c d\"\n```\n@e\n```<!-- @f -->")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range append(claude.Client{}.Mentions(text), claude.Client{}.Imports(text)...) {
			assert.NotContains(t, name, "#")
		}
	})
}
