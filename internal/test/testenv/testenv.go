// Package testenv gives a test a throw-away home and git project, apart from the real ones.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/host/clients"
	"ringi/internal/host/hookio"
)

// TimeScale is the [home.TimeScale] of tests, and of the programs that are built for them.
const TimeScale = "100"

func init() { home.TimeScale = TimeScale }

// RunHook gives a hook one event and returns its reply. It returns by the hook's deadline, even if the work does not.
func RunHook(hook hookio.Hook, event string, env home.Env) string {
	answered := make(chan string, 1)
	go hook.Serve(strings.NewReader(event), env, func(out string) { answered <- out })
	return <-answered
}

// A Machine is a throw-away home with one git project.
type Machine struct {
	Home home.Home
	Root string
	t    testing.TB
}

// New makes a home whose clock stands at 10:00 UTC on Tuesday 2026-06-09, and an empty git project.
func New(t testing.TB) *Machine {
	t.Helper()
	top := project.Resolve(t.TempDir())
	user := filepath.Join(top, "user")
	m := &Machine{Root: filepath.Join(top, "project"), t: t}
	require.NoError(t, os.Mkdir(user, 0o700))
	require.NoError(t, os.Mkdir(m.Root, 0o700))

	var err error
	m.Home, err = clients.LocateHome(home.Env{
		"HOME=" + user, "USERPROFILE=" + user, "USER=tester", "LANG=C", "PATH=" + os.Getenv("PATH"),
		"GIT_CONFIG_NOSYSTEM=1", "CLAUDE_PROJECT_DIR=" + m.Root,
	})
	require.NoError(t, err)
	m.SetClock(time.Date(2026, 6, 9, 10, 0, 0, 0, time.UTC))
	m.Git("init", "-q", "-b", "main")
	return m
}

// SetClock stops the home's clock at now.
func (m *Machine) SetClock(now time.Time) { m.Home.Now = func() time.Time { return now } }

// Project finds the project afresh, as a new process would.
func (m *Machine) Project() project.Project {
	m.t.Helper()
	p, err := project.Find(m.Home, m.Root)
	require.NoError(m.t, err)
	return p
}

// Path is a path from the project's root. An absolute one stays as it is.
func (m *Machine) Path(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(m.Root, filepath.FromSlash(path))
}

// Write makes a file and its folders, and returns its full path.
func (m *Machine) Write(path, content string) string {
	m.t.Helper()
	path = m.Path(path)
	require.NoError(m.t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(m.t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// Read is the content of a file that must exist.
func (m *Machine) Read(path string) string {
	m.t.Helper()
	data, err := os.ReadFile(m.Path(path))
	require.NoError(m.t, err)
	return string(data)
}

// Git runs git in the project, and returns what it printed.
func (m *Machine) Git(args ...string) string {
	m.t.Helper()
	identity := []string{"-c", "user.name=tester", "-c", "user.email=tester@example.com"}
	cmd := exec.Command("git", append(identity, args...)...)
	cmd.Dir, cmd.Env = m.Root, m.Home.Env
	out, err := cmd.CombinedOutput()
	require.NoError(m.t, err, string(out))
	return string(out)
}

// Shared returns the path of public test data, in the folder that RINGI_SHARED names or else in shared/ beside the
// checkout. It skips the test if the data is absent.
func Shared(t testing.TB, path string) string {
	t.Helper()
	dir := os.Getenv("RINGI_SHARED")
	if dir == "" {
		dir = filepath.Join(Checkout(t), "..", "shared")
	}
	path = filepath.Join(dir, filepath.FromSlash(path))
	if _, err := os.Stat(path); err != nil {
		t.Skipf("public test data is absent: %s", path)
	}
	return path
}

// Checkout is the root of ringi's source tree.
func Checkout(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	require.NoError(t, err)
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		require.NotEqual(t, dir, filepath.Dir(dir), "no go.mod above the test")
		dir = filepath.Dir(dir)
	}
}
