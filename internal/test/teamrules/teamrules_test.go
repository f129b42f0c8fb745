package teamrules_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/host"
	"ringi/internal/test/plugintest"
	"ringi/internal/ui/scratch"
)

func TestEachStatementIsEnforced(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/rules.txtar")
	require.NoError(t, err)
	require.Len(t, archive.Files, 40, "docs/measurements.md gives the number")
	for _, story := range archive.Files {
		t.Run(story.Name, func(t *testing.T) {
			t.Parallel()
			front, steps, _ := strings.Cut(string(story.Data), "\n\n")
			require.Regexp(t, `(?m)^(deny|ask|warn|block) `, steps, "it needs a breach")
			require.Regexp(t, `(?m)^pass `, steps, "it needs a near miss")
			play(t, "---\n"+front+"\n---\n", steps)
		})
	}
}

type fields map[string]any

// A session sends the guard the events of one conversation.
type session struct {
	*scratch.Machine
	t     *testing.T
	calls int
}

func play(t *testing.T, rule, steps string) {
	m, err := scratch.New(plugintest.Bin(t), os.Environ())
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, m.Close()) })
	s, started := &session{Machine: m, t: t}, false
	require.NoError(t, m.ApproveRules(map[string]string{"the-rule": rule}))
	for line := range strings.Lines(strings.TrimSpace(steps)) {
		want, step, _ := strings.Cut(strings.TrimSpace(line), " ")
		if want == "given" {
			s.put(step)
			continue
		}
		if !started {
			require.NoError(t, m.Commit())
			s.git("branch -M main")
			s.send(host.SessionStart, fields{"source": "startup"})
			s.send(host.UserPromptSubmit, fields{"prompt": "go on"})
			started = true
		}
		if want == "git" {
			s.git(step)
			continue
		}
		if verb, _, _ := strings.Cut(step, " "); want == "do" {
			want = "pass"
			require.NotEqual(t, "try", verb, "a step that is only tried is a breach or a near miss")
		}
		reply := s.act(step)
		assert.Equal(t, want, verdictOf(reply), "%s\n%s", line, reply)
		assert.True(t, want == "pass" || strings.Contains(reply, "the-rule") || strings.Contains(reply, "does not count"), "%s\n%s", line, reply)
	}
}

func fileOf(step string) (path, content string) {
	path, content, _ = strings.Cut(step, " ")
	return path, strings.ReplaceAll(content, `\n`, "\n") + "\n"
}

func (s *session) put(step string) { require.NoError(s.t, s.Write(fileOf(step))) }

func (s *session) git(words string) {
	cmd := exec.Command("git", append([]string{"-c", "user.name=t", "-c", "user.email=t@example.com"}, strings.Fields(words)...)...)
	cmd.Dir, cmd.Env = s.Project, s.Command("ringi").Env
	out, err := cmd.CombinedOutput()
	require.NoError(s.t, err, string(out))
}

func (s *session) act(step string) string {
	verb, rest, _ := strings.Cut(step, " ")
	switch line := strings.ReplaceAll(rest, `\n`, "\n"); verb {
	case "stop":
		reply := s.send(host.Stop, fields{"stop_hook_active": false})
		s.send(host.UserPromptSubmit, fields{"prompt": "go on"})
		return reply
	case "write":
		path, content := fileOf(rest)
		return s.call("Write", fields{"file_path": s.Path(path), "content": content}, func() { s.put(rest) })
	case "read":
		return s.call("Read", fields{"file_path": s.Path(rest)}, func() {})
	case "skill":
		return s.call("Skill", fields{"skill": rest}, func() {})
	case "tool":
		return s.call(rest, fields{}, nil)
	case "try":
		return s.call("Bash", fields{"command": line}, nil)
	}
	require.Equal(s.t, "run", verb)
	line, written, writes := strings.Cut(rest, " => ")
	return s.call("Bash", fields{"command": line}, func() {
		if writes {
			s.put(written)
		}
	})
}

// call asks the guard. If that does not refuse and effect is not nil, the call has its effect and succeeds.
func (s *session) call(tool string, input fields, effect func()) string {
	s.calls++
	event := fields{"tool_name": tool, "tool_input": input, "tool_use_id": fmt.Sprint("toolu_", s.calls)}
	reply := s.send(host.PreToolUse, event)
	if verdict := verdictOf(reply); effect != nil && verdict != "deny" && verdict != "ask" {
		effect()
		event["tool_response"] = fields{"stdout": "", "stderr": "", "interrupted": false}
		s.send(host.PostToolUse, event)
	}
	return reply
}

func (s *session) send(name host.EventName, event fields) string {
	data, err := json.Marshal(event)
	require.NoError(s.t, err)
	reply, err := s.Hook("rule-guard", s.Event(name, string(data)))
	require.NoError(s.t, err)
	return reply
}

func verdictOf(reply string) string {
	for _, key := range []string{"hookSpecificOutput.permissionDecision", "decision"} {
		if verdict := gjson.Get(reply, key).Str; verdict != "" {
			return verdict
		}
	}
	if strings.TrimSpace(reply) != "" {
		return "warn"
	}
	return "pass"
}
