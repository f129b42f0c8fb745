package rule_test

import (
	"testing"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/stretchr/testify/assert"

	"ringi/internal/rule"
)

var api = rule.Scope{"!**/*.test.ts", "src/api/**", "!src/api/gen/**"}

func TestAScopeCoversWhatItIncludesAndDoesNotExclude(t *testing.T) {
	assert.True(t, api.Covers("src/api/.hidden/a.ts", rule.ExactCase))
	assert.False(t, api.Covers("src/api/a.test.ts", rule.ExactCase))
	assert.False(t, api.Covers("src/api-old/a.ts", rule.ExactCase))

	assert.True(t, rule.Scope(nil).Covers("a", rule.ExactCase))
	assert.True(t, rule.Scope{"!docs/**"}.Covers("src/a", rule.ExactCase))
	assert.False(t, rule.Scope{"!docs/**"}.Covers("docs/a", rule.ExactCase))

	assert.Equal(t, []string{"src/api/**"}, api.Included())
	assert.Equal(t, []string{"**/*.test.ts", "src/api/gen/**"}, api.Excluded())
}

func TestIgnoringCaseAppliesToExclusionsToo(t *testing.T) {
	assert.False(t, api.Covers("src/API/a.ts", rule.ExactCase))
	assert.True(t, api.Covers("src/API/a.ts", rule.IgnoreCase))
	assert.True(t, api.Covers("src/api/a.Test.ts", rule.ExactCase))
	assert.False(t, api.Covers("src/api/a.Test.ts", rule.IgnoreCase))
	assert.True(t, rule.Scope{"Makefile"}.Covers("makefile", rule.IgnoreCase))
}

func TestAScopeIsAboutTheFoldersThatItNames(t *testing.T) {
	assert.True(t, api.IsAbout("src/api", rule.ExactCase))
	assert.True(t, api.IsAbout("src/API/v2", rule.IgnoreCase))
	assert.False(t, api.IsAbout("src", rule.ExactCase))
	assert.False(t, api.IsAbout("src/api/gen", rule.ExactCase))
	assert.False(t, rule.Scope{"**/*.sql", "db/schema.sql"}.IsAbout("db", rule.ExactCase))
}

func TestGlobFolder(t *testing.T) {
	for glob, want := range map[string]string{"src/api/**": "src/api", "src/a*/b": "src", "db/1.sql": "db", "**/*.go": "", "Makefile": ""} {
		assert.Equal(t, want, rule.GlobFolder(glob), glob)
	}
}

// FuzzMatch checks that the quick test on a glob's ends never changes the answer.
func FuzzMatch(f *testing.F) {
	for _, seed := range [][2]string{{"**/a", "a"}, {"a/**/", "a"}, {"a/**", "a"}, {"a/**", "ab"}, {"*.{ts,js}", "a.js"}, {`a\{b`, "a{b"}, {"a[/x]b", "axb"}} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, glob, path string) {
		if len(glob) < 20 && doublestar.ValidatePattern(glob) && utf8.ValidString(glob) && utf8.ValidString(path) {
			assert.Equal(t, doublestar.MatchUnvalidated(glob, path), rule.ExactCase.Match(glob, path))
		}
	})
}
