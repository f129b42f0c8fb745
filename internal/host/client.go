// Package host describes, in terms that fit every client, what passes between ringi and the
// program that runs an agent: the events that a hook receives, the tool calls in them, and the reply.
//
// Each client implements [Client] in a package of its own, and package clients lists them.
package host

import (
	"cmp"

	"github.com/tidwall/gjson"

	"ringi/internal/base/home"
)

// A Client is one program that runs agents and calls ringi's hooks.
type Client interface {
	// Name is the client's name as users know it.
	Name() string

	Environment
	Files
	Settings
	Transcripts

	// Sent reports whether an event, or the environment of the hook that got it, comes from this client.
	Sent(env home.Env, raw Input) bool
	// DecodeEvent translates an event. It takes what it can from one that is incomplete.
	DecodeEvent(raw Input) Event
	// DecodeCall translates one use of a tool, given the client's own name for the tool.
	DecodeCall(tool string, input gjson.Result) Call
	// EncodeReply writes the reply to an event, or "" if there is nothing to say.
	EncodeReply(Event, Reply) (string, error)
	// ContextTag names the element that the client wraps a hook's context in, or is "" if it uses none.
	ContextTag() string
	// CallIDKey is the key, in the _meta of an MCP request, of the id that hooks see for the same call. It may be "".
	CallIDKey() string
	// Capabilities says what a reply to an event can make the client do.
	Capabilities(home.Env, Event) Capabilities
}

// Capabilities are the parts of a reply that not every client obeys.
// Package hookio rewrites each reply to use only those that the client has.
type Capabilities struct {
	Ask               bool // it puts a call before the person; otherwise an ask becomes a refusal
	BlockStop         bool // it sends the agent back to work; otherwise the user is told the reason
	ContextBeforeTool bool // it gives the model context before a tool runs; otherwise that comes afterwards
	SlashCommands     bool // a person can decide in the conversation, with /ringi:allow-once and the like

	DropsContext   bool // it gives the model no context from this event, so that waits for the next
	HidesSubagents bool // a subagent's calls look like the main agent's
	KeepsLast      bool // it runs this event's hooks one by one, and uses only the last context

	// MaxContext is the most that it puts before the model from one reply, as [Length] counts. 0 stands for [MaxContext].
	MaxContext int
}

// ContextLimit is the most context that a reply may hold.
func (c Capabilities) ContextLimit() int { return cmp.Or(c.MaxContext, MaxContext) }
