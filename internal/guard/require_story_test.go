package guard_test

import (
	"encoding/json"
	"maps"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/host/hookio"
	"ringi/internal/test/testenv"
)

// A story is a session in a committed project, in which what the guard lets through really runs.
type story struct {
	*machine
	calls int
}

const makefile = "test:\n\t@! grep -rq BROKEN src\nlint:\n\t@true\nfmt:\n\t@tr -s ' ' <src/a.ts >.git/tidy; cp .git/tidy src/a.ts\n"

func newStory(t *testing.T, rules ...string) *story {
	t.Helper()
	for _, program := range []string{"bash", "make"} {
		if _, err := exec.LookPath(program); err != nil || filepath.Separator != '/' {
			t.Skip("the stories need", program, "on Unix")
		}
	}
	t.Parallel()
	s := &story{machine: newMachine(t)}
	for _, name := range []string{"GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL", "GIT_COMMITTER_NAME", "GIT_COMMITTER_EMAIL"} {
		s.setenv(name, "tester")
	}
	for path, content := range map[string]string{
		"Makefile": makefile, "src/a.ts": "a\n", "README.md": "r\n", "NEWS": "n\n", "docs/db.md": "1\n2\n3\n4\n", "db/old.sql": "s\n", ".gitignore": "*.log\n",
	} {
		s.Write(path, content)
	}
	for i, frontMatter := range rules {
		s.approve("rule-"+strconv.Itoa(i), frontMatter)
	}
	s.person("git add -A && git commit -qm start")
	s.hook("SessionStart", fields{"source": "startup"})
	return s
}

func (s *story) hook(name string, given fields) gjson.Result {
	s.t.Helper()
	event := fields{"session_id": "s1", "cwd": s.Root, "hook_event_name": name, "tool_use_id": "toolu_" + strconv.Itoa(s.calls)}
	maps.Copy(event, s.event)
	maps.Copy(event, given)
	data, err := json.Marshal(event)
	require.NoError(s.t, err)
	g := s.guard
	hook := hookio.Hook{
		Name: "rule-guard", PreToolUse: g.Judge, PostToolUse: g.Earn, PostToolUseFailure: g.Earn,
		SessionStart: g.BeginSession, UserPromptSubmit: g.BeginTurn, Stop: g.EndTurn,
	}
	reply := testenv.RunHook(hook, string(data), s.Home.Env)
	assert.NotContains(s.t, reply, "ringi (rule-guard)")
	return gjson.Parse(reply)
}

func (s *story) shell(line string) ([]byte, error) {
	cmd := exec.CommandContext(s.t.Context(), "bash", "-c", line)
	cmd.Dir, cmd.Env = s.Root, s.Home.Env
	return cmd.CombinedOutput()
}

// person runs a line with no hook.
func (s *story) person(line string) {
	s.t.Helper()
	out, err := s.shell(line)
	require.NoError(s.t, err, "%s\n%s", line, out)
}

// use makes a call that the guard must let through, and returns what the agent is told.
func (s *story) use(tool string, input, response fields, work func() error) string {
	s.t.Helper()
	s.calls++
	call := fields{"tool_name": tool, "tool_input": input}
	before := s.hook("PreToolUse", call)
	require.Empty(s.t, before.Get("hookSpecificOutput.permissionDecision").Str, "%v\n%s", input, before.Raw)
	name := "PostToolUseFailure"
	if work == nil || work() == nil {
		name, call["tool_response"] = "PostToolUse", response
	}
	return before.Get("hookSpecificOutput.additionalContext").Str + s.hook(name, call).Get("hookSpecificOutput.additionalContext").Str
}

func (s *story) run(line string) string {
	s.t.Helper()
	return s.use("Bash", fields{"command": line}, fields{}, func() error {
		_, err := s.shell(line)
		return err
	})
}

func (s *story) put(path, content string) {
	s.t.Helper()
	s.use("Write", fields{"file_path": s.Path(path), "content": content}, fields{}, func() error {
		s.Write(path, content)
		return nil
	})
}

func (s *story) passes(lines ...string) {
	s.t.Helper()
	for _, line := range lines {
		a := s.bash(line)
		assert.Contains(s.t, []string{"pass", "warn"}, a.verdict, "%s\n%s", line, a.raw)
	}
}

func (s *story) refuses(lines ...string) {
	s.t.Helper()
	s.expectCommands("deny", lines...)
}

func (s *story) prompt(words string) {
	s.t.Helper()
	s.hook("UserPromptSubmit", fields{"prompt": words})
}

// stops checks how the turn ends: "back" if the agent is sent back, "told" if only the user hears of it, or "quietly".
func (s *story) stops(how string) {
	s.t.Helper()
	reply, got := s.hook("Stop", nil), "quietly"
	if reply.Get("decision").Str == "block" {
		got = "back"
	} else if strings.Contains(reply.Get("systemMessage").Str, "undone") {
		got = "told"
	}
	assert.Equal(s.t, how, got, reply.Raw)
}

func requires(entry string) string { return "scope: src/**\nrequire: [{" + entry + "}]" }

const commitAll = "git commit -qam x"
