package permissions_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/lang"
	"ringi/internal/host/claude/permissions"
	"ringi/internal/test/testenv"
)

func listing(t *testing.T, list string, rules ...string) string {
	t.Helper()
	data, err := json.Marshal(map[string]map[string][]string{"permissions": {list: rules}})
	require.NoError(t, err)
	return string(data)
}

func gaps(t *testing.T, w *testenv.Machine, tools ...string) []permissions.Gap {
	t.Helper()
	settings, err := permissions.LoadWithManaged(w.Home, w.Root, w.Path("managed"))
	require.NoError(t, err)
	return settings.Gaps(permissions.ParseList(tools))
}

func TestWhatAnAllowRuleCovers(t *testing.T) {
	w := testenv.New(t)
	for _, c := range []struct {
		rule, tool string
		covers     bool
	}{
		{"Bash", "Bash(ls:*)", true},
		{"Bash(*)", "Bash", true},
		{"Bash(git:*)", "Bash(git log *)", true},
		{"Bash(git *)", "Bash(git:*)", true},
		{"Bash(bun test*)", "Bash(bun test:*)", true},
		{"Bash(git * main)", "Bash(git merge main)", true},
		{"Bash(cd a && make)", "Bash(cd a && make)", true},
		{"Bash(git:*)", "Bash", false},
		{"Bash(git:*)", "Bash(git*)", false},
		{"Bash(git:*)", "Bash(gitk)", false},
		{"Bash(git log)", "Bash(git log:*)", false},
		{"Bash(git * main)", "Bash(git merge:*)", false},
		{"Bash(git:*)", "Bash(git log && make)", false},
		{"Bash:*", "Bash(ls)", false},
		{"bash", "Bash", false},
		{"Bash()", "Bash(ls)", false},
		{"Bash(git * log:*)", "Bash(git -C a log)", false},
		{"mcp__github(*)", "mcp__github__get_me", false},
		{"*", "Read", false},
		{"Read", "Grep", true},
		{"Read(docs/**)", "Read(./docs/api/*.md)", true},
		{"Read(/docs)", "Read(docs/**)", true},
		{"Read(*.md)", "Read(docs/**/a*.md)", true},
		{"Read(//**)", "Read", true},
		{"Read(docs/**)", "Read", false},
		{"Read(docs/**)", "Read(docs/../**)", false},
		{"Read(docs/*.md)", "Read(docs/**/*.md)", false},
		{"Read(**)", "Read(~/**)", false},
		{"Edit(docs/**)", "Write(docs/a.md)", true},
		{"Write(docs/**)", "Write(docs/a.md)", false},
		{"Write", "Edit", false},
		{"Edit", "Write", false},
		{"WebFetch(domain:*)", "WebFetch", true},
		{"WebFetch(domain:*.go.dev)", "WebFetch(domain:*.pkg.go.dev)", true},
		{"WebFetch(domain:*.go.dev)", "WebFetch(domain:go.dev)", false},
		{"WebFetch(domain:go.dev)", "WebFetch", false},
		{"mcp__github", "mcp__github__get_me", true},
		{"mcp__github__get_*", "mcp__github__get_me", true},
		{"mcp__git", "mcp__github__get_me", false},
		{"mcp__*", "mcp__github__get_me", false},
		{"mcp__github__get_me(x)", "mcp__github__get_me", false},
	} {
		w.Write(".claude/settings.json", listing(t, "allow", c.rule))
		assert.Equal(t, c.covers, len(gaps(t, w, c.tool)) == 0, "%s covers %s", c.rule, c.tool)
	}
}

func TestAskAndDenyOfAnyLayerBlockWhatTheyCoverWholly(t *testing.T) {
	w := testenv.New(t)
	w.Write(permissions.LocalFile(w.Root), "\uFEFF"+listing(t, "allow", "Bash", "Read", "mcp__slack")+"\r\n")
	user := w.Write(permissions.UserFile(w.Home), listing(t, "ask", "Bash(npm *)", "Read(/secrets/**)"))
	shared := w.Write(".claude/settings.json", listing(t, "deny", "Read(.env)", "mcp__*delete*", "Bash(git push --force*)"))
	managed := w.Write("managed/managed-settings.d/10.json", listing(t, "deny", "Bash(curl:*)"))

	assert.Empty(t, gaps(t, w, "Bash", "Read", "Bash(git push:*)", "Read(secrets/**)", "mcp__slack__read"))
	assert.Equal(t, []permissions.Gap{
		{Tool: permissions.ParseRule("Bash(npm test:*)"), File: user, List: "ask"},
		{Tool: permissions.ParseRule("Read(web/.env)"), File: shared, List: "deny"},
		{Tool: permissions.ParseRule("mcp__slack__delete_message"), File: shared, List: "deny"},
		{Tool: permissions.ParseRule("Bash(curl -s *)"), File: managed, List: "deny"},
	}, gaps(t, w, "Bash(npm test:*)", "Read(web/.env)", "mcp__slack__delete_message", "Bash(curl -s *)"))
}

func TestOnlyTheFoldersOwnSettingsAllow(t *testing.T) {
	w := testenv.New(t)
	w.Write(permissions.UserFile(w.Home), listing(t, "allow", "WebSearch"))
	w.Write(permissions.LocalFile(w.Root), listing(t, "allow", "Read"))
	assert.Equal(t, []permissions.Gap{{Tool: permissions.Rule{Tool: "WebSearch"}, File: permissions.LocalFile(w.Root)}}, gaps(t, w, "Read", "WebSearch"))

	w.Write("managed/managed-settings.json", `{"allowManagedPermissionRulesOnly": true}`)
	assert.Contains(t, gaps(t, w, "Read")[0].In(lang.English), "managed-settings.json sets allowManagedPermissionRulesOnly")
}

func TestTheLineThatARefusalNamesAllowsTheTool(t *testing.T) {
	w := testenv.New(t)
	for tool, line := range map[string]string{
		"Write(out/**)": "Edit(out/**)", "Grep(src/**)": "Read(src/**)", "Write": "Write", "Bash(ls:*)": "Bash(ls:*)",
	} {
		w.Write(permissions.LocalFile(w.Root), "{}")
		assert.Contains(t, gaps(t, w, tool)[0].In(lang.English), `add the line "`+line+`"`)
		w.Write(permissions.LocalFile(w.Root), listing(t, "allow", line))
		assert.Empty(t, gaps(t, w, tool))
	}
}

func TestBrokenSettingsNameTheLine(t *testing.T) {
	w := testenv.New(t)
	w.Write(permissions.LocalFile(w.Root), "{\n  \"permissions\": {},\n}\n")
	_, err := permissions.LoadWithManaged(w.Home, w.Root, w.Path("managed"))
	assert.ErrorContains(t, err, "settings.local.json:3: this is not a JSON object")
}

func TestRealSettingsCoverTheirOwnRules(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(testenv.Shared(t, "real/settings"), "*.json"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	w := testenv.New(t)
	for _, file := range files {
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		w.Write(permissions.LocalFile(w.Root), string(data))
		settings, err := permissions.LoadWithManaged(w.Home, w.Root, w.Path("managed"))
		require.NoError(t, err)
		for _, gap := range settings.Gaps(settings.Allowed()) {
			assert.True(t, strings.HasPrefix(gap.Tool.String(), "Write("), "%s: %v", file, gap)
		}
		assert.NotEmpty(t, settings.Gaps(permissions.List{{Tool: "mcp__nobody__nothing"}}), file)
	}
}
