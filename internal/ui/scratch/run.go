package scratch

import (
	"errors"
	"os/exec"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/host"
	"ringi/internal/host/claude"
	"ringi/internal/host/claude/simulate"
	"ringi/internal/host/plugin"
)

// Event completes a JSON object with the fields that Claude Code puts in every event. A field that it has already is kept.
func (m *Machine) Event(name host.EventName, fields string) string {
	return simulate.Event(host.Event{Name: name, SessionID: SessionID, Cwd: m.Project, TranscriptPath: m.Transcript()}, fields)
}

// Command prepares one of ringi's programs to run in the project.
func (m *Machine) Command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(plugin.Program(m.Bin, program), args...)
	cmd.Dir, cmd.Env = m.Project, m.Env
	return cmd
}

// Hook sends an event to a hook, and returns its reply. An exit code other than 0, or any output on stderr, is an error.
func (m *Machine) Hook(program, event string) (string, error) {
	var reply, stderr strings.Builder
	cmd := m.Command(program)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(event), &reply, &stderr
	if err := cmd.Run(); err != nil || stderr.Len() > 0 {
		return "", lang.Errorf("%s failed: %v\n%s", program, err, stderr.String())
	}
	return reply.String(), nil
}

// Ringi runs the command line as an agent's shell would, and returns all that it printed and its exit code.
func (m *Machine) Ringi(args ...string) (string, int, error) {
	cmd := m.Command("ringi", args...)
	cmd.Env = m.Env.With(claude.AgentVariable, "1") // so that it never asks on the real terminal
	out, err := cmd.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return string(out), exit.ExitCode(), nil
	}
	return string(out), 0, err
}
