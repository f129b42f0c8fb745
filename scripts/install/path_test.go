//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/test/testenv"
)

func newInstaller(t *testing.T) (installer, *testenv.Machine, *strings.Builder) {
	w, out := testenv.New(t), &strings.Builder{}
	return installer{home: w.Home, root: w.Root, out: out}, w, out
}

func TestTheLinkGoesInAFolderThatIsOnPath(t *testing.T) {
	in, _, out := newInstaller(t)
	link := filepath.Join(in.home.User, "bin", "ringi")
	in.home.Env = in.home.Env.With("PATH", "/usr/bin:"+filepath.Dir(link)+"/")
	in.putOnPath()
	in.root += " moved"
	in.putOnPath()

	target, err := os.Readlink(link)
	require.NoError(t, err)
	assert.Equal(t, filepath.Join(in.root, "bin", "ringi"), target)
	assert.NotContains(t, out.String(), "export PATH")

	require.NoError(t, in.takeOffPath())
	assert.NoFileExists(t, link)
}

func TestAnotherProgramOfThatNameIsKept(t *testing.T) {
	in, w, out := newInstaller(t)
	theirs := w.Write(filepath.Join(in.home.User, ".local", "bin", "ringi"), "theirs")
	in.putOnPath()
	require.NoError(t, in.takeOffPath())

	assert.Equal(t, "theirs", w.Read(theirs))
	assert.Contains(t, out.String(), `export PATH="`+in.bin())
}

func TestThePrintedCommandWorksForAnyFolder(t *testing.T) {
	const dir = "/a b/稟議/it's \"$x\" `y`"
	cmd := exec.Command("sh", "-c", pathCommand("linux", "/bin/sh", dir)+`; . ~/.profile; printf %s "$PATH"`)
	cmd.Env = []string{"HOME=" + t.TempDir(), "PATH=/bin"}
	out, err := cmd.CombinedOutput()
	require.NoError(t, err)
	assert.Equal(t, dir+":/bin", string(out))
}

func TestEachShellGetsItsOwnCommand(t *testing.T) {
	assert.Contains(t, pathCommand("darwin", "/bin/zsh", "/x"), ">> ~/.zshrc")
	assert.Contains(t, pathCommand("darwin", "/bin/bash", "/x"), ">> ~/.bash_profile")
	assert.Equal(t, "fish_add_path '/x'", pathCommand("linux", "/usr/bin/fish", "/x"))
	assert.Contains(t, pathCommand("windows", "", `C:\it's`), `';C:\it''s'`)
}
