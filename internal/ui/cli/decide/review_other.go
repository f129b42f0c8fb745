//go:build !windows

package decide

import (
	"os"
	"os/exec"
	"runtime"

	"ringi/internal/base/home"
)

func supportsColour(env home.Env, _ *os.File) bool { return env.Get("TERM") != "" }

func defaultEditor() string {
	if _, err := exec.LookPath("nano"); err == nil {
		return "nano"
	}
	return "vi"
}

// userCommand prepares a command that a person named in a variable: a program's path, or a line for the shell.
func userCommand(command, argument string) *exec.Cmd {
	if _, err := exec.LookPath(command); err == nil {
		return exec.Command(command, argument)
	}
	return exec.Command("/bin/sh", "-c", command+` "$1"`, "sh", argument)
}

func defaultBrowser() string {
	if runtime.GOOS == "darwin" {
		return "open"
	}
	return "xdg-open"
}
