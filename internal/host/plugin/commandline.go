package plugin

import (
	"context"
	"errors"
	"os/exec"
	"strings"
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
)

// A CommandLine is a client's own program, through which plugins are installed.
type CommandLine struct {
	Program string
	Client  string // the client's name
	Env     home.Env
}

// Found reports whether the program is on PATH.
func (c CommandLine) Found() bool {
	_, err := exec.LookPath(c.Program)
	return err == nil
}

// Command prepares the program to run in a folder.
func (c CommandLine) Command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, c.Program, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = dir, c.Env, time.Second
	return cmd
}

// Run runs the program in a folder, and returns its standard output.
func (c CommandLine) Run(ctx context.Context, dir string, args ...string) ([]byte, error) {
	var stderr strings.Builder
	cmd := c.Command(ctx, dir, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) { // it may leave a process behind that holds the pipes
		return nil, c.Failure(args, err, string(out)+stderr.String())
	}
	return out, nil
}

// Failure explains why the program could not do what some arguments ask.
func (c CommandLine) Failure(args []string, cause error, output string) error {
	if errors.Is(cause, exec.ErrNotFound) {
		return lang.Errorf("%s is not on your PATH", c.Program).
			WithHint("install %s, or add its folder to PATH, and run this again", c.Client)
	}
	return lang.Errorf("%s %s failed: %w\n%s", c.Program, strings.Join(args, " "), cause, strings.TrimSpace(output))
}
