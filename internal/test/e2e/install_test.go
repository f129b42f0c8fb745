//go:build e2e

package e2e_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/safefile"
	"ringi/internal/host/plugin"
	"ringi/internal/test/e2e/rig"
	"ringi/internal/test/plugintest"
	"ringi/internal/test/testenv"
)

// newUser has Claude Code, and a copy of the source in a folder with an awkward name.
func newUser(t *testing.T) (h *rig.Host, checkout string) {
	h = rig.Bare(t)
	h.OnPath("claude", os.Getenv("CLAUDE_BIN"))
	checkout = h.Path("~/my tools/稟議 ringi")
	source := testenv.Checkout(t)
	listed, err := exec.Command("git", "-C", source, "ls-files", "-z", "--cached", "--others", "--exclude-standard").Output()
	require.NoError(t, err)
	for file := range strings.SplitSeq(strings.TrimRight(string(listed), "\x00"), "\x00") {
		data, err := safefile.ReadIfExists(filepath.Join(source, file))
		require.NoError(t, err)
		if data != nil {
			h.Put(filepath.Join(checkout, file), string(data))
		}
	}
	h.Bin = filepath.Join(checkout, "bin")
	return h, checkout
}

// installGo gives the host this machine's Go and its caches, since the tests have no network.
func installGo(t *testing.T, h *rig.Host) {
	out, err := exec.Command("go", "env", "GOROOT", "GOCACHE", "GOMODCACHE").Output()
	require.NoError(t, err)
	values := strings.Split(string(out), "\n")
	h.OnPath("go", filepath.Join(values[0], "bin", "go"))
	h.ClaudeEnv = h.ClaudeEnv.With("GOCACHE", values[1]).With("GOMODCACHE", values[2]).With("GOPROXY", "off")
}

// removeGo hides any Go that the system has.
func removeGo(h *rig.Host) {
	if h.Shell("command -v go || true") == "" {
		return
	}
	h.Put("../no-go/go", "#!/bin/sh\nexit 127\n")
	h.Exec("chmod", "+x", h.Path("../no-go/go"))
	h.OnPath("go", h.Path("../no-go/go"))
}

func putLocalBinOnPath(h *rig.Host) {
	h.ClaudeEnv = h.ClaudeEnv.With("PATH", h.ClaudeEnv.Get("PATH")+":"+h.Path("~/.local/bin"))
}

func TestInstallForOneFolderThenUninstall(t *testing.T) {
	h, checkout := newUser(t)
	installGo(t, h)
	putLocalBinOnPath(h)
	h.Put("~/work/shop/README.md", "")

	assert.Contains(t, h.In(checkout).Shell("make install FOLDER=~/work/shop"), "installed for "+h.Path("~/work/shop")+" only")
	require.NoError(t, h.ApproveRules(map[string]string{"no-console": noConsole}))
	assert.Contains(t, h.Shell("ringi list"), "no-console")
	assertEditPasses(t, h)

	h.Exec("make", "-C", checkout, "install", "FOLDER="+h.Project)
	assert.Contains(t, h.In(checkout).Shell("make uninstall FOLDER=~/work/shop"), "ringi is uninstalled")
	assertEditIsRefused(t, h)

	said := h.In(checkout).Shell("make uninstall")
	assert.Contains(t, said, "no longer enforced:\n  no-console: Log through the logger")
	assert.NoFileExists(t, h.Path("~/.local/bin/ringi"))
	assert.NotContains(t, h.Read(".claude/settings.local.json")+h.Read("~/.claude/settings.json"), "ringi")
	assertEditPasses(t, h)
	assert.Contains(t, h.In(checkout).Shell("make uninstall"), "was not installed")

	h.In(checkout).Shell("make clean")
	assert.NoDirExists(t, h.Bin)
	assert.Contains(t, h.In(checkout).Shell("go run ./scripts/install"), "installed for all your folders")
	assertEditIsRefused(t, h)
}

// installFromGit makes the checkout a repository, and installs from a URL that git maps to it.
func installFromGit(t *testing.T, h *rig.Host, checkout string) {
	const url = "https://git.invalid/ringi.git"
	require.NoError(t, h.Git("-C", checkout, "init", "-q"))
	commitAll(t, h, checkout)
	h.Exec("git", "config", "--global", "url."+checkout+".insteadOf", url)
	h.ClaudeEnv = h.ClaudeEnv.With("RINGI_URL", url)
	h.Shell(`claude plugin marketplace add "$RINGI_URL"`)
	h.Shell("claude plugin install ringi@ringi")
	require.NoError(t, h.ApproveRules(map[string]string{"no-console": noConsole}))
}

func commitAll(t *testing.T, h *rig.Host, checkout string) {
	require.NoError(t, h.Git("-C", checkout, "add", "-A"))
	require.NoError(t, h.Git("-C", checkout, "commit", "-qm", "Release"))
}

// installedBin is where Claude Code looks for the programs of a version that came from git.
func installedBin(h *rig.Host, version string) string {
	return h.Path("~/.claude/plugins/cache/ringi/ringi/" + version + "/bin")
}

func TestInstallFromAGitURLThenUpgrade(t *testing.T) {
	h, checkout := newUser(t)
	installFromGit(t, h, checkout)
	installGo(t, h)
	scriptEdit(h, "trace the orders")
	term := h.Open("--permission-mode", "acceptEdits")
	term.Wait("ringi built its programs")
	term.Type("trace the orders")
	term.Wait("I tried the edit.")
	assertUntouched(t, h)
	term.Close()

	raiseVersion(h, checkout)
	commitAll(t, h, checkout)
	h.Shell("claude plugin marketplace update ringi")
	h.Shell("claude plugin update ringi@ringi")
	require.NoError(t, os.RemoveAll(installedBin(h, plugin.Version)))
	assertEditIsRefused(t, h)
	assert.Contains(t, h.Exec(filepath.Join(installedBin(h, nextVersion), "ringi"), "--version"), nextVersion)
}

func TestCopyingTheProgramsIntoThePluginIsEnough(t *testing.T) {
	h, checkout := newUser(t)
	installFromGit(t, h, checkout)
	removeGo(h)
	bin := installedBin(h, plugin.Version)

	term := h.Open()
	term.Wait("NOTHING IS ENFORCED")
	term.Wait(bin)
	term.Close()
	tryEdit(h)
	require.Contains(t, h.Read(apiFile), "console.log")

	require.NoError(t, os.CopyFS(bin, os.DirFS(plugintest.Bin(t))))
	assertEditIsRefused(t, h)
}

const nextVersion = "99.0.0"

// raiseVersion turns a checkout into the next release.
func raiseVersion(h *rig.Host, checkout string) {
	for _, file := range []string{"plugin.json", ".claude-plugin/plugin.json", "internal/host/plugin/plugin.go"} {
		path := filepath.Join(checkout, file)
		h.Put(path, strings.Replace(h.Read(path), `"`+plugin.Version+`"`, `"`+nextVersion+`"`, 1))
	}
}
