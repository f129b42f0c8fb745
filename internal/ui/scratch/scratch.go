// Package scratch runs ringi's real programs on a throw-away home and project, as Claude Code and a person would.
package scratch

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/host/claude"
	"ringi/internal/host/clients"
	"ringi/internal/host/plugin"
)

// SessionID is the session of every event that names no other.
const SessionID = "11111111-2222-4333-8444-555555555555"

// A Machine is one temporary folder that holds a user's home directory and a git project.
type Machine struct {
	Top, User, Project string
	Bin                string // ringi's programs
	Env                home.Env
}

// New makes a machine whose clock is fixed at 10:00 UTC on Tuesday 2026-06-09. From the
// caller's environment it keeps only what the system needs to start a program.
func New(bin string, outer home.Env) (*Machine, error) {
	top, err := os.MkdirTemp("", "ringi-")
	if err != nil {
		return nil, err
	}
	top = project.Resolve(top)
	m := &Machine{Top: top, User: filepath.Join(top, "user"), Project: filepath.Join(top, "project"), Bin: bin}
	path := filepath.Join(top, "path")
	m.Env = home.Env{
		"HOME=" + m.User, "USERPROFILE=" + m.User, "RINGI_HOME=" + m.homeDir(), "USER=tester", "LANG=C", "TZ=UTC",
		"PATH=" + path + string(filepath.ListSeparator) + outer.Get("PATH"), "SYSTEMROOT=" + outer.Get("SYSTEMROOT"),
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CEILING_DIRECTORIES=" + top,
	}
	m.Env = append(m.Env, claude.TerminalEnv(SessionID, m.Project, filepath.Dir(bin))...)
	m.SetClock(time.Date(2026, 6, 9, 10, 0, 0, 0, time.UTC))
	// With a file of that name on PATH, messages say "ringi" wherever the programs are.
	err = errors.Join(safefile.WriteDerived(plugin.Program(path, "ringi"), nil), os.Mkdir(m.User, 0o700), os.Mkdir(m.Project, 0o700))
	if err == nil {
		err = m.Git("init", "-q", "-b", "main")
	}
	if err != nil && !errors.Is(err, exec.ErrNotFound) { // without git, the project is a plain folder
		return nil, errors.Join(err, m.Close())
	}
	return m, nil
}

// Close deletes the machine.
func (m *Machine) Close() error { return os.RemoveAll(m.Top) }

// SetClock stops the programs' clock at now.
func (m *Machine) SetClock(now time.Time) { m.Env = m.Env.With("RINGI_NOW", now.Format(time.RFC3339)) }

// Home is ringi's home, as the programs find it.
func (m *Machine) Home() (home.Home, error) { return clients.LocateHome(m.Env) }

func (m *Machine) homeDir() string { return filepath.Join(m.User, ".ringi") }

// Transcript is the transcript of every event that names no other.
func (m *Machine) Transcript() string { return filepath.Join(m.User, "transcript.jsonl") }

// Path makes a path absolute. A relative one starts at the project's root, and ~ is the machine's user.
func (m *Machine) Path(path string) string {
	return project.Absolute(m.Project, home.Home{User: m.User}.ExpandTilde(filepath.FromSlash(path)))
}

// Holds reports whether a path is on the machine, once its symlinks are followed.
func (m *Machine) Holds(path string) bool {
	return project.Within(m.Top, project.Resolve(m.Path(path)))
}

// Write makes a file and its folders.
func (m *Machine) Write(path, content string) error {
	if err := os.MkdirAll(filepath.Dir(m.Path(path)), 0o700); err != nil {
		return err
	}
	return os.WriteFile(m.Path(path), []byte(content), safefile.Private)
}

// Append adds to the end of a file that need not exist.
func (m *Machine) Append(path, content string) error {
	file, err := os.OpenFile(m.Path(path), os.O_APPEND|os.O_WRONLY, 0)
	if os.IsNotExist(err) {
		return m.Write(path, content)
	}
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	return errors.Join(err, file.Close())
}

// Git runs git in the project.
func (m *Machine) Git(args ...string) error {
	cmd := exec.Command("git", append([]string{"-c", "user.name=tester", "-c", "user.email=tester@example.com"}, args...)...)
	cmd.Dir, cmd.Env = m.Project, m.Env
	if out, err := cmd.CombinedOutput(); err != nil {
		return lang.Errorf("git %s: %w\n%s", args[0], err, out)
	}
	return nil
}

// Commit commits everything in the project.
func (m *Machine) Commit() error {
	if err := m.Git("add", "-A"); err != nil {
		return err
	}
	return m.Git("commit", "-q", "--allow-empty", "-m", "Save the work")
}
