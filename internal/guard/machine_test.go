package guard_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/guard"
	"ringi/internal/guard/compile"
	"ringi/internal/host/hookio"
	"ringi/internal/item"
	"ringi/internal/test/testenv"
)

// fields is a JSON object.
type fields map[string]any

// A machine is a temporary home and project, with a guard.
type machine struct {
	*testenv.Machine
	t        *testing.T
	guard    guard.Guard
	compiles int
	event    fields // added to every event
}

func newMachine(t *testing.T) *machine {
	m := &machine{Machine: testenv.New(t), t: t, event: fields{}}
	m.guard.Compile = func(h home.Home, key project.Key) ([]byte, error) {
		m.compiles++
		var out bytes.Buffer
		err := compile.Serve(h, key, &out)
		return out.Bytes(), err
	}
	return m
}

func (m *machine) keyOf(dir string) project.Key {
	p, err := project.Find(m.Home, dir)
	require.NoError(m.t, err)
	p, err = p.Establish(m.Home)
	require.NoError(m.t, err)
	return p.Key
}

func (m *machine) record(key project.Key, kind item.Kind, id, text string, acts ...approval.Act) {
	m.t.Helper()
	it, err := item.Parse(kind, item.ID(id), id+".md", []byte(text))
	require.NoError(m.t, err)
	require.NoError(m.t, approval.Open(m.Home, key).Update(func(tx *approval.Tx) error {
		for _, act := range acts {
			if err := tx.AddText(it, approval.Entry{Act: act, Actor: approval.PersonAt(m.Home, approval.Terminal, "")}); err != nil {
				return err
			}
		}
		return nil
	}))
}

// ruleText makes a rule from the lines of its front matter.
func ruleText(frontMatter string) string { return "---\ntitle: A rule\n" + frontMatter + "\n---\n" }

func (m *machine) approveIn(key project.Key, id, frontMatter string) {
	m.t.Helper()
	m.record(key, item.Rule, id, ruleText(frontMatter), approval.Propose, approval.Approve)
}

func (m *machine) approve(id, frontMatter string) {
	m.t.Helper()
	m.approveIn(m.keyOf(m.Root), id, frontMatter)
}

func (m *machine) link(name, target string) {
	require.NoError(m.t, os.MkdirAll(filepath.Dir(m.Path(name)), 0o700))
	if err := os.Symlink(filepath.FromSlash(target), m.Path(name)); err != nil {
		m.t.Skip("no symlinks here:", err)
	}
}

func (m *machine) setenv(name, value string) { m.Home.Env = m.Home.Env.With(name, value) }

// An answer is the guard's reply, as the host reads it.
type answer struct{ verdict, reason, context, raw string }

func (m *machine) sendRaw(event string) answer {
	hook := hookio.Hook{
		Name: "rule-guard", PreToolUse: m.guard.Judge, PostToolUse: m.guard.AuditHook().PostToolUse, ConfigChange: m.guard.Reload, OnFailure: m.guard.AskIfConstrained,
		UserPromptSubmit: m.guard.JudgePrompt,
	}
	raw := testenv.RunHook(hook, event, m.Home.Env)
	out := gjson.Get(raw, "hookSpecificOutput")
	a := answer{out.Get("permissionDecision").Str, out.Get("permissionDecisionReason").Str, out.Get("additionalContext").Str, raw}
	switch {
	case raw == "":
		a.verdict = "pass"
	case a.verdict == "" && a.context != "":
		a.verdict = "warn"
	}
	return a
}

func (m *machine) send(given fields) answer {
	event := fields{"session_id": "s1", "cwd": m.Root, "hook_event_name": "PreToolUse", "permission_mode": "default", "tool_use_id": "toolu_1"}
	maps.Copy(event, m.event)
	maps.Copy(event, given)
	data, err := json.Marshal(event)
	require.NoError(m.t, err)
	return m.sendRaw(string(data))
}

func (m *machine) call(tool string, input fields) answer {
	return m.send(fields{"tool_name": tool, "tool_input": input})
}

func (m *machine) bash(command string) answer { return m.call("Bash", fields{"command": command}) }

func (m *machine) auditAfter(command string) answer {
	return m.send(fields{"hook_event_name": "PostToolUse", "tool_name": "Bash", "tool_input": fields{"command": command}})
}

func (m *machine) write(path, content string) answer {
	return m.call("Write", fields{"file_path": m.Path(path), "content": content})
}

func (m *machine) edit(path, old, replacement string) answer {
	return m.call("Edit", fields{"file_path": m.Path(path), "old_string": old, "new_string": replacement})
}

func (m *machine) expect(verdict string, a answer) {
	m.t.Helper()
	assert.Equal(m.t, verdict, a.verdict, a.raw)
}

// expectCommands checks that each command gets the verdict.
func (m *machine) expectCommands(verdict string, commands ...string) {
	m.t.Helper()
	for _, command := range commands {
		a := m.bash(command)
		assert.Equal(m.t, verdict, a.verdict, "%s\n%s", command, a.raw)
	}
}

const (
	noConsole   = `scope: ["src/api/**", "!**/*.test.ts"]` + "\n" + `forbid: [{content: 'console\.log\(', instead: Use logger.info.}]`
	noForcePush = `forbid: [{command: git push --force|-f, instead: Use --force-with-lease.}]`
	noGenerated = `forbid: [{path: src/generated/**, instead: Run make generate.}]`
	logs        = "console.log(1)\n"
)
