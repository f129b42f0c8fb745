//go:build e2e

package e2e_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/host/plugin"
	"ringi/internal/item"
	"ringi/internal/test/e2e/rig"
)

// download puts a checkout's archive for a target, and the checksums, in a new folder.
func download(t *testing.T, checkout string, target plugin.Target, folder string) {
	cmd := exec.Command("go", "run", "./scripts/dist", "-only", target.String(), "-out", folder)
	cmd.Dir = checkout
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, string(out))
}

func installArchive(t *testing.T, downloads rig.Folder) {
	assert.Contains(t, downloads.Shell("shasum -a 256 --check --ignore-missing checksums.txt"), ": OK")
	downloads.Shell("tar -xzf ringi-*.tar.gz")
	assert.Contains(t, downloads.Shell("ringi/install"), "installed for all your folders")
}

func TestInstallFromAnArchiveThenUpgrade(t *testing.T) {
	h, checkout := newUser(t)
	older, newer := h.Path("~/ダウンロード 1"), h.Path("~/ダウンロード 2")
	download(t, checkout, plugin.Native(), older)
	raiseVersion(h, checkout)
	download(t, checkout, plugin.Native(), newer)
	require.NoError(t, os.RemoveAll(checkout))
	removeGo(h)
	putLocalBinOnPath(h)

	installArchive(t, h.In(older))
	assert.Contains(t, h.Claude("plugin", "validate", "--strict", filepath.Join(older, "ringi")), "Validation passed")
	assert.Contains(t, h.Shell("ringi --version"), plugin.Version)
	decideSomeOfEverything(t, h)
	assertEditIsRefused(t, h)
	decided := h.Shell("ringi list --json && ringi history no-console --json")

	installArchive(t, h.In(newer))
	require.NoError(t, os.RemoveAll(older))
	assert.Contains(t, h.Shell("ringi --version"), nextVersion)
	assertEditIsRefused(t, h)
	assert.Equal(t, decided, h.Shell("ringi list --json && ringi history no-console --json"))
	assert.NotRegexp(t, `(?m)^(warning|problem) +(programs|plugin|ledger|files)`, h.Shell("ringi doctor"))

	assert.Contains(t, h.In(newer).Shell("ringi/install -uninstall"), "no-console: Log through the logger")
	assertEditPasses(t, h)
}

// decideSomeOfEverything approves a rule, a memory, a skill and a personal rule, and leaves a proposal waiting.
func decideSomeOfEverything(t *testing.T, h *rig.Host) {
	require.NoError(t, h.ApproveRules(map[string]string{"no-console": noConsole}))
	for id, text := range map[string]string{
		"layout":  "---\ntitle: The API is in src/api\n---\nIt has one file for each route.\n",
		"release": "---\nname: release\ndescription: Cuts a release\n---\nTag it, then push the tag.\n",
		"brief":   "---\ntitle: Keep answers brief\n---\nOne screen at most.\n",
		"waiting": "---\ntitle: The tests are slow\n---\nRun one package at a time.\n",
	} {
		h.Put("~/drafts/"+id+".md", text)
	}
	h.Shell("ringi propose memory ~/drafts/layout.md && ringi propose skill ~/drafts/release.md && " +
		"ringi propose rule --personal ~/drafts/brief.md && ringi propose memory ~/drafts/waiting.md")
	for _, id := range []item.ID{"layout", "release", "brief"} {
		require.NoError(t, h.Approve(id))
	}
}
