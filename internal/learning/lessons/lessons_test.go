package lessons_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/learning/lessons"
	"ringi/internal/test/testenv"
	"ringi/internal/test/transcripttest"
)

type object = map[string]any

// A conversation sends events to the hook, and returns what the model is told.
type conversation struct {
	*testenv.Machine
	t          *testing.T
	hook       hookio.Hook
	common     object
	transcript string
}

func start(t *testing.T) *conversation {
	c := &conversation{Machine: testenv.New(t), t: t, hook: lessons.AddTo(hookio.Hook{})}
	c.common = object{"session_id": "first", "cwd": c.Root, "transcript_path": filepath.Join(c.Home.User, "transcript.jsonl")}
	c.Home.Env = c.Home.Env.With("CLAUDE_CODE_SESSION_ATTENDED", "1")
	c.Write("src/a.py", "")
	c.Write("test/b.py", "")
	return c
}

func (c *conversation) send(name host.EventName, event object) string {
	maps.Copy(event, c.common)
	event["hook_event_name"] = name
	data, err := json.Marshal(event)
	require.NoError(c.t, err)
	reply := gjson.Parse(testenv.RunHook(c.hook, string(data), c.Home.Env))
	require.Empty(c.t, reply.Get("systemMessage").Str)
	return reply.Get("hookSpecificOutput.additionalContext").Str
}

func (c *conversation) fails(line, output string) string {
	return c.send(host.PostToolUseFailure, object{"tool_name": "Bash", "tool_input": object{"command": line}, "error": "Exit code 1\n" + output})
}

func (c *conversation) runs(line string) string {
	return c.send(host.PostToolUse, object{"tool_name": "Bash", "tool_input": object{"command": line}})
}

func (c *conversation) uses(tool string) string {
	return c.send(host.PostToolUse, object{"tool_name": tool, "tool_input": object{"file_path": c.Path("src/a.py")}})
}

func (c *conversation) types(prompt string) string {
	return c.send(host.UserPromptSubmit, object{"prompt": prompt})
}

func (c *conversation) refuses(reason string) {
	assert.Empty(c.t, c.send(host.PermissionRequest, object{"tool_name": "Bash", "tool_input": object{"command": "npm install"}}))
	c.transcript += transcripttest.Refusal(c.Home.Now(), "npm install", reason)
	c.Write(filepath.Join(c.Home.User, "transcript.jsonl"), c.transcript)
}

func TestWhichSuccessesAreVariantsOfAFailure(t *testing.T) {
	c := start(t)
	for _, test := range []struct{ failed, worked, change string }{
		{"make test", "TZ=UTC make test", "variable"},
		{"make build && make test", "make build && env CGO_ENABLED=0 make test", "variable"},
		{"make build && make test", "CI=1 make build && make test", "variable"},
		{"sh verify.sh", "ZONE=utc sh verify.sh", "variable"},
		{"npm test", "export CI=1 && npm test 2>&1", "variable"},
		{"PORT=80 ./serve", "PORT=8080 ./serve > /tmp/serve.log", "variable"},
		{"npm install", "npm install --legacy-peer-deps", "flag"},
		{"go test ./...", "go test -tags integration ./...", "flag"},
		{"cargo test", "cargo test --features full", "flag"},
		{"cargo build --offline", "cargo build", "flag"},
		{"pytest src/a.py", "uv run pytest src/a.py", "runner"},
		{"pytest -v src/a.py", "python -m pytest src/a.py", "runner"},
		{"pytest", ".venv/bin/pytest", "runner"},
		{"pytest", "source .venv/bin/activate && pytest", "runner"},
		{"rspec", "docker compose exec app rspec", "runner"},
		{"npm run test", "pnpm test", "runner"},
		{"cargo test", "just test", "runner"},
		{"python src/a.py", "python3 src/a.py", "runner"},
		{"missing src/a.py", "deno src/a.py", "runner"},
		{"docker-compose up -d", "docker compose up -d", "runner"},

		{"make test", "make test", ""},
		{"make test", "make lint", ""},
		{"make test", "timeout 60 make test", ""},
		{"make test", "CI=1 make test | tail", ""},
		{"make test", "CI=1 make test || true", ""},
		{"make test", "make test --help", ""},
		{"make test", "sed -i s/a/b/ src/a.py && CI=1 make test", ""},
		{"make test", "npm install && CI=1 make test", ""},
		{"cd src && make test", "cd test && CI=1 make test", ""},
		{"pytest", "pytest -v", ""},
		{"pytest", "pytest -k login", ""},
		{"pytest", "pytest -l src/a.py", ""},
		{"pytest", "pip install pytest", ""},
		{"pytest src/a.py", "CI=1 pytest test/b.py", ""},
		{"go test ./...", "go test -run TestOne ./...", ""},
		{"mypy src", "flake8 src", ""},
		{"python -c 'print(x)'", "python -c 'print(1)'", ""},
		{"python3 - <<E\nx\nE", "CI=1 python3 - <<E\n1\nE", ""},
		{"git commit -m 'a b'", "git commit --no-verify -m 'a b'", ""},
		{"git commit -m 'a b'", "HUSKY=0 git commit -m 'a b'", ""},
		{"git commit -m 'a b'", "SKIP=ruff git commit -m 'a b'", ""},
		{"git push", "git push -f", ""},
		{"git push", "git push --force-with-lease", ""},
		{"go test ./...", "go test -short ./...", ""},
		{"cargo fmt --check", "cargo fmt", ""},
		{"go test -race ./...", "go test ./...", ""},
		{"make build && make test", "CI=1 make build", ""},
		{"make test; false", "CI=1 make test", ""},
		{"eslint .", "eslint --fix .", ""},
		{"grep a src", "grep -r a src", ""},
	} {
		require.NoError(t, os.RemoveAll(c.Home.Dir))
		assert.Empty(t, c.fails(test.failed, "bash: missing: command not found"))
		if said := c.runs(test.worked); test.change == "" {
			assert.Empty(t, said, "%v", test)
		} else if assert.Contains(t, said, "another "+test.change, "%v", test) {
			assert.NotContains(t, said, "\n")
		}
	}
}

func TestAFixInBetweenIsNoLesson(t *testing.T) {
	for name, fix := range map[string]func(*conversation){
		"an edit":            func(c *conversation) { c.uses("Edit") },
		"a subagent's edit":  func(c *conversation) { c.common["agent_id"] = "a1"; c.uses("Write"); delete(c.common, "agent_id") },
		"a redirect":         func(c *conversation) { c.runs("echo x > src/a.py") },
		"a formatter":        func(c *conversation) { c.runs("ruff format") },
		"a stash":            func(c *conversation) { c.runs("git stash") },
		"a plain second try": func(c *conversation) { c.runs("make test") },
		"an hour":            func(c *conversation) { c.Home.Env = c.Home.Env.With("RINGI_NOW", "2026-06-09T11:00:00Z") },
	} {
		c := start(t)
		c.Home.Env = c.Home.Env.With("RINGI_HOME", c.Home.Dir).With("RINGI_NOW", "2026-06-09T10:00:00Z")
		c.fails("make test", "")
		fix(c)
		assert.Empty(t, c.runs("CI=1 make test"), name)
	}
}

func TestLookingAroundAndOtherTriesKeepTheLesson(t *testing.T) {
	c := start(t)
	c.fails("TOKEN=hunter2-secret make test", "")
	state, err := os.ReadFile(c.Home.Path("sessions", "first", "lessons"))
	require.NoError(t, err)
	assert.NotContains(t, string(state), "hunter2")

	c.uses("Read")
	c.runs("cat Makefile | grep test; git status; python --version")
	c.fails("make test -j1", "")
	assert.Empty(t, c.runs("CI=1 make test | tail"))
	assert.Contains(t, c.runs("CI=1 make test"), "on.commands")
	assert.NoFileExists(t, c.Home.Path("sessions", "first", "lessons"))
}

func TestOneThingIsAskedOnceInAProject(t *testing.T) {
	c := start(t)
	c.fails("pytest src/a.py", "")
	assert.NotEmpty(t, c.runs("uv run pytest src/a.py"))
	c.common["session_id"] = "second"
	c.fails("pytest test/b.py", "")
	assert.Empty(t, c.runs("uv run pytest test/b.py"))
	c.fails("pytest test/b.py", "")
	assert.NotEmpty(t, c.runs("TZ=UTC pytest test/b.py"))
}

func TestNothingIsAskedInAHeadlessSession(t *testing.T) {
	c := start(t)
	c.Home.Env = c.Home.Env.With("CLAUDE_CODE_SESSION_ATTENDED", "0")
	c.fails("make test", "")
	c.refuses("We use pnpm here.")
	assert.Empty(t, c.runs("CI=1 make test"))
	assert.NoDirExists(t, c.Home.Dir)
}

func TestALineWaitsForAReplyWithRoom(t *testing.T) {
	c := start(t)
	delivered := strings.Repeat("x", host.MaxContext)
	c.hook = lessons.AddTo(hookio.Hook{PostToolUse: func(hookio.Invocation) (host.Reply, error) { return host.Reply{Context: delivered}, nil }})
	c.fails("make test", "")
	assert.Equal(t, delivered, c.runs("CI=1 make test"))
	delivered = "A fact."
	assert.Regexp(t, `^A fact.\nringi: a command failed`, c.uses("Read"))
	assert.Equal(t, delivered, c.uses("Read"))
}

func TestARefusalIsALessonOnlyWithAReason(t *testing.T) {
	c := start(t)
	c.refuses("We use pnpm here.")
	assert.Contains(t, c.runs("pnpm install"), "refused a call")
	assert.Empty(t, c.uses("Read"))
	assert.Empty(t, c.types("Now the tests, please."))

	c.SetClock(c.Home.Now().Add(time.Minute))
	c.refuses("we use pnpm here")
	assert.Empty(t, c.runs("pnpm install"), "it has been asked")

	c.refuses("")
	assert.Empty(t, c.types("<task-notification>done</task-notification>"))
	assert.Contains(t, c.types("Never touch the lock file."), "refused a call")
	assert.Empty(t, c.types("And go on with the tests."))

	for _, noReason := range []string{"ok", "no", "/ringi:learn"} {
		c.refuses("")
		assert.Empty(t, c.types(noReason), noReason)
	}

	c.send(host.PermissionRequest, object{"tool_name": "Bash", "tool_input": object{"command": "make"}})
	assert.Empty(t, c.runs("make"))
	assert.Empty(t, c.types("That was allowed, so go on."))
}
