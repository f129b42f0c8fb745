package hookio_test

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"ringi/internal/base/home"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/test/testenv"
)

const preToolUse = `{"session_id":"s","hook_event_name":"PreToolUse","tool_name":"Read","tool_name":"Write","new_field":1}`

func runner(t *testing.T, hook hookio.Hook) func(event string) string {
	t.Helper()
	env := home.Env{"HOME=" + t.TempDir(), "LANG=C"}
	return func(event string) string { return testenv.RunHook(hook, event, env) }
}

func TestReplyHasTheHostsShape(t *testing.T) {
	run := runner(t, hookio.Hook{PreToolUse: func(c hookio.Invocation) (host.Reply, error) {
		return host.Reply{Decision: host.Deny, Reason: "no \"" + c.Tool.Name + "\"\n"}, nil
	}})
	assert.JSONEq(t, `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny",
		"permissionDecisionReason":"no \"Write\"\n"}}`, run(preToolUse))
	assert.Empty(t, run(`{"hook_event_name":"SomethingNew"}`))
}

func TestAFailureIsToldOnce(t *testing.T) {
	run := runner(t, hookio.Hook{Name: "demo", PreToolUse: func(hookio.Invocation) (host.Reply, error) {
		return host.Reply{Context: "kept"}, errors.New("disk full")
	}})
	first, second := gjson.Parse(run(preToolUse)), gjson.Parse(run(preToolUse))
	assert.Contains(t, first.Get("systemMessage").Str, "ringi (demo): disk full")
	assert.False(t, second.Get("systemMessage").Exists())
	assert.Equal(t, "kept", second.Get("hookSpecificOutput.additionalContext").Str)
}

func TestEveryKindOfFailureReachesOnFailure(t *testing.T) {
	for want, tc := range map[string]struct {
		event string
		work  func()
	}{
		"internal error: boom": {preToolUse, func() { panic("boom") }},
		"did not finish":       {preToolUse, func() { <-t.Context().Done() }},
		"limit of 10,000":      {`{"a":` + strings.Repeat("[", 1<<20) + strings.Repeat("]", 1<<20) + "}", func() {}},
		"not a whole JSON":     {preToolUse[:20], func() {}},
	} {
		hook := hookio.Hook{
			PreToolUse: func(hookio.Invocation) (host.Reply, error) { tc.work(); return host.Reply{}, nil },
			OnFailure: func(_ hookio.Invocation, err error) host.Reply {
				return host.Reply{Decision: host.Ask, Reason: err.Error()}
			},
		}
		if want == "did not finish" {
			hook.Deadline = time.Millisecond
		}
		out := gjson.Get(runner(t, hook)(tc.event), "hookSpecificOutput")
		assert.Equal(t, "PreToolUse", out.Get("hookEventName").Str)
		assert.Contains(t, out.Get("permissionDecisionReason").Str, want)
	}
}

func TestAnEventIsReadWholeUpToTheLimit(t *testing.T) {
	run := runner(t, hookio.Hook{UserPromptSubmit: func(c hookio.Invocation) (host.Reply, error) {
		return host.Reply{Context: strconv.Itoa(len(c.Prompt))}, nil
	}})
	const frame = `{"hook_event_name":"UserPromptSubmit","prompt":"%s"}`
	for _, size := range []int{8<<10 - len(frame) + len("%s"), 100 << 10, 3 << 20} {
		assert.Contains(t, run(fmt.Sprintf(frame, strings.Repeat("a", size))), strconv.Itoa(size))
	}
	assert.Contains(t, run(fmt.Sprintf(frame, strings.Repeat("a", hookio.MaxEvent))), "limit of 64 MB")
}

func TestContextStaysUnderTheHostsLimit(t *testing.T) {
	out := runner(t, hookio.Hook{SessionStart: func(hookio.Invocation) (host.Reply, error) {
		return host.Reply{Context: strings.Repeat("𠮷", 8000)}, nil
	}})(`{"hook_event_name":"SessionStart"}`)
	assert.InDelta(t, 8899, host.Length(gjson.Get(out, "hookSpecificOutput.additionalContext").Str), 100)
}
