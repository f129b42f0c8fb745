// Package rig drives the real Claude Code, and each other [Client], against a scripted model, with a throw-away home
// and an empty environment.
//
//	h := rig.New(t)
//	h.Model.When("add logging", rig.Call("Write", rig.Input{"file_path": h.Path("a.ts"), "content": "…"}), rig.Say("Done."))
//	h.Run("add logging", "--permission-mode", "acceptEdits")
//	assert.Contains(t, h.Model.Saw(), "Use logger.info")
package rig

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"ringi/internal/base/home"
	"ringi/internal/base/safefile"
	"ringi/internal/test/plugintest"
	"ringi/internal/test/testenv"
	"ringi/internal/ui/scratch"
)

const (
	// waitLimit is long because the machine may be busy. A wait ends as soon as its condition holds.
	waitLimit = 2 * time.Minute
	apiKey    = "not-a-real-api-key-0"
)

// Host is one person's machine, with Claude Code and a git project on it.
type Host struct {
	*scratch.Machine // for preparing files; its methods return errors
	Model            *Model
	Plugin           string   // the plugin folder that sessions load; "" for none but those installed
	ClaudeEnv        home.Env // all that a client inherits
	t                testing.TB
	claude           string
}

// New makes a host whose sessions load ringi, as built from this checkout. The clock is the real one.
func New(t testing.TB) *Host {
	t.Helper()
	h := Bare(t)
	h.Plugin = filepath.Join(h.Top, "plugin")
	for _, part := range []string{".claude-plugin", "hooks", "scripts", "skills"} {
		if source := filepath.Join(testenv.Checkout(t), part); safefile.Exists(source) {
			require.NoError(t, os.CopyFS(filepath.Join(h.Plugin, part), os.DirFS(source)))
		}
	}
	h.Bin = filepath.Join(h.Plugin, "bin")
	require.NoError(t, os.CopyFS(h.Bin, os.DirFS(plugintest.Bin(t))))
	return h
}

// Bare makes a host without ringi.
func Bare(t testing.TB) *Host {
	t.Helper()
	h := Empty(t)
	h.claude = programIn(t, "CLAUDE_BIN")
	h.ClaudeEnv = append(h.ClaudeEnv, "ANTHROPIC_API_KEY="+apiKey, "ANTHROPIC_BASE_URL="+h.Model.url,
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_TELEMETRY=1", "DISABLE_ERROR_REPORTING=1", "DISABLE_AUTOUPDATER=1")
	// The dialogs of a first start are answered in advance. The default mode, auto, needs a real server.
	h.Put("~/.claude.json", encode(object{
		"hasCompletedOnboarding": true, "theme": "dark", "hasSeenAutoDefaultNudge": true, "hasSeenAutoDefaultNotice": true,
		"customApiKeyResponses": object{"approved": []string{apiKey}, "rejected": []string{}},
		"projects":              object{h.Project: object{"hasTrustDialogAccepted": true}},
	}))
	h.Put("~/.claude/settings.json", `{"permissions": {"defaultMode": "default"}}`)
	return h
}

// programIn is the client's program that a variable names.
func programIn(t testing.TB, variable string) string {
	t.Helper()
	program, err := filepath.EvalSymlinks(os.Getenv(variable))
	require.True(t, err == nil && filepath.IsAbs(program), "run make e2e, or set %s to the full path of the client", variable)
	return program
}

// Empty makes a host with neither ringi nor a client.
func Empty(t testing.TB) *Host {
	t.Helper()
	machine, err := scratch.New("", os.Environ())
	require.NoError(t, err)
	t.Cleanup(func() { within(10*time.Second, func() bool { return machine.Close() == nil }) }) // a last hook may still be writing
	machine.SetClock(time.Now())

	h := &Host{Machine: machine, Model: newModel(t), t: t}
	h.ClaudeEnv = home.Env{
		"HOME=" + h.User, "USER=tester", "TMPDIR=" + h.Path("../tmp"), "PATH=/usr/bin:/bin", "SHELL=/bin/bash",
		"LANG=C.UTF-8", "TZ=UTC", "TERM=xterm-256color",
	}
	require.NoError(t, os.Mkdir(h.Path("../tmp"), 0o700))
	return h
}

// Put makes a file. A path starts at the project's root, or with ~/.
func (h *Host) Put(path, content string) {
	h.t.Helper()
	require.NoError(h.t, h.Write(path, content))
}

// Read is the content of a file that must exist.
func (h *Host) Read(path string) string {
	h.t.Helper()
	data, err := os.ReadFile(h.Path(path))
	require.NoError(h.t, err)
	return string(data)
}

// Run starts a headless session with one prompt, and returns what Claude Code printed.
func (h *Host) Run(prompt string, flags ...string) string {
	h.t.Helper()
	return h.Claude(h.sessionFlags(append([]string{"-p", prompt}, flags...))...)
}

// Claude runs Claude Code with exactly these arguments. It must succeed.
func (h *Host) Claude(args ...string) string {
	h.t.Helper()
	return h.Exec(append([]string{h.claude}, args...)...)
}

// Exec runs a command in the project with Claude Code's environment, and returns what it printed. It must succeed.
func (h *Host) Exec(command ...string) string {
	h.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), 5*waitLimit) // it may have to build ringi
	defer cancel()
	words := h.asPerson(command)
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Dir, cmd.WaitDelay = h.Project, time.Second
	out, err := cmd.CombinedOutput()
	require.NoError(h.t, err, "%s\n%s", command, out)
	return string(out)
}

// Shell runs a line as the manual shows it, in the project. It must succeed.
func (h *Host) Shell(line string) string {
	h.t.Helper()
	return h.In(h.Project).Shell(line)
}

// In is the same machine, with commands run in another folder.
func (h *Host) In(folder string) Folder { return Folder{h, h.Path(folder)} }

// A Folder is where the person has gone to run a command.
type Folder struct {
	h    *Host
	path string
}

// Shell runs a line as the manual shows it. It must succeed.
func (f Folder) Shell(line string) string {
	f.h.t.Helper()
	return f.h.Exec("bash", "-c", `cd "$0" && `+line, f.path)
}

// OnPath lets the person run a program by a name.
func (h *Host) OnPath(name, program string) {
	h.t.Helper()
	dir := h.Path("../tools")
	if !safefile.Exists(dir) {
		require.NoError(h.t, os.Mkdir(dir, 0o700))
		h.ClaudeEnv = h.ClaudeEnv.With("PATH", dir+":"+h.ClaudeEnv.Get("PATH"))
	}
	require.NoError(h.t, os.Symlink(program, filepath.Join(dir, name)))
}

func (h *Host) sessionFlags(flags []string) []string {
	if h.Plugin == "" {
		return flags
	}
	return slices.Concat(flags, []string{"--plugin-dir", h.Plugin})
}

func (h *Host) asPerson(command []string) []string {
	command = slices.Concat([]string{"env", "-i"}, h.ClaudeEnv, command)
	if os.Getenv(isolatedVariable) != "" {
		return asOrdinaryUser(command...)
	}
	return command
}

// within reports whether a condition became true before the time ran out.
func within(limit time.Duration, holds func() bool) bool {
	for deadline := time.Now().Add(limit); !holds(); time.Sleep(150 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}
