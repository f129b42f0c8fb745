package hookio_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/base/home"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/test/testenv"
)

// A fakeClient has a protocol of its own: an event is {"on", "agent", "run"}, and a reply is a host.Reply as JSON.
type fakeClient struct {
	host.Client // nil: the hook loop needs none of the other methods
	can         host.Capabilities
}

func (c fakeClient) Capabilities(home.Env, host.Event) host.Capabilities { return c.can }

func (fakeClient) DecodeEvent(raw host.Input) host.Event {
	return host.Event{
		Name: host.EventName(raw.Text("on")), SessionID: "s", AgentID: raw.Get("agent").Str,
		Tool: host.ShellCall(raw.Get("run").Str),
	}
}

func (fakeClient) EncodeReply(_ host.Event, reply host.Reply) (string, error) {
	if reply.Context == "cannot be encoded" {
		return "half a reply", errors.New("no such field")
	}
	data, err := json.Marshal(reply)
	return string(data), err
}

// answering returns a function that has a hook answer an event with a reply, and gives what the client receives.
func answering(t *testing.T, can host.Capabilities) func(event string, reply host.Reply) host.Reply {
	t.Helper()
	var next host.Reply
	handler := func(hookio.Invocation) (host.Reply, error) { return next, nil }
	run := runner(t, hookio.Hook{Name: "demo", Client: fakeClient{can: can}, PreToolUse: handler, PostToolUse: handler, Stop: handler})
	return func(event string, reply host.Reply) (received host.Reply) {
		next = reply
		require.NoError(t, json.Unmarshal([]byte(run(event)), &received))
		return received
	}
}

const (
	beforeTool = `{"on":"PreToolUse"}`
	afterTool  = `{"on":"PostToolUse"}`
	stop       = `{"on":"Stop"}`
)

func TestAHandlerSeesTheCallOfAnyClient(t *testing.T) {
	run := runner(t, hookio.Hook{Client: fakeClient{}, PostToolUse: func(c hookio.Invocation) (host.Reply, error) {
		return host.Reply{Context: c.Tool.Name + ": " + c.Tool.Command.Line}, nil
	}})
	assert.Equal(t, "Bash: make", gjson.Get(run(`{"on":"PostToolUse","run":"make"}`), "Context").Str)
}

func TestAReplyUsesOnlyWhatTheClientCanDo(t *testing.T) {
	for name, c := range map[string]struct {
		event          string
		reply, adapted host.Reply
	}{
		"an ask becomes a refusal": {
			beforeTool, host.Reply{Decision: host.Ask, Reason: "why", Context: "why"}, host.Reply{Decision: host.Deny, Reason: "why"},
		},
		"the context of a refusal joins its reason": {
			beforeTool, host.Reply{Decision: host.Deny, Reason: "why", Context: "more"}, host.Reply{Decision: host.Deny, Reason: "why\nmore"},
		},
		"the user is told of a stop that cannot be blocked": {
			stop, host.Reply{Block: "run the tests", Notice: "first"}, host.Reply{Notice: "first\nrun the tests"},
		},
	} {
		everything := host.Capabilities{Ask: true, BlockStop: true, ContextBeforeTool: true}
		assert.Equal(t, c.reply, answering(t, everything)(c.event, c.reply), name)
		assert.Equal(t, c.adapted, answering(t, host.Capabilities{})(c.event, c.reply), name)
	}
}

func TestContextThatCannotComeBeforeAToolComesAfterItOnce(t *testing.T) {
	answer := answering(t, host.Capabilities{})
	assert.Zero(t, answer(beforeTool, host.Reply{Context: "one"}))
	assert.Zero(t, answer(beforeTool, host.Reply{Context: "two"}))
	assert.Zero(t, answer(`{"on":"PostToolUse","agent":"other"}`, host.Reply{}), "it belongs to the main agent")
	assert.Equal(t, "one\ntwo\nthree", answer(afterTool, host.Reply{Context: "three"}).Context)
	assert.Zero(t, answer(afterTool, host.Reply{}))
}

func TestAnAskAfterAFailureBecomesARefusalToo(t *testing.T) {
	run := runner(t, hookio.Hook{Client: fakeClient{}, OnFailure: func(hookio.Invocation, error) host.Reply {
		return host.Reply{Decision: host.Ask, Reason: "cannot tell"}
	}})
	assert.EqualValues(t, host.Deny, gjson.Get(run(beforeTool[:5]), "Decision").Int())
}

func TestTheUserIsToldOfAReplyThatCannotBeEncoded(t *testing.T) {
	received := answering(t, host.Capabilities{})(afterTool, host.Reply{Context: "cannot be encoded"})
	assert.Contains(t, received.Notice, "ringi (demo): no such field")
}

func TestWhereOnlyTheLastContextCountsEachHookPassesOnTheOthers(t *testing.T) {
	env := home.Env{"HOME=" + t.TempDir()}
	answer := func(hook, context string) string {
		handler := func(hookio.Invocation) (host.Reply, error) { return host.Reply{Context: context}, nil }
		client := fakeClient{can: host.Capabilities{KeepsLast: true}}
		return gjson.Get(testenv.RunHook(hookio.Hook{Name: hook, Client: client, UserPromptSubmit: handler}, `{"on":"UserPromptSubmit"}`, env), "Context").Str
	}
	assert.Equal(t, "one", answer("first", "one"))
	assert.Equal(t, "one", answer("second", ""))
	assert.Equal(t, "one\nthree", answer("third", "three"))
	assert.Empty(t, answer("first", ""), "the same words again are a new prompt")
	assert.Equal(t, "again", answer("third", "again"))
}

func TestContextIsCutToTheClientsLimit(t *testing.T) {
	received := answering(t, host.Capabilities{MaxContext: 50})(afterTool, host.Reply{Context: strings.Repeat("😀", 50)})
	assert.InDelta(t, 40, host.Length(received.Context), 20)
	assert.LessOrEqual(t, host.Length(received.Context), 50)
}
