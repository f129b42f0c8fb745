// Package plugintest gives tests the real programs, built once and kept in the checkout's .cache.
package plugintest

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/gofrs/flock"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/safefile"
	"ringi/internal/host/plugin"
	"ringi/internal/test/testenv"
)

var (
	once     sync.Once
	errBuild error
)

// Bin is a folder of ringi and every hook, with hooks.json where the plugin has it. Tests share it, and must not change it.
func Bin(t testing.TB) string {
	t.Helper()
	source := testenv.Checkout(t)
	root := filepath.Join(source, ".cache", "plugin")
	once.Do(func() { errBuild = build(source, root) })
	require.NoError(t, errBuild)
	return filepath.Join(root, "bin")
}

func build(source, root string) error {
	if err := os.MkdirAll(root, 0o755); err != nil {
		return err
	}
	// Packages are tested in parallel, and a build may outlast any time limit.
	lock := flock.New(root + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	// The programs differ from a release's only in their longer time limits.
	args := []string{
		"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -X ringi/internal/base/home.TimeScale=" + testenv.TimeScale,
		"-o", filepath.Join(root, "bin") + string(filepath.Separator),
	}
	if out, err := plugin.Native().Go(source, append(args, plugin.Packages()...)...).CombinedOutput(); err != nil {
		return fmt.Errorf("building the programs: %w\n%s", err, out)
	}
	routes, err := os.ReadFile(filepath.Join(source, "hooks", "hooks.json"))
	if err != nil {
		return err
	}
	if err := safefile.Write(filepath.Join(root, "hooks", "hooks.json"), routes, safefile.Shared); err != nil {
		return err
	}
	return dependOn(source)
}

// dependOn stats each source file, so that go test does not reuse a cached result after a program has changed.
func dependOn(source string) error {
	return filepath.WalkDir(source, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && path != source && strings.HasPrefix(entry.Name(), "."):
			return filepath.SkipDir
		case filepath.Ext(path) == ".go":
			_, err = os.Stat(path)
		}
		return err
	})
}
