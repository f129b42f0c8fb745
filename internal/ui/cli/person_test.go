package cli_test

import (
	"bytes"
	"errors"
	"io"
	"os/exec"
	"strconv"
	"strings"

	"github.com/creack/pty"
	"github.com/rogpeppe/go-internal/testscript"
)

// person runs `person ANSWER ringi …`: the command in a terminal, with ANSWER typed (a | presses
// Enter between several). All that the terminal showed becomes the script's stdout.
func person(ts *testscript.TestScript, wantFailure bool, args []string) {
	cmd := command(ts, args[1:])
	terminal, err := pty.Start(cmd)
	ts.Check(err)
	defer terminal.Close()
	_, err = io.WriteString(terminal, strings.ReplaceAll(args[0], "|", "\n")+"\n")
	ts.Check(err)
	shown, _ := io.ReadAll(terminal) // ends with an error when the program exits
	_, _ = ts.Stdout().Write(bytes.ReplaceAll(shown, []byte("\r\n"), []byte("\n")))
	if err := cmd.Wait(); (err != nil) != wantFailure {
		ts.Fatalf("the command's result was %v", err)
	}
}

// status runs `status N ringi …`, which must exit with N.
func status(ts *testscript.TestScript, _ bool, args []string) {
	cmd := command(ts, args[1:])
	cmd.Stdout, cmd.Stderr = ts.Stdout(), ts.Stderr()
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		ts.Check(err)
	}
	if got := strconv.Itoa(cmd.ProcessState.ExitCode()); got != args[0] {
		ts.Fatalf("exit %s, want %s", got, args[0])
	}
}

func command(ts *testscript.TestScript, args []string) *exec.Cmd {
	// env finds the program on the script's PATH.
	cmd := exec.Command("env", args...)
	cmd.Dir, cmd.Env = ts.MkAbs("."), []string{}
	for name := range strings.FieldsSeq("PATH HOME USER LANG TZ TMPDIR EDITOR RINGI_HOME RINGI_NOW CLAUDECODE CLAUDE_PROJECT_DIR GIT_CONFIG_NOSYSTEM") {
		if value := ts.Getenv(name); value != "" {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	return cmd
}
