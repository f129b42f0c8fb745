package plugin_test

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/host/clients"
	"ringi/internal/host/plugin"
	"ringi/internal/test/testenv"
)

func read(t *testing.T, file string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(testenv.Checkout(t), file))
	require.NoError(t, err)
	return string(data)
}

func TestBothManifestsAreTheSame(t *testing.T) {
	assert.Equal(t, read(t, "plugin.json"), read(t, ".claude-plugin/plugin.json"))
}

func TestTheProgramsHaveTheManifestsVersion(t *testing.T) {
	for _, manifest := range []string{"plugin.json", ".codex-plugin/plugin.json", ".plugin/plugin.json", ".gemini-extension/gemini-extension.json"} {
		assert.Equal(t, plugin.Version, gjson.Get(read(t, manifest), "version").Str, manifest)
	}
}

func TestEachFileThatAClientReadsIsProtected(t *testing.T) {
	var protected []string
	for _, client := range clients.All() {
		protected = append(protected, client.PluginLayout().Loaded...)
	}
	for _, file := range plugin.ClientFiles() {
		assert.True(t, slices.Contains(protected, file) || slices.Contains(protected, path.Dir(file)), file)
	}
}

// A client lets a call through when its hook runs out of time, so each gets as long as in Claude Code.
func TestEachClientWaitsForTheSameProgramsAsClaudeCode(t *testing.T) {
	inGemini := map[string]string{"UserPromptSubmit": "BeforeAgent", "PreToolUse": "BeforeTool", "PostToolUse": "AfterTool", "Stop": "AfterAgent"}
	awaited := func(file, hooks, timeout string, perSecond int64) map[string]int64 {
		seconds := map[string]int64{}
		for _, hook := range gjson.Get(read(t, file), "hooks."+hooks+"|@flatten").Array() {
			program := regexp.MustCompile(`/bin/([\w-]+)`).FindStringSubmatch(hook.Raw)
			if program != nil && program[1] != "agent-checker" && !hook.Get("async").Bool() {
				seconds[program[1]] = hook.Get(timeout).Int() / perSecond
			}
		}
		return seconds
	}
	for _, event := range []string{"SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop"} {
		want := awaited("hooks/hooks.json", event+".#.hooks", "timeout", 1)
		if event == "PostToolUse" {
			delete(want, "approval-clerk") // it reads the answer to a question, which only Claude Code asks
		}
		require.Contains(t, want, "rule-guard")
		assert.Equal(t, want, awaited("hooks/codex.json", event+".#.hooks", "timeout", 1), event)
		assert.Equal(t, want, awaited("hooks/copilot.json", event, "timeoutSec", 1), event)
		assert.Equal(t, want, awaited(".gemini-extension/hooks/hooks.json", cmp.Or(inGemini[event], event)+".#.hooks", "timeout", 1000), event)
	}
}

func TestTheMarketplaceOffersThisPlugin(t *testing.T) {
	market := gjson.Parse(read(t, ".claude-plugin/marketplace.json"))
	assert.Equal(t, plugin.ID, market.Get("plugins.0.name").Str+"@"+market.Get("name").Str)
	assert.Equal(t, gjson.Get(read(t, "plugin.json"), "name").Str, market.Get("plugins.0.name").Str)
}
