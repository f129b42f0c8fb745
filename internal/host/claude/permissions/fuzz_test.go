package permissions

import (
	"encoding/json"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// If an allow rule covers a tool, the rule matches every call that the tool matches.
func FuzzATighterToolAllowsNoMore(f *testing.F) {
	f.Add("Bash", "git:*", "git log *", "git log -1")
	f.Add("Bash", "git * main", "git merge main", "git merge main")
	f.Add("Read", "docs/**", "./docs/*.md", "docs/a.md")
	f.Add("Read", "*.md", "/a/**/b*.md", "a/c/b.md")
	f.Add("WebFetch", "domain:*.go.dev", "domain:*.pkg.go.dev", "a.pkg.go.dev")
	at := Anchors{Folder: "/nowhere/project", User: "/nowhere"}
	f.Fuzz(func(t *testing.T, name, allowed, wanted, subject string) {
		rule, tool := ParseRule(name+"("+allowed+")"), ParseRule(name+"("+wanted+")")
		if tool.Grantable() != nil || !utf8.ValidString(name+allowed+wanted) {
			return
		}
		settings, err := json.Marshal(map[string]map[string][]string{"permissions": {"allow": {name + "(" + allowed + ")"}}})
		require.NoError(t, err)
		layer := newLayer("", string(settings), folderScope, at)
		if len(Settings{[]Layer{layer}, at}.Gaps(List{tool})) > 0 {
			return
		}
		var matches func(Rule) bool
		switch {
		case tool.IsShell():
			matches = func(r Rule) bool { return r.CoversCommand(subject) }
		case tool.isDomain():
			matches = func(r Rule) bool { return r.CoversHost(subject) }
		default:
			matches = func(r Rule) bool { return coversPath(at.glob(r.Specifier), literal(at.Folder+"/"+subject)) }
		}
		if rule.Specifier != "" && tool.Specifier != "" && matches(tool) {
			assert.True(t, matches(rule))
		}
	})
}
