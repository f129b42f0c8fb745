package doctor

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/lang"
	"ringi/internal/host/claude/version"
	"ringi/internal/host/plugin"
	"ringi/internal/item"
	"ringi/internal/test/testenv"
	"ringi/internal/test/webtest"
)

const (
	ruleFile     = ".ringi/rules/no-todo.md"
	ruleText     = "---\ntitle: No TODO\nforbid: [{content: TODO, instead: Open an issue.}]\n---\n"
	settingsFile = ".claude/settings.json"
)

// A machine has ringi installed and one rule in force. Doctor finds nothing wrong with it until a test breaks something.
type machine struct {
	*webtest.Fixture
	t   *testing.T
	bin string
}

func newMachine(t *testing.T) *machine {
	t.Helper()
	m := &machine{Fixture: webtest.New(t), t: t, bin: t.TempDir()}
	m.setHostVersion(version.Oldest().String())
	for _, name := range hookNames(t) {
		require.NoError(t, os.Chmod(m.Write(plugin.Program(m.bin, name), ""), 0o700))
	}
	m.Write(settingsFile, `{"enabledPlugins": {"`+plugin.ID+`": true}}`)
	m.Enact(item.Rule, "no-todo", ruleText)
	m.assertHealthy()
	return m
}

// hookNames reads the source tree, so that a new hook which doctor does not look for fails a test.
func hookNames(t *testing.T) (names []string) {
	mains, err := filepath.Glob(filepath.Join(testenv.Checkout(t), "hooks", "*", "main.go"))
	require.NoError(t, err)
	require.NotEmpty(t, mains)
	for _, main := range mains {
		names = append(names, filepath.Base(filepath.Dir(main)))
	}
	return names
}

// setHostVersion makes doctor run as if inside a session, so that it starts no Claude Code.
func (m *machine) setHostVersion(number string) {
	m.Home.Env = m.Home.Env.With("AI_AGENT", "claude-code_"+strings.ReplaceAll(number, ".", "-")+"_agent")
}

// stored is the path of a file beside the project's ledger.
func (m *machine) stored(name string) string { return filepath.Join(m.Project().Key.Dir(m.Home), name) }

func (m *machine) remove(path string) { require.NoError(m.t, os.RemoveAll(m.Path(path))) }

// examine returns each result as "LEVEL TOPIC: MESSAGE".
func (m *machine) examine() (lines []string) {
	for _, r := range (&examination{home: m.Home, lockTimeout: time.Millisecond}).run(m.bin, m.Root) {
		lines = append(lines, string(r.Level)+" "+string(r.Topic)+": "+r.Message.In(lang.English))
	}
	return lines
}

// assertReports checks that doctor gives one warning or problem for each pattern, in order, and no other.
func (m *machine) assertReports(patterns ...string) {
	m.t.Helper()
	var reported []string
	for _, line := range m.examine() {
		if !strings.HasPrefix(line, "ok ") {
			reported = append(reported, line)
		}
	}
	require.Len(m.t, reported, len(patterns), strings.Join(reported, "\n"))
	for i, pattern := range patterns {
		assert.Regexp(m.t, "(?s)^"+pattern, reported[i])
	}
}

func (m *machine) assertHealthy() { m.t.Helper(); m.assertReports() }
