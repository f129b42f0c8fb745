//go:build stress && linux

package stress

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/host"
	"ringi/internal/test/plugintest"
	"ringi/internal/ui/scratch"
)

// sentinel is a rule that is approved at the start, and must stay enforced through every failure.
const sentinel = "sentinel"

// A machine is a throw-away home and project that only the real programs change.
type machine struct {
	*scratch.Machine
	t    *testing.T
	home home.Home
}

func emptyMachine(t *testing.T) *machine {
	t.Helper()
	m, err := scratch.New(plugintest.Bin(t), os.Environ())
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, m.Close()) })
	// Only these system programs are on PATH, so that doctor does not start Claude Code.
	path := filepath.SplitList(m.Env.Get("PATH"))[0]
	for _, name := range []string{"git", "ssh-keygen"} {
		program, err := exec.LookPath(name)
		require.NoError(t, err)
		require.NoError(t, os.Symlink(program, filepath.Join(path, name)))
	}
	m.Env = m.Env.With("PATH", path).With("TMPDIR", m.Top)
	h, err := m.Home()
	require.NoError(t, err)
	w := &machine{m, t, h}
	w.write("go.mod", "module shop\n")
	w.write(".claude/settings.local.json", `{"permissions": {"allow": ["Read"]}}`)
	return w
}

func newMachine(t *testing.T) *machine {
	t.Helper()
	w := emptyMachine(t)
	w.enact(sentinel)
	return w
}

func (w *machine) write(path, content string) {
	w.t.Helper()
	require.NoError(w.t, w.Write(path, content))
}

// read is "" for a file that is not there.
func (w *machine) read(path string) string {
	w.t.Helper()
	data, err := os.ReadFile(w.Path(path))
	if !os.IsNotExist(err) {
		require.NoError(w.t, err)
	}
	return string(data)
}

// stored names a file beside the project's ledger.
func (w *machine) stored(name string) string {
	w.t.Helper()
	p, err := project.Find(w.home, w.Project)
	require.NoError(w.t, err)
	return filepath.Join(p.Key.Dir(w.home), name)
}

func (w *machine) try(c call, end runner) (result, error) {
	return execute(w.Command(c.program, c.args...), c, end)
}

func (w *machine) run(c call, end runner) result {
	w.t.Helper()
	r, err := w.try(c, end)
	require.NoError(w.t, err)
	require.NotRegexp(w.t, `panic|internal error|fatal error`, r.out)
	return r
}

// must runs a call that has to succeed, and returns what it printed.
func (w *machine) must(c call) string {
	w.t.Helper()
	r := w.run(c, runToEnd)
	require.True(w.t, r.succeeded(), "%s %s: %s", c.program, c.args, r.out)
	return r.out
}

func ringi(args ...string) call { return call{program: "ringi", args: args} }

func typed(args ...string) call { return call{program: "ringi", args: args, person: true} }

func quote(s string) string {
	data, _ := json.Marshal(s) // any string can be written
	return string(data)
}

func (w *machine) hook(program string, event host.EventName, fields string) call {
	return call{program: program, stdin: w.Event(event, "{"+fields+"}")}
}

// ruleText forbids running the program that is named like the rule.
func ruleText(id string) string {
	return fmt.Sprintf("---\ntitle: Leave %s alone\nforbid: [{command: %[1]s, instead: Do it by hand.}]\n---\n", id)
}

func ruleFile(id string) string { return ".ringi/rules/" + id + ".md" }

func (w *machine) proposal(kind, id, text string) (call, error) {
	return ringi("propose", kind, w.Path("~/"+id+".md")), w.Write("~/"+id+".md", text)
}

func (w *machine) proposeRule(id string) call {
	w.t.Helper()
	c, err := w.proposal("rule", id, ruleText(id))
	require.NoError(w.t, err)
	return c
}

func (w *machine) enact(id string) {
	w.t.Helper()
	w.must(w.proposeRule(id))
	w.must(typed("approve", id))
}

func (w *machine) bash(command string) call {
	return w.hook("rule-guard", host.PreToolUse, `"tool_name": "Bash", "tool_input": {"command": `+quote(command)+`}`)
}

func (w *machine) slash(session, act, args string) call {
	return w.hook("approval-clerk", host.UserPromptExpansion,
		fmt.Sprintf(`"session_id": %q, "command_source": "plugin", "command_name": "ringi:%s", "command_args": %q`, session, act, args))
}

func promptLine(request string) string {
	return fmt.Sprintf(`{"type":"user","uuid":%s,"timestamp":"2026-06-09T09:00:00Z","message":{"role":"user","content":%[1]s}}`+"\n", quote(request))
}

// ask adds a request to a session's transcript, and returns the call that notes it.
func (w *machine) ask(session, request string) (call, error) {
	transcript := w.Path("~/" + session + ".jsonl")
	stop := w.hook("notes-recorder", host.Stop, fmt.Sprintf(`"session_id": %q, "transcript_path": %q`, session, transcript))
	return stop, w.Append(transcript, promptLine(request))
}

func (w *machine) notes() string { return w.read("~/.ringi/notes/2026-06-09.md") }

func finding(subject string) call {
	return ringi("finding", "add", "--subject", subject, "--claim", "The module is named shop.", "--evidence", "go.mod")
}

const pass = ""

func decision(reply string) string {
	return gjson.Get(reply, "hookSpecificOutput.permissionDecision").Str
}

func (w *machine) verdict(command string) string {
	w.t.Helper()
	return decision(w.must(w.bash(command)))
}

// enforces checks that the guard tells a call that breaks the sentinel from one that does not.
func (w *machine) enforces() {
	w.t.Helper()
	reply := w.must(w.bash(sentinel))
	require.Equal(w.t, "deny", decision(reply), reply)
	require.Equal(w.t, pass, w.verdict("ls"))
}

// history is the acts on an item, like "propose approve".
func (w *machine) history(id string) string {
	w.t.Helper()
	r := w.run(ringi("history", id, "--json"), runToEnd)
	if !r.succeeded() {
		require.Contains(w.t, r.out, "there is no item")
		return ""
	}
	var acts []string
	for _, act := range gjson.Get(r.out, "#.act").Array() {
		acts = append(acts, act.Str)
	}
	return strings.Join(acts, " ")
}

func (w *machine) doctor() result {
	w.t.Helper()
	return w.run(ringi("doctor"), runToEnd)
}

// assertHealthy checks that doctor finds no damage. It may still delete the temporary files of an earlier kill.
func (w *machine) assertHealthy() {
	w.t.Helper()
	require.NotRegexp(w.t, `(?m)^(problem|warning +(config|ledger|snapshot|files|clock))`, w.doctor().out)
}
