package decide

import (
	"os"
	"os/exec"

	"golang.org/x/sys/windows"

	"ringi/internal/base/home"
)

// supportsColour turns the console's escape sequences on, and reports whether it has them.
func supportsColour(_ home.Env, terminal *os.File) bool {
	var mode uint32
	console := windows.Handle(terminal.Fd())
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}

func defaultEditor() string { return "notepad" }

// userCommand prepares a command that a person named in a variable: a program's path, or a command line.
func userCommand(command, argument string) *exec.Cmd {
	words, err := windows.DecomposeCommandLine(command)
	if _, missing := exec.LookPath(command); missing == nil || err != nil || len(words) == 0 {
		return exec.Command(command, argument)
	}
	return exec.Command(words[0], append(words[1:], argument)...)
}

func defaultBrowser() string { return "rundll32 url.dll,FileProtocolHandler" }
