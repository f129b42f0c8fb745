package toolcall

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnEditGivesWhatTheHostWrites(t *testing.T) {
	for _, c := range []struct {
		name, before string
		edit         edit
		after        string
	}{
		{"the first match", "a a", edit{old: "a", new: "b"}, "b a"},
		{"every match", "a a", edit{old: "a", new: "b", all: true}, "b b"},
		{"no dollar patterns", "a", edit{old: "a", new: "$&$1"}, "$&$1"},
		{"a new file", "", edit{new: "a\r\n"}, "a\n"},
		{"a deletion takes its line end", "console.X\nlog(1)", edit{old: "X"}, "console.log(1)"},
		{"but only one", "a\n\nb", edit{old: "a\n"}, "\nb"},
		{"curly quotes", "言う “hi” now", edit{old: `"hi"`, new: `"it's"`}, "言う “it's” now"},
		{"curly apostrophes", "it’s", edit{old: "it's", new: "'that's'"}, "‘that’s’"},
		{"no match, so what is new is judged", "a", edit{old: "x", new: "b"}, "a\nb"},
	} {
		assert.Equal(t, c.after, c.edit.apply(c.before), c.name)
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
