package lexer

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/guard/region"
	"ringi/internal/rule"
)

// In each text, the words CODE, COMMENT and STRING stand in the region of that name.
func TestRegions(t *testing.T) {
	for name, text := range map[string]string{
		"a.ts":       "// COMMENT 日本語\nconst a = 'STRING', b = `STRING ${CODE(\"STRING\")} STRING`; /* COMMENT\nCOMMENT */ CODE(\"http://STRING\"); CODE",
		"regexp.ts":  "const r = /['\"]/; CODE(); // it's COMMENT\nCODE('a\\'STRING')",
		"a.tsx":      "const a = <p>Don't {CODE}</p>;\nCODE();\nconst b = 'STRING'; // COMMENT\n",
		"a.jsx":      "const a = <p>Don't {CODE}</p>;\nCODE();\nconst b = 'STRING'; // COMMENT\n",
		"a.mjs":      "/** COMMENT */ CODE(`${{a: 1}.a + CODE} STRING`)",
		"nested.ts":  "const s = `${f({a}) + CODE} STRING`; CODE",
		"B.CJS":      "// COMMENT\nCODE",
		"a.py":       "# COMMENT\nx = f\"STRING {CODE()}\" + '''\nSTRING # STRING\n'''\nCODE()",
		"a.go":       "package a\n//COMMENT\nvar s = `\nSTRING // STRING\n` + CODE(\"STRING\")",
		"a.rs":       "/// COMMENT\n#[allow(CODE)]\nfn f<'a>(x: &'a str) { CODE(r#\"STRING\"#); /* /* */ COMMENT */ CODE }",
		"a.c":        "#include <CODE.h>\n#define X CODE\n// COMMENT\nint x = CODE(\"STRING\");\n",
		"A.java":     "class A { /** COMMENT */ void f() { CODE(\"STRING\"); } }\n",
		"a.rb":       "# COMMENT\nputs \"STRING #{CODE}\", :CODE\n",
		"a.sh":       "# COMMENT\necho \"STRING $(CODE)\" 'STRING' `CODE`\n",
		"a.php":      "<?php // COMMENT\nCODE('STRING');\n",
		"a.sql":      "-- COMMENT\nselect CODE, 'STRING';",
		"a.yml":      "# COMMENT\nCODE: \"STRING\"\n",
		"a.vue":      "<template><p>{{ CODE }}</p></template>\n<script>\n// COMMENT\nCODE('STRING')\n</script>\n",
		"a.html":     "<!-- COMMENT --><script>// COMMENT\nCODE('STRING')</script>",
		"Makefile":   "# COMMENT\nCODE:\n",
		"a.md":       "# COMMENT `CODE`\n> COMMENT ``CODE`` \"COMMENT\"\n\n- COMMENT\n  ```js\n  // CODE\n  ```\n\n~~~\nCODE\n~~~\nCOMMENT",
		"latin1.ts":  "// \xe9\xe9\xe9\xe9\xe9\xe9 COMMENT\nCODE('STRING')",
		"a.nolexer9": "// CODE 'CODE'",
	} {
		q := region.Query{Path: "src/" + name, Text: text}
		var want []rule.Region
		for at := range len(text) {
			for word, r := range map[string]rule.Region{"CODE": rule.Code, "COMMENT": rule.Comment, "STRING": rule.String} {
				if strings.HasPrefix(text[at:], word) {
					q.Offsets, want = append(q.Offsets, at), append(want, r)
				}
			}
		}
		got, err := Regions(t.Context(), q)
		require.NoError(t, err)
		assert.Equal(t, want, got, name)
	}
}
