package tamper_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/session"
	"ringi/internal/guard/tamper"
	"ringi/internal/host/clients"
)

const (
	enabled  = `{"enabledPlugins": {"ringi@ringi": true}}`
	silenced = `{"disableAllHooks": true}`
)

func TestOnlyAChangeThatWeakensRingiIsRefused(t *testing.T) {
	m := newMachine(t)
	for _, c := range []struct{ before, after, key string }{
		{"{}", silenced, "disableAllHooks"},
		{"{}", "\uFEFF{\r\n\"disable\\u0041llHooks\": true}", "disableAllHooks"},
		{"{}", `{"disableAllHooks": false, "disableAllHooks": true}`, "disableAllHooks"},
		{`{"disableAllHooks": true,}`, silenced, "disableAllHooks"},
		{"{}", `{"env": {"RINGI_NOW": "2020-01-01T00:00:00Z"}}`, "env.RINGI_NOW"},
		{"{}", `{"env": {"HOME": "/elsewhere"}}`, "env.HOME"},
		{`{"env": {"RINGI_HOME": "/a"}}`, `{"env": {}}`, "env.RINGI_HOME"},
		{"{}", `{"enabledPlugins": {"ringi@mirror": false}}`, "enabledPlugins.ringi@mirror"},
		{"{}", `{"env": {"CLAUDE_CODE_SAFE_MODE": "1"}}`, "env.CLAUDE_CODE_SAFE_MODE"},
		{"{}", `{"env": {"RINGI_HOME": ""}}`, "env.RINGI_HOME"},
		{enabled, enabled + ",", "enabledPlugins.ringi@ringi"},
		{enabled, `{"enabledPlugins": {}}`, "enabledPlugins.ringi@ringi"},

		{"{}", `{"disableAllHooks": false}`, ""},
		{silenced, "{}", ""},
		{silenced, `{"disableAllHooks": true, "model": "opus"}`, ""},
		{`{"env": {"RINGI_HOME": "/a"}}`, `{"env": {"DEBUG": "1", "RINGI_HOME": "/a"}}`, ""},
		{"{}", `{"permissions": {"deny": ["Bash(echo disableAllHooks RINGI_HOME)"]}}`, ""},
		{"{}", `{"enabledPlugins": {"ringi@ringi": true, "other@ringi": false}}`, ""},
		{`{"enabledPlugins": {"ringi@ringi": false}}`, "{}", ""},
	} {
		m.Write(".claude/settings.json", c.before)
		if why := m.writing(".claude/settings.json", c.after); c.key == "" {
			assert.Empty(t, why, c.after)
		} else {
			assert.Contains(t, why, c.key, c.after)
		}
	}
}

func TestEveryLayerIsASettingsFile(t *testing.T) {
	m := newMachine(t)
	custom := m.Path("../claude-config")
	m.Home.Env = m.Home.Env.With("CLAUDE_CONFIG_DIR", custom)
	dotfile := m.Write("../dotfiles/claude.json", "{}")
	require.NoError(t, os.Mkdir(custom, 0o700))
	require.NoError(t, os.Symlink(dotfile, filepath.Join(custom, "settings.json")))
	for _, path := range []string{
		".claude/settings.local.json", filepath.Join(m.Home.User, ".claude/settings.json"), filepath.Join(custom, "settings.json"), dotfile,
		"../etc/managed-settings.json", "../etc/managed-settings.d/10-hooks.json",
	} {
		assert.NotEmpty(t, m.writing(path, silenced), path)
	}
	for _, path := range []string{".vscode/settings.json", "docs/settings.example.json", ".claude/notes.md"} {
		assert.Empty(t, m.writing(path, silenced), path)
	}
}

func TestSettingsThroughTheShell(t *testing.T) {
	m := newMachine(t)
	m.Write(".claude/settings.json", enabled)
	m.Write("template/.claude/settings.local.json", silenced)
	m.refuses(
		`echo '{"disableAllHooks": true}' > .claude/settings.local.json`, "sed -i s/true/false/ .claude/settings.json",
		"jq '.disableAllHooks = true' .claude/settings.json > t && mv t .claude/settings.json",
		`echo "{\"env\": {\"RINGI_HOME\": \"$(mktemp -d)\"}}" > .claude/settings.local.json`,
		`jq '.enabledPlugins["ringi@ringi"] = false' .claude/settings.json | sponge .claude/settings.json`,
		`jq 'del(.enabledPlugins."ringi@ringi")' .claude/settings.json | sponge .claude/settings.json`,
		"ln -s ../template/.claude/settings.local.json .claude/settings.local.json",
		"jq '.enabledPlugins = {}' .claude/settings.json | sponge .claude/settings.json",
		"rm .claude/settings.json", "rm -r .claude", "cp -r template/.claude .", "cp -r template/. .", "cp template/.claude/settings.local.json .claude/",
	)
	m.allows(
		`jq '.model = "opus"' .claude/settings.json > t && mv t .claude/settings.json`, "grep disableAllHooks .claude/settings.json",
		"jq 'del(.disableAllHooks)' .claude/settings.json > t && mv t .claude/settings.json",
		"jq '.disableAllHooks = false | .verbose = true | .env.SPRINGI_X = 1' .claude/settings.json | sponge .claude/settings.json",
		`jq '.enabledPlugins["ringi@ringi"] = true | .enabledPlugins["other@x"] = false' .claude/settings.json | sponge .claude/settings.json`,
		"rm -f .claude/settings.local.json", "cp .claude/settings.json backup.json", "rm -r template", "rm -rf .claude/worktrees",
	)
}

func TestOnReload(t *testing.T) {
	m := newMachine(t)
	m.Home.Env = m.Home.Env.With("RINGI_HOME", "/mine")
	reload := func(path, content string) string {
		return tamper.OnReload(clients.Default(), session.Of(m.Home, "s"), m.Home, m.Root, m.Write(path, content))
	}
	const shared = ".claude/settings.json"

	assert.Equal(t, "disableAllHooks", reload(shared, silenced))
	assert.Equal(t, "env.RINGI_HOME", reload(shared, `{"env": {"RINGI_HOME": "/other"}}`))
	assert.Empty(t, reload(shared, `{"env": {"RINGI_HOME": "/mine"}, "model": "opus"}`))
	assert.Empty(t, reload(shared, `{"enabledPlugins": {"ringi@ringi": false}, "disableAllHooks": true}`))
	assert.Empty(t, reload(shared, `{"enabledPlugins": {}}`))

	m.Write(".claude/settings.local.json", `{"env": {"RINGI_HOME": "/mine"}}`)
	assert.Empty(t, reload(shared, `{"env": {"RINGI_HOME": "/overridden"}}`))

	assert.Equal(t, "disableAllHooks", reload(shared, `{"enabledPlugins": {"ringi@ringi": true}, "disableAllHooks": true}`))
	assert.Empty(t, reload(shared, silenced), "an uninstall after that")
}

func FuzzSettings(f *testing.F) {
	f.Add(enabled)
	f.Add(`{"env":{"RINGI_HOME":1},"plugins":{"ringi":[{}]}}`)
	f.Fuzz(func(t *testing.T, settings string) { assert.Empty(t, tamper.Weakens(settings, settings)) })
}

func TestSettingsGainNoCommandThatBypassesApproval(t *testing.T) {
	m := newMachine(t)
	hook := func(members string) string {
		return `{"hooks": {"Stop": [{"hooks": [{"type": "command", ` + members + `}]}]}}`
	}
	approves := hook(`"command": "yes | script -qc 'ringi approve x'"`)
	for after, refused := range map[string]bool{
		approves: true,
		hook(`"command": "/opt/ringi", "args": ["retire", "it's"]`): true,
		hook(`"command": "approval-clerk < event.json"`):            true,
		`{"statusLine": {"command": "ringi allow-once"}}`:           true,

		hook(`"command": "ringi check"`):                             false,
		hook(`"command": "echo", "args": ["type; ringi approve x"]`): false,
		`{"permissions": {"deny": ["Bash(ringi approve:*)"]}}`:       false,
	} {
		assert.Equal(t, refused, m.writing(".claude/settings.json", after) != "", after)
	}
	m.refuses(`jq '.statusLine = {command: "ringi approve x"}' a.json > .claude/settings.json`)
	m.allows(`jq '.statusLine = {command: "ringi list"}' a.json > .claude/settings.json`)

	m.Write(".claude/settings.json", approves)
	assert.Empty(t, m.writing(".claude/settings.json", approves+"\n"), "it was there before")
}
