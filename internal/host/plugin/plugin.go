// Package plugin knows the layout of ringi's plugin folder, and builds its programs.
package plugin

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/host/claude"
)

const (
	// ID is the plugin and its marketplace, as Claude Code names them.
	ID = "ringi@ringi"
	// Version is the one in the manifest.
	Version = "0.2.0"
	// BinPrefix starts the path of each program in the plugin's own files.
	BinPrefix = "${" + claude.PluginRootVariable + "}/bin/"
)

// Program is the path of one of ringi's executables in a folder of them.
func Program(bin, name string) string { return filepath.Join(bin, Native().Executable(name)) }

// Bin is the folder of the running program, however it was linked onto PATH.
func Bin() (string, error) {
	self, err := os.Executable()
	return filepath.Dir(project.Resolve(self)), err
}

// A Target is a system and an architecture, by Go's names.
type Target struct{ System, Arch string }

// Native is this machine.
func Native() Target { return Target{runtime.GOOS, runtime.GOARCH} }

func (t Target) String() string { return t.System + "-" + t.Arch }

// Executable is the file name of a program.
func (t Target) Executable(name string) string {
	if t.System == "windows" {
		return name + ".exe"
	}
	return name
}

// Packages are the sources of bin/: every hook, and the command line.
func Packages() []string { return []string{"./hooks/...", "./scripts/ringi"} }

// Build compiles a source tree's programs into bin, as `make build` does.
func Build(source, bin string) error { return Native().Compile(source, bin, Packages()...) }

// Compile builds packages of a source tree into bin, with the flags of a release.
func (t Target) Compile(source, bin string, packages ...string) error {
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", bin + string(filepath.Separator)}
	if out, err := t.Go(source, append(args, packages...)...).CombinedOutput(); err != nil {
		return lang.Errorf("cannot build ringi: %w\n%s", err, out)
	}
	return nil
}

// Go prepares a go command for the target, in a source tree.
func (t Target) Go(source string, args ...string) *exec.Cmd {
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Env = source, append(os.Environ(), "CGO_ENABLED=0", "GOWORK=off", "GOOS="+t.System, "GOARCH="+t.Arch)
	return cmd
}
