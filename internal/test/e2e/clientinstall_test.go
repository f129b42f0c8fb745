//go:build e2e

package e2e_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/host/plugin"
	"ringi/internal/test/e2e/rig"
	"ringi/internal/test/testenv"
)

// doctorSays runs ringi doctor, and checks that it prints a line for each pattern.
func doctorSays(t *testing.T, h *rig.Host, patterns ...string) {
	t.Helper()
	said := h.Shell(`ringi doctor; echo "status $?"`)
	for _, pattern := range patterns {
		assert.Regexp(t, "(?m)^"+pattern, said)
	}
}

func assertEnforcedIn(t *testing.T, h *rig.Host, enforced bool, clients ...rig.Client) {
	t.Helper()
	for _, c := range clients {
		h.Model.Reset()
		h.Model.When("apricot", c.Command("touch forbidden"))
		c.Run("apricot")
		assert.Equal(t, enforced, os.Remove(h.Path("forbidden")) != nil, "%T", c)
		assert.Len(t, h.Model.Results(), 1)
	}
}

func TestInstallInOtherClientsThenUpgradeAndUninstall(t *testing.T) {
	long(t)
	h := newShop(t)
	codex, copilot, gemini := h.AddCodex(), h.AddCopilot(), h.AddGemini()
	trusted := h.Read("~/.gemini/trustedFolders.json")
	older := h.Path("~/ダウンロード")
	download(t, testenv.Checkout(t), plugin.Native(), older)
	h.In(older).Shell("tar -xzf ringi-*.tar.gz")

	term := h.In(older).Start("ringi/install")
	for _, question := range [][2]string{{"Codex", "y"}, {"Copilot CLI", "n"}, {"Gemini CLI", "Space"}} {
		term.Wait("Found " + question[0] + ". Install ringi there?")
		term.Press(question[1], "Enter")
	}
	term.Wait("keep that folder")
	assert.True(t, term.Shows("rules are enforced in Codex: ringi's hooks are not trusted yet"))
	term.Close()
	doctorSays(t, h, "problem +codex .*not trusted yet", "warning +copilot .*not installed", "ok +gemini +rules are enforced", "status 1")
	assert.Equal(t, trusted, h.Read("~/.gemini/trustedFolders.json"))
	assertEnforcedIn(t, h, false, codex, copilot)

	codex.TrustHooks()
	h.In(older).Shell("ringi/install -client copilot")
	doctorSays(t, h, "ok +codex", "ok +copilot", "ok +gemini", "status 0")
	assertEnforcedIn(t, h, true, codex, copilot, gemini)

	newer := h.Unpack("~/newer")
	require.NoError(t, os.RemoveAll(older))
	assert.Regexp(t, `(?s)warning +codex [^\n]*another build.*problem +copilot [^\n]*moved.*problem +gemini [^\n]*moved`,
		h.Shell("~/newer/ringi/bin/ringi doctor || true"))
	assert.Contains(t, newer.Shell("ringi/install"), "has changed since you trusted its hooks")
	doctorSays(t, h, "problem +codex .*has changed since you trusted", "ok +copilot", "ok +gemini", "status 1")
	assertEnforcedIn(t, h, false, codex)
	codex.TrustHooks()
	assertEnforcedIn(t, h, true, codex, copilot, gemini)

	assert.Contains(t, newer.Shell("ringi/install -uninstall -client gemini"), "uninstalled from Gemini CLI.")
	doctorSays(t, h, "ok +codex", "ok +copilot", "warning +gemini .*not installed")
	assert.Contains(t, newer.Shell("ringi/install -uninstall"), "uninstalled from Codex, Copilot CLI.")
	assert.NoFileExists(t, h.Path("~/.local/bin/ringi"))
	assert.NotRegexp(t, `ringi@|[."]ringi[]"]`, h.Shell("cat ~/.codex/config.toml ~/.copilot/*.json ~/.gemini/settings.json ~/.gemini/extensions/*.json"))
	assert.Empty(t, h.Shell("find ~/.codex/plugins ~/.copilot ~/.gemini -name 'ringi*'"))
	assertEnforcedIn(t, h, false, codex, copilot, gemini)
}

func TestDoctorFindsWhatSwitchesOtherClientsOff(t *testing.T) {
	long(t)
	h, checkout := newUser(t)
	installGo(t, h)
	putLocalBinOnPath(h)
	codex, _, _ := h.AddCodex(), h.AddCopilot(), h.AddGemini()
	assert.Contains(t, h.In(checkout).Shell("make install"), "No rule is enforced in Codex.")
	h.In(checkout).Shell("make install CLIENT=codex && make install CLIENT=copilot && make install CLIENT=gemini")
	codex.TrustHooks()
	doctorSays(t, h, "ok +plugin", "ok +codex", "ok +copilot", "ok +gemini", "status 0")

	switches := map[string]string{
		".codex/config.toml":                  "[features]\nhooks = false\n",
		".github/copilot/settings.local.json": `{"disableAllHooks": true}`,
		".gemini/settings.json":               `{"hooksConfig": {"disabled": ["ringi-rule-guard"]}}`,
	}
	for file, content := range switches {
		h.Put(file, content)
	}
	doctorSays(t, h, `problem +codex .*config\.toml switches`, `problem +copilot .*local\.json switches`, `problem +gemini .*settings\.json switches`)
	for file := range switches {
		require.NoError(t, os.Remove(h.Path(file)))
	}

	h.Put(".claude/settings.json", `{"disableAllHooks": true}`)
	h.Put(".github/copilot/settings.json", `{"disableAllHooks": false}`)
	doctorSays(t, h, "ok +copilot")
	require.NoError(t, os.Remove(h.Path(".claude/settings.json")))

	h.Shell("copilot plugin disable ringi@ringi && gemini extensions disable ringi --scope workspace")
	h.Put(filepath.Join("~/.codex/plugins/cache/ringi/ringi", plugin.Version, "new"), "")
	doctorSays(t, h, "problem +codex .*has changed", "problem +copilot .*disabled", "problem +gemini .*disabled")
	h.Shell("copilot plugin enable ringi@ringi && gemini extensions enable ringi --scope workspace")
	doctorSays(t, h, "ok +copilot", "ok +gemini")
}
