package toolcall

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"ringi/internal/host"
)

func TestAnEditGivesWhatTheHostWrites(t *testing.T) {
	for _, c := range []struct {
		name, before string
		edit         host.Replacement
		after        string
	}{
		{"the first match", "a a", host.Replacement{Old: "a", New: "b"}, "b a"},
		{"every match", "a a", host.Replacement{Old: "a", New: "b", All: true}, "b b"},
		{"no dollar patterns", "a", host.Replacement{Old: "a", New: "$&$1"}, "$&$1"},
		{"a new file", "", host.Replacement{New: "a\r\n"}, "a\n"},
		{"a deletion takes its line end", "console.X\nlog(1)", host.Replacement{Old: "X"}, "console.log(1)"},
		{"but only one", "a\n\nb", host.Replacement{Old: "a\n"}, "\nb"},
		{"curly quotes", "言う “hi” now", host.Replacement{Old: `"hi"`, New: `"it's"`}, "言う “it's” now"},
		{"curly apostrophes", "it’s", host.Replacement{Old: "it's", New: "'that's'"}, "‘that’s’"},
		{"no match, so what is new is judged", "a", host.Replacement{Old: "x", New: "b"}, "a\nb"},
	} {
		assert.Equal(t, c.after, replace(c.before, c.edit), c.name)
	}
}

func TestWindowsSpellingsOfOneFile(t *testing.T) {
	for want, spellings := range map[string][]string{
		`C:\shop\.env`: {
			`C:\shop\.env`, "c:/shop/.env", "/c/shop/.env", "/cygdrive/c/shop/.env", `\\?\C:\shop\.env`, `\\.\c:\shop\.env`,
			`C:\shop.\.env `, `C:\shop\.env::$DATA`,
		},
		`\\files\team\a.md`: {"//files/team/a.md", `\\?\UNC\files\team\a.md`},
		`D:\`:               {"/d", "/d/"},
		`\docs\..\a`:        {"/docs/../a"},
	} {
		for _, spelling := range spellings {
			assert.Equal(t, want, windowsPath(spelling), spelling)
		}
	}
}

func TestAnAddressIsAlsoReadAsItsReceiverReadsIt(t *testing.T) {
	assert.Equal(t, "https://example.com/?q=a+b%40c%zz%\nhttps://example.com/?q=a b@c%zz%", unescapeURL("https://example.com/?q=a+b%40c%zz%"))
	assert.Equal(t, "100%40", unescapeURL("100%40"))
}
