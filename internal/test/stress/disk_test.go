//go:build stress && linux

package stress

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// machineOnSmallDisk has its home and its project on a file system of their own.
func machineOnSmallDisk(t *testing.T) *machine {
	t.Helper()
	needNamespaces(t)
	disk := t.TempDir()
	require.NoError(t, syscall.Mount("tmpfs", disk, "tmpfs", 0, "size=8m"))
	t.Cleanup(func() { require.NoError(t, syscall.Unmount(disk, syscall.MNT_DETACH)) })
	emptyMachine(t) // builds the programs, which takes more room than the disk has
	t.Setenv("TMPDIR", disk)
	return newMachine(t)
}

// fill leaves only some pages of the disk free, until the function that it returns is called.
func (w *machine) fill(free int) (empty func()) {
	w.t.Helper()
	path := filepath.Join(w.Top, "ballast")
	require.ErrorIs(w.t, os.WriteFile(path, make([]byte, 8<<20), 0o600), syscall.ENOSPC)
	info, err := os.Stat(path)
	require.NoError(w.t, err)
	require.NoError(w.t, os.Truncate(path, info.Size()-int64(free*os.Getpagesize())))
	return func() { require.NoError(w.t, os.Remove(path)) }
}

// With one more page at each try, the disk fills up at each step of the write in turn.
func TestFullDisk(t *testing.T) {
	for _, k := range writes() {
		t.Run(k.name, func(t *testing.T) {
			w := machineOnSmallDisk(t)
			for free := range 7 {
				c := k.stage(w, trialName(free))
				empty := w.fill(free)
				r := w.run(c, runToEnd)
				if !k.acknowledged(r) {
					assert.Contains(t, strings.ToLower(r.out), "no space left on device")
				}
				require.NotEqual(t, pass, w.verdict(sentinel))
				empty()
				w.survives(k, trialName(free), c, r)
			}
			w.enforces()
			w.assertHealthy()
		})
	}
}

func TestDoctorNamesAFullDisk(t *testing.T) {
	w := machineOnSmallDisk(t)
	require.NoError(t, os.Remove(w.stored("snapshot")))
	empty := w.fill(0)
	w.enforces()
	assert.Regexp(t, `problem +home .*no space left on device`, w.doctor().out)
	empty()
	assert.Contains(t, w.doctor().out, "compiled again")
	w.assertHealthy()
}

// A makeReadOnly stops the programs from writing to the home, until undo is called.
type makeReadOnly func(w *machine) (end runner, undo func())

func byMount(w *machine) (runner, func()) {
	require.NoError(w.t, syscall.Mount(w.home.Dir, w.home.Dir, "", syscall.MS_BIND, ""))
	require.NoError(w.t, syscall.Mount("", w.home.Dir, "", syscall.MS_BIND|syscall.MS_REMOUNT|syscall.MS_RDONLY, ""))
	return runToEnd, func() { require.NoError(w.t, syscall.Unmount(w.home.Dir, 0)) }
}

// byMode runs the programs as an ordinary user, since root ignores modes.
func byMode(w *machine) (runner, func()) {
	chmod := func(write fs.FileMode) {
		require.NoError(w.t, filepath.Walk(w.home.Dir, func(path string, info fs.FileInfo, err error) error {
			return errors.Join(err, os.Chmod(path, info.Mode().Perm()&^0o222|write))
		}))
	}
	chmod(0)
	return func(cmd *exec.Cmd) (result, error) {
		ordinary := asUser(1000)
		ordinary.Setsid, ordinary.Setctty = cmd.SysProcAttr.Setsid, cmd.SysProcAttr.Setctty
		cmd.SysProcAttr = ordinary
		return runToEnd(cmd)
	}, func() { chmod(0o200) }
}

func TestReadOnlyHome(t *testing.T) {
	for cause, makeReadOnly := range map[string]makeReadOnly{"read-only file system": byMount, "permission denied": byMode} {
		t.Run(cause, func(t *testing.T) {
			w := machineOnSmallDisk(t)
			for i, k := range writes() {
				c := k.stage(w, trialName(i))
				end, undo := makeReadOnly(w)
				r := w.run(c, end)
				verdict := decision(w.run(w.bash(sentinel), end).out)
				undo()
				assert.Equal(t, k.name == "snapshot", k.acknowledged(r), "%s: %s", k.name, r.out)
				if !k.acknowledged(r) {
					assert.Contains(t, r.out, cause, k.name)
				}
				assert.Equal(t, k.name == "repair", verdict == "ask", k.name)
				require.NotEqual(t, pass, verdict, k.name)
				w.survives(k, trialName(i), c, r)
			}

			end, undo := makeReadOnly(w)
			defer undo()
			assert.Contains(t, w.run(ringi("list"), end).out, "Leave sentinel alone")
			assert.Contains(t, w.run(w.hook("knowledge-courier", "SessionStart", ""), end).out, "Leave sentinel alone")
			assert.Regexp(t, `problem +home .*`+cause+`(?s:.*)ok +ledger`, w.run(ringi("doctor"), end).out)
		})
	}
}
