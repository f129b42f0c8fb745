package guard_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"strings"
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

// A machine is a machine with a guard on it.
type machine struct {
	*testenv.Machine
	t        *testing.T
	guard    guard.Guard
	compiles int
	event    fields // laid over every event
}

func newMachine(t *testing.T) *machine {
	w := &machine{Machine: testenv.New(t), t: t, event: fields{}}
	w.guard.Compile = func(h home.Home, key project.Key) ([]byte, error) {
		w.compiles++
		var out bytes.Buffer
		err := compile.Serve(h, key, &out)
		return out.Bytes(), err
	}
	return w
}

func (w *machine) keyOf(dir string) project.Key {
	p, err := project.Find(w.Home, dir)
	require.NoError(w.t, err)
	p, err = p.Establish(w.Home)
	require.NoError(w.t, err)
	return p.Key
}

func (w *machine) enter(key project.Key, kind item.Kind, id, text string, acts ...approval.Act) {
	w.t.Helper()
	it, err := item.Parse(kind, item.ID(id), id+".md", []byte(text))
	require.NoError(w.t, err)
	require.NoError(w.t, approval.Open(w.Home, key).Update(func(tx *approval.Tx) error {
		for _, act := range acts {
			if err := tx.AddText(it, approval.Entry{Act: act, Actor: approval.PersonAt(w.Home, approval.Terminal, "")}); err != nil {
				return err
			}
		}
		return nil
	}))
}

// ruleText makes a rule of the lines of its front matter.
func ruleText(frontMatter string) string { return "---\ntitle: A rule\n" + frontMatter + "\n---\n" }

func (w *machine) approveIn(key project.Key, id, frontMatter string) {
	w.t.Helper()
	w.enter(key, item.Rule, id, ruleText(frontMatter), approval.Propose, approval.Approve)
}

func (w *machine) approve(id, frontMatter string) {
	w.t.Helper()
	w.approveIn(w.keyOf(w.Root), id, frontMatter)
}

func (w *machine) link(name, target string) {
	require.NoError(w.t, os.MkdirAll(filepath.Dir(w.Path(name)), 0o700))
	if err := os.Symlink(filepath.FromSlash(target), w.Path(name)); err != nil {
		w.t.Skip("no symlinks here:", err)
	}
}

func (w *machine) setenv(name, value string) { w.Home.Env = w.Home.Env.With(name, value) }

// An answer is the guard's reply, as the host reads it.
type answer struct{ verdict, reason, context, raw string }

func (w *machine) sendRaw(event string) answer {
	hook := hookio.Hook{
		Name: "rule-guard", PreToolUse: w.guard.Judge, PostToolUse: w.guard.Audit, ConfigChange: w.guard.Reload, OnFailure: w.guard.AskIfConstrained,
	}
	raw := hook.Run(strings.NewReader(event), w.Home.Env)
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

func (w *machine) send(given fields) answer {
	event := fields{"session_id": "s1", "cwd": w.Root, "hook_event_name": "PreToolUse", "permission_mode": "default", "tool_use_id": "toolu_1"}
	maps.Copy(event, w.event)
	maps.Copy(event, given)
	data, err := json.Marshal(event)
	require.NoError(w.t, err)
	return w.sendRaw(string(data))
}

func (w *machine) call(tool string, input fields) answer {
	return w.send(fields{"tool_name": tool, "tool_input": input})
}

func (w *machine) bash(command string) answer { return w.call("Bash", fields{"command": command}) }

func (w *machine) auditAfter(command string) answer {
	return w.send(fields{"hook_event_name": "PostToolUse", "tool_name": "Bash", "tool_input": fields{"command": command}})
}

func (w *machine) write(path, content string) answer {
	return w.call("Write", fields{"file_path": w.Path(path), "content": content})
}

func (w *machine) edit(path, old, replacement string) answer {
	return w.call("Edit", fields{"file_path": w.Path(path), "old_string": old, "new_string": replacement})
}

func (w *machine) expect(verdict string, a answer) {
	w.t.Helper()
	assert.Equal(w.t, verdict, a.verdict, a.raw)
}

// commands checks that each command gets the verdict.
func (w *machine) commands(verdict string, commands ...string) {
	w.t.Helper()
	for _, command := range commands {
		a := w.bash(command)
		assert.Equal(w.t, verdict, a.verdict, "%s\n%s", command, a.raw)
	}
}

const (
	noConsole   = `scope: ["src/api/**", "!**/*.test.ts"]` + "\n" + `forbid: [{content: 'console\.log\(', instead: Use logger.info.}]`
	noForcePush = `forbid: [{command: git push --force|-f, instead: Use --force-with-lease.}]`
	noGenerated = `forbid: [{path: src/generated/**, instead: Run make generate.}]`
	logs        = "console.log(1)\n"
)
