package toollist_test

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/host/claude"
	"ringi/internal/host/claude/permissions"
	"ringi/internal/host/toollist"
	"ringi/internal/test/testenv"
)

func check(tools, tool, field, value string, at permissions.Anchors) error {
	input := gjson.Parse(`{"` + field + `":` + strconv.Quote(value) + `}`)
	return toollist.Check(permissions.ParseList(permissions.Split(tools)), claude.Client{}.DecodeCall(tool, input), "", at)
}

func TestCommandsAgainstSpecifiers(t *testing.T) {
	const tools = "Read, Bash(gh pr view:*), Bash(head *), Bash(git * main), Bash(make), Bash(find:*), Bash(cd web && npm test)"
	for command, inside := range map[string]bool{
		"gh pr view":                           true,
		"gh  pr view 12 --json title":          true,
		"gh pr view 12 2>&1 | head -5":         true,
		"gh pr view 12 2>/dev/null":            true,
		"timeout 30 gh pr view 12":             true,
		"gh pr view 'a; rm x' # && rm y":       true,
		"for n in 1 2; do gh pr view $n; done": true,
		"git merge main":                       true,
		"make":                                 true,
		"find . -name '*.go'":                  true,
		"cd web && npm test":                   true,
		"gh pr viewer":                         false,
		"gh pr merge 12":                       false,
		"gh pr view 12 && gh pr merge 12":      false,
		"gh pr view 12\ngh pr merge 12":        false,
		"gh pr view $(touch x)":                false,
		"gh pr view `touch x`":                 false,
		"head <(touch x)":                      false,
		"head <<E\n$(touch x)\nE":              false,
		"gh pr view 12 > notes.md":             false,
		"gh pr view 12 >&notes.md":             false,
		"PAGER=vi gh pr view 12":               false,
		"export PAGER=vi; gh pr view 12":       false,
		"sudo gh pr view 12":                   false,
		"git status; echo main":                false,
		"make install":                         false,
		"find . -delete":                       false,
		"npm test":                             false,
		"gh pr view 'unclosed":                 false,
		"":                                     false,
	} {
		err := check(tools, "Bash", "command", command, permissions.Anchors{})
		assert.Equal(t, inside, err == nil, "%q: %v", command, err)
	}
}

func TestTheRefusalNamesThePartThatIsOutside(t *testing.T) {
	err := check("Bash(ls:*)", "Bash", "command", "ls && touch x", permissions.Anchors{})
	assert.EqualError(t, err, `"touch x" is outside the approved tools: Bash(ls:*)`)
}

func TestPowerShellAgainstSpecifiers(t *testing.T) {
	for command, inside := range map[string]bool{
		"get-childitem src":             true,
		"Get-ChildItem; Remove-Item x":  false,
		"Get-ChildItem (Remove-Item x)": false,
		"Get-ChildItem > x":             false,
	} {
		err := check("PowerShell(Get-ChildItem *)", "PowerShell", "command", command, permissions.Anchors{})
		assert.Equal(t, inside, err == nil, command)
	}
}

func TestNoListStartsAnAgent(t *testing.T) {
	for _, tool := range []string{"Agent", "Task", "Workflow", "Skill", "CronCreate"} {
		require.ErrorContains(t, check(tool, tool, "prompt", "x", permissions.Anchors{}), "starts no agent")
		require.ErrorContains(t, permissions.ParseRule(tool).Grantable(), "start another agent")
	}
	for command, starts := range map[string]bool{
		"claude -p hi": true, "ls | env A=b /opt/bin/claude": true, "bash -c 'claude -p hi'": true,
		"npx @anthropic-ai/claude-code -p hi": true, "grep claude README.md": false, "ls .claude": false,
	} {
		assert.Equal(t, starts, check("Bash", "Bash", "command", command, permissions.Anchors{}) != nil, command)
	}
}

func TestWhatNoAgentMayHave(t *testing.T) {
	for tool, grantable := range map[string]bool{
		"Read": true, "Edit(docs/**)": true, "Bash(gh pr view:*)": true, "mcp__github__get_me": true, "WebFetch(domain:go.dev)": true,
		"Agent(Explore)": false, "Bash(claude:*)": false, "*": false, "": false, "mcp__github": false, "mcp__github__*": false,
		"Bash(ls), Agent, Bash(ls)": false, "Read Agent": false, "Bash:*": false, "WebSearch(go)": false,
		"bash": false, "Read(src:*)": false, "Bash(git * log:*)": false,
	} {
		assert.Equal(t, grantable, permissions.ParseRule(tool).Grantable() == nil, tool)
	}
}

func TestPathsAgainstSpecifiers(t *testing.T) {
	w := testenv.New(t)
	at := permissions.Anchors{Folder: w.Path("[2026] shop"), User: w.Home.User}
	const tools = "Read(docs/**), Read(*.csv), Read(~/reports), Write(/out/*.md)"
	for file, inside := range map[string]bool{
		"docs/a/b.md": true, "data/2026/a.csv": true, "~/reports/june.txt": true,
		"docs/../secret.txt": false, "../a.csv": false, "src/docs/a.md": false, "out/a.md": false,
	} {
		assert.Equal(t, inside, check(tools, "Read", "file_path", file, at) == nil, file)
	}
	require.NoError(t, check(tools, "Write", "file_path", "out/a.md", at))
	require.Error(t, check(tools, "Edit", "file_path", "out/a.md", at))

	w.Write("[2026] shop/docs/a.md", "")
	if os.Symlink(w.Write("secret.txt", ""), w.Path("[2026] shop/docs/link")) == nil {
		assert.Error(t, check(tools, "Read", "file_path", "docs/link", at))
	}
}

func TestHostsAgainstSpecifiers(t *testing.T) {
	for address, inside := range map[string]bool{
		"https://EXAMPLE.com./a": true, "https://a.b.example.org": true, "https://example.org": false,
		"https://example.com.example.net": false, "https://example.com@example.net": false, "%": false,
	} {
		err := check("WebFetch(domain:example.com), WebFetch(domain:*.example.org)", "WebFetch", "url", address, permissions.Anchors{})
		assert.Equal(t, inside, err == nil, address)
	}
}

func FuzzCheck(f *testing.F) {
	f.Add("Bash(ls:*)", "ls $(pwd) > x")
	f.Add("Read(//a/**/[b)", "head <<E\nx\nE")
	f.Fuzz(func(t *testing.T, tool, command string) {
		rule := permissions.ParseRule(tool)
		if rule.Grantable() == nil {
			assert.Len(t, permissions.Split(rule.String()), 1, "the host must read one tool")
		}
		if check("Bash(ls:*)", "Bash", "command", command, permissions.Anchors{}) == nil {
			assert.Contains(t, strings.ReplaceAll(command, "\\\n", ""), "ls")
		}
	})
}
