//go:build e2e && wine && linux

package e2e_test

import (
	"archive/zip"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"ringi/internal/host/plugin"
	"ringi/internal/test/e2e/rig"
	"ringi/internal/test/testenv"
	"ringi/internal/ui/replay"
)

// windows is a host with Claude Code for Windows and ringi's unpacked archive, in a Wine prefix of its own.
type windows struct {
	*rig.Host
	t    *testing.T
	root string
}

func newWindows(t *testing.T) windows {
	w := windows{Host: rig.Bare(t), t: t}
	downloads := w.Path("~/my tools/稟議")
	download(t, testenv.Checkout(t), plugin.Target{System: "windows", Arch: "amd64"}, downloads)
	archive, err := zip.OpenReader(filepath.Join(downloads, "ringi-"+plugin.Version+"-windows-amd64.zip"))
	require.NoError(t, err)
	defer archive.Close()
	require.NoError(t, os.CopyFS(downloads, archive))
	w.root = filepath.Join(downloads, "ringi")

	claude, err := filepath.EvalSymlinks(os.Getenv("CLAUDE_BIN"))
	require.NoError(t, err)
	// Debian's wineserver crashes where TMPDIR is set.
	w.ClaudeEnv = slices.DeleteFunc(w.ClaudeEnv, func(entry string) bool { return strings.HasPrefix(entry, "TMPDIR=") })
	w.ClaudeEnv = append(w.ClaudeEnv, "WINEPREFIX="+w.Path("../wine"), "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml=",
		"XDG_RUNTIME_DIR="+w.Path("../tmp"), "WINEPATH="+onZ(filepath.Dir(claude))+";"+onZ(filepath.Join(w.root, "bin")))
	// Keep the wineserver running, so that each program starts quickly.
	require.NoError(t, os.Mkdir(w.Path("../wine"), 0o700))
	require.NoError(t, w.command("wineserver", "--persistent").Run())
	t.Cleanup(func() { assert.NoError(t, w.command("wineserver", "--kill").Run()) })
	require.NoError(t, w.command("wine", "wineboot", "--init").Run())
	return w
}

// onZ is a path as a program under Wine sees it.
func onZ(path string) string { return "Z:" + strings.ReplaceAll(path, "/", `\`) }

func (w windows) command(program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	w.t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = w.Project, w.ClaudeEnv, time.Second
	return cmd
}

// run runs a Windows program, which must succeed.
func (w windows) run(command ...string) string {
	w.t.Helper()
	out, err := w.command("wine", command...).CombinedOutput()
	require.NoError(w.t, err, "%s\n%s", command, out)
	return string(out)
}

// sayYes runs a program in a console, and answers its question.
func (w windows) sayYes(command ...string) {
	w.t.Helper()
	cmd := w.command("wine", command...)
	console, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 50, Cols: 200})
	require.NoError(w.t, err)
	defer console.Close()
	var shown strings.Builder
	for !strings.Contains(shown.String(), "[y/N]") {
		_, err := io.CopyN(&shown, console, 1)
		require.NoError(w.t, err, shown.String())
	}
	require.Eventually(w.t, func() bool { // until Wine takes the keys one by one, Enter is not Enter
		mode, err := unix.IoctlGetTermios(int(console.Fd()), unix.TCGETS)
		return err == nil && mode.Lflag&unix.ICANON == 0
	}, time.Minute, 100*time.Millisecond)
	_, err = io.WriteString(console, "y\r")
	require.NoError(w.t, err)
	go io.Copy(io.Discard, console) //nolint:errcheck // it ends with an error when the console closes
	require.NoError(w.t, cmd.Wait())
}

func (w windows) tryEdit() {
	w.Put(apiFile, apiSource)
	w.Model.Forget()
	w.run("claude", "-p", "trace the orders", "--permission-mode", "acceptEdits")
}

func TestWindowsUnderWine(t *testing.T) {
	w := newWindows(t)
	file := onZ(w.Path(apiFile))
	w.Model.When("trace the orders",
		rig.Call("Read", rig.Input{"file_path": file}),
		rig.Call("Edit", rig.Input{"file_path": file, "old_string": "[];", "new_string": "[];\nconsole.log(orders);"}))

	assert.Contains(t, w.run(filepath.Join(w.root, "install.exe")), "installed for all your folders")
	w.Put("~/no-console.md", noConsole)
	w.run("ringi", "propose", "rule", onZ(w.Path("~/no-console.md")))
	w.tryEdit()
	assert.Contains(t, w.Read(apiFile), "console.log")

	w.sayYes("ringi", "approve", "no-console")
	w.tryEdit()
	assertUntouched(t, w.Host)
	assert.Contains(t, w.Model.Saw(), "mcp__plugin_ringi_ringi__propose")
	assert.Regexp(t, `(?s)ok +host.*ok +plugin.*1 in force`, w.run("ringi", "doctor"))

	// A checkout names the programs without .exe.
	for _, file := range []string{"hooks/hooks.json", ".claude-plugin/plugin.json"} {
		w.Put(filepath.Join(w.root, file), w.Read(filepath.Join(testenv.Checkout(t), file)))
	}
	w.tryEdit()
	assertUntouched(t, w.Host)
	assert.Contains(t, w.Model.Saw(), "mcp__plugin_ringi_ringi__propose")

	assert.Contains(t, w.run(filepath.Join(w.root, "install.exe"), "-uninstall"), "no-console: Log through the logger")
	for _, fixture := range w.fixtures() {
		out, err := w.command("wine", "ringi", "replay", fixture).CombinedOutput()
		assert.NoError(t, err, string(out))
	}
}

// fixtures leaves out those that need git or a symlink, which Wine lacks, or TZ, which Windows ignores.
func (w windows) fixtures() (fit []string) {
	all, err := replay.Find(filepath.Join(testenv.Checkout(w.t), "testdata"))
	require.NoError(w.t, err)
	unfit := regexp.MustCompile(`(?m)^-- (commit|link|remove \.git) |^TZ=`)
	for _, fixture := range all {
		if !unfit.MatchString(w.Read(fixture)) {
			fit = append(fit, onZ(fixture))
		}
	}
	w.t.Logf("%d of %d fixtures can run", len(fit), len(all))
	return fit
}
