package instructions

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/rule"
)

func TestWhatCountsAsAHeading(t *testing.T) {
	for markdown, want := range map[string][]string{
		"<rules>\n# A\n```\n\n# code\n```\n</rules>\n# B\n": {"A", "B"},
		"#\u3000概要\n":                                    {"概要"},
		"#tag\n\n#\n\n    # code\n":                      nil,
		"- a\n  ```\n  # code\n# B\n":                    {"B"},
		"> # quoted\n\n- # listed\n":                     nil,
		"Two lines\nof prose\n---\n\nOne\n-\n\nA\n===\n": {"A"},
	} {
		var got []string
		for _, s := range split(markdown, 1)[1:] {
			got = append(got, s.Headings[len(s.Headings)-1])
		}
		assert.Equal(t, want, got, markdown)
	}
}

func TestCodeAndCommentsImportNothing(t *testing.T) {
	const markdown = "@a_b_c.md `` ` @span.md `` `over\n@lines.md`\n\n~~~\n@fenced.md\n~~~\n\n    @indented.md\n\n<!-- @hidden.md --> @d.md\n"
	assert.Equal(t, []string{"a_b_c.md", "d.md"}, split(markdown, 1)[0].imports)
}

func TestPathsMatchAsInGitignore(t *testing.T) {
	for pattern, covers := range map[string]bool{
		"*.ts": true, "src/api": true, "api/**": true, "src/*": true, "api": true, "api/": true, "/src": true, "a.ts": true, "**/*": true,
		"src/**/*": true, "{lib/x,api}": true, "./src/api/**": true,
		"/api": false, "/*.ts": false, "api/*.ts": false, "src/*.ts": false, "*.tsx": false, "!api": false,
	} {
		assert.Equal(t, covers, rule.Scope(scopeOf(".", []string{pattern})).Covers("src/api/a.ts", rule.ExactCase), pattern)
	}
}

func TestPathsAsPeopleWriteThem(t *testing.T) {
	for _, front := range []string{
		"paths: ['**/*.{ts,tsx}', src/**]",
		"paths: [\n  '**/*.{ts,tsx}',\n  src/**\n]",
		"paths: **/*.{ts,tsx}, src/**",
		"Paths : \"**/*.{ts,tsx},src/**\"",
		"description: Use when: x\npaths:\n- **/*.{ts,tsx}  # code\n\n# more\n- src/**\nother: 1",
	} {
		doc, err := parse("r.md", "paths", []byte("\n--- \n"+front+"\n---\nText"))
		require.NoError(t, err, front)
		assert.Equal(t, []string{"**/*.{ts,tsx}", "src/**"}, doc.paths, front)
		assert.Equal(t, "Text", doc.markdown)
	}
}

func FuzzSplit(f *testing.F) {
	f.Add(guide)
	f.Add("---\npaths: *.go\n---\n### a\n# b\n~~~\n")
	f.Fuzz(func(t *testing.T, content string) {
		doc, err := parse("f.md", "paths", []byte(content))
		if err != nil {
			return
		}
		sections := split(doc.markdown, doc.firstLine)
		Statements([]File{{Sections: sections}})
		for _, s := range sections {
			if s.Body() != "" {
				assert.LessOrEqual(t, s.From, s.To)
			}
		}
	})
}
